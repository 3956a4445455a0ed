// The top bar, the tools, the keypad and the menu of an open puzzle.

import { focusBoard } from "./board.js";
import * as commands from "./commands.js";
import { button, byId, closeDialogs, onPress, showDialog } from "./dom.js";
import { showRenaming } from "./naming.js";
import { askForRules } from "./rules.js";
import { showCopying, showSharing } from "./sharing.js";
import { clearGrid, setStage } from "./typing.js";
import { getRecord } from "./work.js";
import { toggleZoom } from "./zoom.js";

/** @import {Session} from "./session.js" */

/** @param {() => Session} getSession */
export function watchControls(getSession) {
  /** @type {Record<string, (session: Session) => unknown>} */
  const presses = {
    "view-photo": (session) => setView(session, "photo"),
    "view-grid": (session) => setView(session, "grid"),
    "stage-clues": (session) => setStage(session, true),
    "stage-play": (session) => setStage(session, false),
    zoom: (session) => toggleZoom(session.selected, session.size),
    undo: (session) => commands.travel(session, -1),
    redo: (session) => commands.travel(session, 1),
    erase: (session) => commands.pressDigit(session, 0),
    notes: commands.toggleNoting,
    check: (session) => commands.ask(session, { ask: "check" }),
    hint: commands.hint,
    solve: () => showDialog("confirm-solve"),
    "show-solution": (session) => commands.ask(session, { ask: "solve" }),
    more: () => showDialog("menu"),
    "menu-count": (session) => commands.ask(session, { ask: "check", reveal: "count" }),
    "menu-notes": (session) => commands.ask(session, { ask: "check", notes: true }),
    "menu-fix": (session) => commands.setMode(session, "fix"),
    "menu-rules": showRules,
    "menu-copy": showCopying,
    "menu-share": showSharing,
    "menu-restart": commands.restart,
    "menu-clear": clearGrid,
    "menu-rename": showRenaming,
    "menu-help": () => showDialog("help"),
  };
  for (const [id, press] of Object.entries(presses)) {
    onPress(id, () => {
      closeDialogs();
      press(getSession());
    });
  }
  byId("grid").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.cell)
      commands.select(getSession(), Number(target.dataset.cell));
  });
  // Tabbing into the grid selects the cell that is reached.
  byId("grid").addEventListener("focusin", ({ target }) => {
    const isByKeyboard = target instanceof HTMLElement && target.matches(":focus-visible");
    if (isByKeyboard && getSession().selected === null) commands.select(getSession(), Number(target.dataset.cell));
  });
  // Space types a blank. If the focus stayed on a button that was clicked, it would press that button again.
  addEventListener("click", ({ detail }) => {
    if (detail && !byId("play").hidden && getSession().isTyping && !document.querySelector("dialog[open]"))
      focusBoard();
  });
}

/**
 * Make a key for each of a puzzle's digits.
 *
 * @param {Session} session
 */
export function buildControls(session) {
  const keys = Array.from({ length: session.size }, (_, index) =>
    button(String(index + 1), () => commands.pressDigit(session, index + 1)),
  );
  byId("keypad").replaceChildren(...keys);
  byId("keypad").dataset.size = String(session.size);
  byId("views").hidden = !session.photo;
  byId("stages").hidden = byId("menu-clear").hidden = Boolean(session.photo);
  byId("menu-fix-label").textContent = session.photo ? "Fix a misreading" : "Edit the clues";
}

/** @param {Session} session */
export function renderControls(session) {
  const { work, cells, selected, size, isTyping } = session;
  // In a full grid, the one key that is not spent would be the answer to a mistake.
  const isUnfinished = cells.some((cell) => !cell.digit);
  byId("name").textContent = work.name;
  document.title = `${work.name} – sudokulens`;
  byId("play").dataset.mode = session.isNoting ? "notes" : session.mode;
  byId("rules-used").textContent = session.reply?.layout.name ?? "";
  byId("erase-label").textContent = isTyping ? "Blank" : "Erase";
  // The cursor advances, so a second tap is meant for the next cell.
  for (const id of ["erase", "keypad"]) byId(id).toggleAttribute("data-repeats", isTyping);
  byId("play").dataset.depth = String(commands.getHintDepth(session));
  setState("view-photo", "aria-pressed", session.showsPhoto);
  setState("view-grid", "aria-pressed", !session.showsPhoto);
  setState("stage-clues", "aria-pressed", isTyping);
  setState("stage-play", "aria-pressed", !isTyping);
  setState("notes", "aria-pressed", session.isNoting);
  setState("undo", "aria-disabled", !work.done);
  setState("redo", "aria-disabled", work.done === work.acts.length);
  [...byId("keypad").children].forEach((key, index) => {
    const isMarked = selected !== null && cells[selected].notes.includes(String(index + 1));
    if (session.isNoting) key.setAttribute("aria-pressed", String(isMarked));
    else key.removeAttribute("aria-pressed");
    key.classList.toggle("spent", isUnfinished && cells.filter((cell) => cell.digit === index + 1).length >= size);
  });
}

/** @param {Session} session @param {"photo" | "grid"} view */
function setView(session, view) {
  session.work.view = view;
  session.save();
  session.render();
}

/** @param {Session} session */
function showRules(session) {
  const { rules } = getRecord(session.work);
  // Regions and cages cannot be made up, but a photo's can be found again.
  const possible = [...rules, ...(session.puzzle?.evidence ? session.work.record.rules : []), "diagonal"];
  if (session.size === 9) possible.push("windoku");
  askForRules(rules, possible, (chosen) => {
    if (chosen.join() === rules.join()) return;
    session.perform({ kind: "correction", set: [], rules: chosen }, `Rules: ${chosen.join(", ") || "classic"}.`);
  });
}

/** @param {string} id @param {string} attribute @param {boolean} state */
function setState(id, attribute, state) {
  byId(id).setAttribute(attribute, String(state));
}
