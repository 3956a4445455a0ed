// The panel while the puzzle itself is being changed: a doubt to settle, a misreading to fix, or clues to type.

import { answerDoubt, setMode, swapKind } from "./commands.js";
import { drawCrop } from "./crop.js";
import { button, html } from "./dom.js";
import { countNoun, describeNotes, describeSpoilingClues, describeTypingKeys } from "./speech.js";
import { canRedraw, listPossibleRules, redraw, showRules } from "./variants.js";
import { drawWalls, hasWalls, showWalls } from "./walls.js";

/** @import {Panel} from "./panel.js" */
/** @import {Session} from "./session.js" */
/** @import {Doubt, Kind} from "./types.js" */

/** @type {Record<string, string>} */
const STANDINGS = {
  unique: "They have one solution.",
  multiple: "They allow several solutions so far.",
  unknown: "It is not known yet whether they have a solution.",
  unsolvable: "They have no solution. Look for a slip, or mark any digit of your own as yours.",
};

/** @param {Session} session @param {Doubt} doubt @returns {Panel} */
export function describeDoubt(session, doubt) {
  const { cell, reason } = doubt;
  const isAboutRules = reason === "wall" || reason === "sum";
  const left = session.listOpenDoubts().length;
  const choices = doubt.choices.map((choice) =>
    button(choice.label, () => answerDoubt(session, choice), { class: "choice" }),
  );
  const count = left === 1 ? "This is the last doubt." : `${left} doubts are left.`;
  return {
    tone: "fixing",
    picture: reason === "wall" ? drawWalls(session, cell) : drawCrop(session, cell),
    words: [html("h2", {}, doubt.prompt), html("p", {}, count, !isAboutRules && describeOtherAnswers(session, doubt))],
    actions: [
      ...choices,
      isAboutRules && button(reason === "wall" ? "No" : "Other", () => showWalls(session, cell)),
      left > 1 && button("Skip", () => answerDoubt(session, null), { class: "quiet" }),
      button("Later", () => setMode(session, "play"), { class: "quiet" }),
    ],
  };
}

/** @param {Session} session @param {Doubt} doubt */
function describeOtherAnswers({ cells, photo }, doubt) {
  const { digit, kind } = cells[doubt.cell];
  const keys = ` For ${digit ? "another" : "a"} ${doubt.kind === "given" ? "clue" : "digit of yours"}, use the keys.`;
  return photo && kind !== "given" ? `${keys} For pencil marks, press Notes.` : keys;
}

/** @param {Session} session @returns {Panel} */
export function describeFixing(session) {
  const { selected, photo } = session;
  const hasBegun = session.cells.some((cell) => cell.digit && cell.kind === "entry");
  const walls = session.layout.cages.length ? "Cage" : "Walls";
  return {
    tone: "fixing",
    picture: selected === null ? null : drawCrop(session, selected),
    words: photo ? describeReading(session) : describeTyping(session),
    actions: [
      ...offerKinds(session),
      selected !== null && hasWalls(session) && button(walls, () => showWalls(session, session.selected ?? 0)),
      offerRules(session),
      button(photo || hasBegun ? "Done" : "Start playing", () => setMode(session, "play"), { class: "primary" }),
    ],
  };
}

/**
 * Offer to redraw a puzzle's cages or regions, or to change its rules if it has neither.
 *
 * @param {Session} session
 */
export function offerRules(session) {
  return canRedraw(session) ? button("Redraw", () => redraw(session)) : button("Rules", () => showRules(session));
}

/**
 * Offer to change whose the selected digit is. For a blank of a photo, offer the switch that says whose it will be.
 *
 * @param {Session} session
 */
function offerKinds(session) {
  const cell = session.selected === null ? null : session.getCellToCorrect(session.selected);
  if (cell?.digit) return [button(cell.kind === "given" ? "Mark as mine" : "Mark as a clue", () => swapKind(session))];
  if (!session.photo) return [];
  /** @param {Kind} kind @param {string} label */
  const offer = (kind, label) => {
    const choose = () => {
      session.kind = kind;
      session.render();
    };
    return button(label, choose, { class: "kind", "aria-pressed": String(session.kind === kind) });
  };
  return [offer("given", "Clue"), offer("entry", "Mine")];
}

/** @param {Session} session */
function describeReading(session) {
  const { selected, cells, figure } = session;
  if (selected === null) {
    const labels = "Each digit that was read is shown in its cell's corner: square for a clue, round for yours.";
    const sums = session.layout.cages.length > 0 && " Each cage's sum is shown in green.";
    const heading = html("h2", {}, "Pick the cell that was misread.");
    return session.showsPhoto ? [heading, html("p", {}, labels, sums)] : [heading];
  }
  const { digit, kind, notes } = session.editedCells[selected];
  let content = notes ? describeNotes(figure, notes) : "empty";
  if (digit) content = `${kind === "given" ? "a printed" : "your"} ${figure.symbol(digit)}`;
  const cage = session.layout.cages.find((each) => each.cells.includes(selected));
  if (cage) content += `, in a cage of ${cage.sum}`;
  const headline = `${session.name(selected)} is taken as ${content}.`;
  const played = cells[selected].digit;
  let guidance = `${digit || played ? "Press" : "Say whose it is, and press"} the digit that the paper shows.`;
  if (session.isNoting) guidance = "Press a mark to add it or take it away.";
  else if (played && played !== digit) guidance += ` That replaces the ${figure.symbol(played)} that you entered here.`;
  else guidance += " For pencil marks, press Notes.";
  return [html("h2", {}, headline), html("p", {}, guidance)];
}

/** @param {Session} session */
function describeTyping(session) {
  const { cells, reply, layout, figure } = session;
  const clues = cells.filter((cell) => cell.kind === "given").length;
  const faults = [...(reply?.faulty_sums ?? []), ...(reply?.clashes ?? [])];
  const mayDraw = listPossibleRules(figure).includes("killer");
  const standing = faults.length ? "" : (STANDINGS[reply?.puzzle ?? ""] ?? "");
  const spoiling = describeSpoilingClues(session);
  const cages = layout.cages.length ? `${countNoun(layout.cages.length, "cage")} and ` : "";
  return [
    html("h2", {}, "Type the clues, row by row."),
    ...faults.map((fault) => html("p", { class: "notice" }, fault)),
    html("p", {}, clues || cages ? `${cages}${countNoun(clues, "clue")}. ${standing}` : describeTypingKeys(figure)),
    spoiling ? html("p", {}, spoiling) : null,
    !clues && !cages && !canRedraw(session) && mayDraw && html("p", {}, "For a killer or a jigsaw, press Rules."),
  ];
}
