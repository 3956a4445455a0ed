// The two stages of a puzzle without a photo: typing its clues, and playing. In the first a digit is always a clue, and
// in the second it never is.

import { spellDigit } from "./corrections.js";
import { announce } from "./dom.js";
import { LOOK } from "./session.js";
import { describeTypingKeys } from "./speech.js";

/** @import {Session} from "./session.js" */
/** @import {Act} from "./types.js" */

/**
 * Go to the clues, or to play. The cursor stays where it is.
 *
 * @param {Session} session
 * @param {boolean} isTyping
 */
export function setStage(session, isTyping) {
  session.setMode(isTyping ? "fix" : "play");
  if (isTyping && session.selected === null) session.moveCursor(0);
  announce(isTyping ? `Typing clues. ${describeTypingKeys(session.figure)}` : "Playing. Digits are now yours.");
  session.ask(LOOK);
}

/**
 * Type a clue, or with a digit of 0 a cell that has none, and move on. Each is one step for Undo.
 *
 * @param {Session} session
 * @param {number} digit
 */
export function typeClue(session, digit) {
  const { selected } = session;
  if (selected === null) return session.remark("Pick a cell first.");
  // The cursor cannot leave the last cell, so a key too many would otherwise replace what was just typed there.
  if (session.justTyped === selected) return session.remark("That was the last cell. Pick another, or start playing.");
  session.advanceCursor();
  const words = `${session.name(selected)}: ${session.figure.symbol(digit) || "no clue"}.`;
  session.perform(writeClue(session, selected, digit), words);
}

/**
 * Take out the clue that was just typed, or else the one under the cursor, or else the one before it.
 *
 * @param {Session} session
 */
export function deleteClue(session) {
  const { selected, cells, justTyped } = session;
  if (selected === null) return session.remark("Pick a cell first.");
  const cell = justTyped ?? (cells[selected].kind === "given" ? selected : Math.max(selected - 1, 0));
  if (cell === selected && cells[cell].kind !== "given" && justTyped === null) return;
  session.moveCursor(cell);
  session.perform(writeClue(session, cell, 0), `${session.name(cell)}: no clue.`);
}

/**
 * Empty every cell as one act, and begin again with the clues.
 *
 * @param {Session} session
 */
export function clearGrid(session) {
  const { cells, figure } = session;
  if (!cells.some((cell) => cell.digit || cell.notes)) return session.remark("The grid is empty already.");
  const set = figure.cells.map((cell) => spellDigit(figure, cell, 0, "given"));
  session.setMode("fix");
  session.moveCursor(0);
  session.perform({ kind: "correction", set }, "Cleared the whole grid. Undo brings it back.");
}

/**
 * Tell whether an act belongs to the stage that is not on show. A photo has no stages.
 *
 * @param {Session} session
 * @param {Act} act
 */
export function isOfOtherStage(session, act) {
  if (session.photo) return false;
  if (act.kind !== "correction") return session.isTyping;
  // In a puzzle that began as an empty grid, every correction but a change of rules was made among the clues.
  const isTyped = Boolean(act.typedAt) || (!session.sourceRef && !act.rules);
  return isTyped && !session.isTyping;
}

/**
 * Return the act that gives a cell a clue, or none. A blank leaves the player's own digit and marks alone.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {number} digit
 * @returns {Act}
 */
function writeClue(session, cell, digit) {
  const [name, content] = [session.name(cell), session.cells[cell]];
  const clue = content.kind === "given" ? content.digit : 0;
  const spelling = spellDigit(session.figure, cell, digit, "given");
  return { kind: "correction", set: digit === clue ? [] : [spelling], typedAt: name };
}
