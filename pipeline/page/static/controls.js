// The top bar, the tools, the keypad and the menu of an open puzzle.

import { focusBoard } from "./board.js";
import * as commands from "./commands.js";
import { showCopying } from "./copying.js";
import { button, byId, closeDialogs, onPress, showDialog } from "./dom.js";
import { togglePick } from "./draft.js";
import { readMarks } from "./figure.js";
import { getHintDepth, pressHint } from "./hinting.js";
import { showRenaming } from "./naming.js";
import { printPuzzle, showPrinting } from "./printing.js";
import { showSharing } from "./sharing.js";
import { watchBegunNumbers } from "./symbols.js";
import { clearGrid, setStage } from "./typing.js";
import { canRedraw, redraw, showRules } from "./variants.js";
import { toggleZoom, zoomInOnTap } from "./zoom.js";

/** @import {Session} from "./session.js" */

/** The controls that have a use while cages or regions are being drawn. */
const DRAFTING_CONTROLS = ["view-photo", "view-grid", "zoom", "undo", "redo", "erase"];
const SUM_KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

/** @param {() => Session} getSession */
export function watchControls(getSession) {
  watchBegunNumbers();
  /** @type {Record<string, (session: Session) => unknown>} */
  const presses = {
    "view-photo": (session) => setView(session, "photo"),
    "view-grid": (session) => setView(session, "grid"),
    "stage-clues": (session) => setStage(session, true),
    "stage-play": (session) => setStage(session, false),
    zoom: (session) => toggleZoom(session.selected),
    undo: (session) => commands.undoOrRedo(session, -1),
    redo: (session) => commands.undoOrRedo(session, 1),
    erase: commands.erase,
    notes: commands.toggleNoting,
    fill: commands.fill,
    check: (session) => commands.ask(session, { ask: "check" }),
    hint: pressHint,
    solve: () => showDialog("confirm-solve"),
    "show-solution": (session) => commands.ask(session, { ask: "solve" }),
    more: () => showDialog("menu"),
    "menu-count": (session) => commands.ask(session, { ask: "check", reveal: "count" }),
    "menu-notes": (session) => commands.ask(session, { ask: "check", notes: true }),
    "menu-fix": (session) => commands.setMode(session, "fix"),
    "menu-rules": showRules,
    "menu-draw": redraw,
    "menu-print": showPrinting,
    "print-clues": (session) => printPuzzle(session, false),
    "print-work": (session) => printPuzzle(session, true),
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
      if (!getSession().work.draft || DRAFTING_CONTROLS.includes(id)) press(getSession());
      else getSession().remark("Finish the drawing first, or cancel it.");
    });
  }
  byId("grid").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement && target.dataset.cell)) return;
    const [session, cell] = [getSession(), Number(target.dataset.cell)];
    if (session.work.draft) togglePick(session, session.work.draft, cell);
    else commands.select(session, cell);
    zoomInOnTap(cell);
  });
  // Tabbing into the grid selects the cell that is reached.
  byId("grid").addEventListener("focusin", ({ target }) => {
    const isByKeyboard = target instanceof HTMLElement && target.matches(":focus-visible");
    if (isByKeyboard && getSession().selected === null) commands.select(getSession(), Number(target.dataset.cell));
  });
  // Space types a blank, or picks a cell. If the focus stayed on a button that was clicked, it would press that again.
  addEventListener("click", ({ detail }) => {
    if (!detail || byId("play").hidden || document.querySelector("dialog[open]")) return;
    if (getSession().isTyping || getSession().work.draft) focusBoard();
  });
}

/** @param {Session} session */
export function buildControls(session) {
  byId("keypad").replaceChildren();
  byId("views").hidden = !session.photo;
  byId("stages").hidden = byId("menu-clear").hidden = Boolean(session.photo);
  byId("menu-fix-label").textContent = session.photo ? "Fix a misreading" : "Edit the clues";
}

/** @param {Session} session */
export function renderControls(session) {
  const { work, cells, selected, figure, isTyping } = session;
  const { draft } = work;
  renderKeys(session);
  // In a full grid, the one key that is not spent would be the answer to a mistake.
  const isUnfinished = cells.some((cell) => !cell.digit);
  byId("name").textContent = work.name;
  document.title = `${work.name} – sudokulens`;
  byId("play").dataset.mode = session.isNoting ? "notes" : session.mode;
  if (draft) byId("play").dataset.mode = "fix";
  byId("menu-draw").hidden = !canRedraw(session);
  byId("rules-used").textContent = session.layout.name;
  byId("erase-label").textContent = isTyping && !draft ? "Blank" : "Erase";
  // A second tap is meant for the next cell, or is the second figure of a sum.
  for (const id of ["erase", "keypad"]) byId(id).toggleAttribute("data-repeats", isTyping || Boolean(draft));
  byId("play").dataset.depth = String(getHintDepth(session));
  setState("view-photo", "aria-pressed", session.showsPhoto);
  setState("view-grid", "aria-pressed", !session.showsPhoto);
  setState("stage-clues", "aria-pressed", isTyping);
  setState("stage-play", "aria-pressed", !isTyping);
  setState("notes", "aria-pressed", session.isNoting);
  setState("undo", "aria-disabled", !(draft ?? work).done);
  setState("redo", "aria-disabled", draft ? !draft.shapes[draft.done + 1] : !work.acts[work.done]);
  for (const id of ["notes", "fill", "check", "hint", "solve"]) setState(id, "aria-disabled", Boolean(draft));
  const marks = selected === null ? [] : readMarks(session.editedCells[selected].notes);
  [...byId("keypad").children].forEach((key, index) => {
    if (session.isNoting) key.setAttribute("aria-pressed", String(marks.includes(index + 1)));
    else key.removeAttribute("aria-pressed");
    const count = cells.filter((cell) => cell.digit === index + 1).length;
    key.classList.toggle("spent", isUnfinished && count >= cells.length / figure.size);
  });
}

/** @param {Session} session @param {"photo" | "grid"} view */
function setView(session, view) {
  session.work.view = view;
  session.save();
  session.render();
}

/**
 * Make a key for each of a puzzle's symbols. A draft has the numbers of its regions, or the figures of a sum.
 *
 * @param {Session} session
 */
function renderKeys(session) {
  const { figure, work } = session;
  const digits = work.draft?.group === "cage" ? SUM_KEYS : figure.digits;
  const labels = work.draft ? digits.map(String) : figure.symbols;
  if (byId("keypad").textContent === labels.join("")) return;
  const keys = digits.map((digit, index) => button(labels[index], () => commands.pressDigit(session, digit)));
  byId("keypad").replaceChildren(...keys);
  byId("keypad").dataset.size = String(digits.length);
}

/** @param {string} id @param {string} attribute @param {boolean} state */
function setState(id, attribute, state) {
  byId(id).setAttribute(attribute, String(state));
}
