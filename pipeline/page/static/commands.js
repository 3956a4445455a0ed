// What the user can do to an open puzzle, whether by touch or by keyboard.

import { announce } from "./dom.js";
import { LOOK, identifyDoubt, readAloud } from "./session.js";
import { findCell, listCellsOf } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Choice, Content, Kind, Question} from "./types.js" */

const HINT_GRADES = ["where", "how", "digits"];

/** @param {Session} session @param {number} cell */
export function select(session, cell) {
  session.selected = cell;
  session.notice = "";
  if (session.doubt && session.doubt.cell !== cell) session.mode = "play";
  if (session.mode === "fix") chooseLikelyKind(session);
  session.render();
}

/**
 * Act on a digit key. A digit of 0 empties the cell.
 *
 * @param {Session} session
 * @param {number} digit
 */
export function pressDigit(session, digit, isNote = session.isNoting) {
  const { selected, doubt } = session;
  if (selected === null) return session.remark("Pick a cell first.");
  if (doubt && ["sum", "wall"].includes(doubt.reason)) return session.remark("Choose one of the answers below.");
  if (doubt) return answerDoubt(session, { label: String(digit || "empty"), set: [spell(session, digit, doubt.kind)] });
  if (session.mode === "fix") return correctDigit(session, digit);
  const cell = session.cells[selected];
  if (cell.kind === "given") {
    const remedy = session.photo ? "If it was misread, press Fix reading." : "To change it, press Edit clues.";
    return session.remark(`${session.name(selected)} is a clue, so it stays. ${remedy}`);
  }
  if (digit && isNote) return toggleNote(session, selected, digit);
  if (digit ? digit !== cell.digit : cell.digit || cell.notes) play(session, selected, digit);
}

/**
 * While clues are typed, go back a cell and empty it. Otherwise empty the selected one.
 *
 * @param {Session} session
 */
export function backspace(session) {
  const { selected } = session;
  if (!isTyping(session) || selected === null) return pressDigit(session, 0);
  const cell = session.cells[selected].digit ? selected : Math.max(selected - 1, 0);
  session.selected = cell;
  pressDigit(session, 0);
  select(session, cell);
}

/**
 * Tell whether digits go in as a typed puzzle's clues, with a cursor that advances.
 *
 * @param {Session} session
 */
export function isTyping(session) {
  return session.mode === "fix" && !session.photo;
}

/** @param {Session} session */
export function toggleNoting(session) {
  if (session.mode !== "play") setMode(session, "play");
  session.isNoting = !session.isNoting;
  announce(session.isNoting ? "Digits are pencil marks." : "Digits are answers.");
  session.render();
}

/**
 * Remove every entry and pencil mark, as one act.
 *
 * @param {Session} session
 */
export function restart(session) {
  const written = session.cells.flatMap((cell, index) =>
    cell.kind === "entry" && (cell.digit || cell.notes) ? [[session.name(index), { digit: 0, notes: "" }]] : [],
  );
  if (!written.length) return session.remark("There is nothing of yours to clear.");
  leaveModes(session);
  session.perform({ kind: "move", cells: Object.fromEntries(written) }, "Cleared your digits. Undo brings them back.");
}

/**
 * Undo, or with a `stride` of 1 redo, and go to the cell concerned.
 *
 * @param {Session} session
 * @param {-1 | 1} stride
 */
export function travel(session, stride) {
  const act = session.travel(stride);
  const [name] = act ? listCellsOf(act) : [];
  if (name && session.mode !== "review") select(session, findCell(name, session.size));
}

/** @param {Session} session @param {Session["mode"]} mode */
export function setMode(session, mode) {
  leaveModes(session);
  session.mode = mode;
  session.isNoting = false;
  session.passed.clear();
  session.continueReview();
  if (mode === "fix") chooseLikelyKind(session);
  const words = { play: "Playing.", fix: "Correcting. Digits now change the puzzle.", review: session.doubt?.prompt };
  announce(words[mode] ?? "");
  // A check stands while its doubts are settled, so that its verdict follows them.
  session.ask(mode === "review" && session.question.ask === "check" ? session.question : LOOK);
}

/**
 * Say whether corrected digits are clues or the player's, beginning with the selected one.
 *
 * @param {Session} session
 * @param {Kind} kind
 */
export function setKind(session, kind) {
  session.kind = kind;
  const cell = session.selected === null ? null : session.cells[session.selected];
  if (cell?.digit && cell.kind !== kind) {
    const words = kind === "given" ? "It is a clue now." : "It is your digit now.";
    session.perform({ kind: "correction", set: [spell(session, cell.digit, kind)] }, words);
  } else {
    session.render();
  }
}

/**
 * Settle the doubt that is being asked, or skip it if there is no choice.
 *
 * @param {Session} session
 * @param {Choice | null} choice
 */
export function answerDoubt(session, choice) {
  const { doubt } = session;
  if (!doubt) return;
  session.passed.add(identifyDoubt(doubt));
  if (choice) {
    const words = `${session.name(doubt.cell)}: ${choice.label}.`;
    session.perform({ kind: "correction", set: choice.set }, words, session.question);
  } else {
    session.continueReview();
    session.render();
  }
  announce(session.doubt?.prompt ?? "That was the last doubt.");
}

/**
 * Leave any correcting, and ask a question.
 *
 * @param {Session} session
 * @param {Question} question
 */
export function ask(session, question) {
  leaveModes(session);
  session.ask(question);
}

/**
 * Return how deep the hint on show goes, from 1, or 0 if there is none.
 *
 * @param {Session} session
 */
export function getHintDepth(session) {
  return session.reply?.has_hint ? HINT_GRADES.indexOf(session.answered.reveal ?? "") + 1 : 0;
}

/**
 * Go further with each press: where, how, the digit, its steps, and into the grid.
 *
 * @param {Session} session
 */
export function hint(session) {
  // A press while the last one is unanswered must not skip what the user has not yet seen.
  if (session.isStale && !session.failure && session.question.ask === "hint") return;
  const depth = session.isStale && session.question.ask !== "hint" ? 0 : getHintDepth(session);
  if (depth < HINT_GRADES.length) ask(session, { ask: "hint", reveal: HINT_GRADES[depth] });
  else if (session.reply?.screens[session.step + 1]) turnStep(session, 1);
  else applyHint(session);
}

/** @param {Session} session @param {-1 | 1} stride */
export function turnStep(session, stride) {
  const screens = session.reply?.screens ?? [];
  const screen = screens[session.step + stride];
  if (!screen) return;
  session.step += stride;
  announce(
    `Step ${session.step + 1} of ${screens.length}. ${readAloud({ ...screen, sentences: [screen.sentences[1]] })}`,
  );
  session.render();
}

/** @param {Session} session */
export function applyHint(session) {
  const move = session.reply?.move;
  if (!move) return;
  session.selected = move.cell;
  play(session, move.cell, move.digit);
}

/**
 * Put a digit in a cell, and rub it out of its peers' pencil marks.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {number} digit
 */
function play(session, cell, digit) {
  /** @type {Record<string, Content>} */
  const cells = { [session.name(cell)]: { digit, notes: "" } };
  for (const peer of session.reply?.layout.peers[cell] ?? []) {
    const { notes } = session.cells[peer];
    if (notes.includes(String(digit)))
      cells[session.name(peer)] = { digit: 0, notes: notes.replace(String(digit), "") };
  }
  session.perform({ kind: "move", cells }, `${session.name(cell)}: ${digit || "empty"}.`);
}

/** @param {Session} session @param {number} cell @param {number} digit */
function toggleNote(session, cell, digit) {
  const name = session.name(cell);
  if (session.cells[cell].digit) return session.remark(`${name} holds a digit. Erase it to make pencil marks.`);
  const marks = new Set(session.cells[cell].notes);
  if (!marks.delete(String(digit))) marks.add(String(digit));
  const notes = [...marks].sort();
  const words = `${name}: ${notes.length ? `pencil marks ${notes.join(" ")}` : "no pencil marks"}.`;
  session.perform({ kind: "move", cells: { [name]: { digit: 0, notes: notes.join("") } } }, words);
}

/** @param {Session} session @param {number} digit */
function correctDigit(session, digit) {
  const selected = session.selected ?? 0;
  const [cell, spelling] = [session.cells[selected], spell(session, digit, session.kind)];
  const isSame = cell.digit === digit && !cell.notes && (!digit || cell.kind === session.kind);
  if (isTyping(session)) session.selected = Math.min(selected + 1, session.cells.length - 1);
  // On a photo, the same digit again confirms the reading.
  if (isSame && (cell.isChanged || !session.photo)) return session.render();
  session.perform({ kind: "correction", set: [spelling] }, `${session.name(selected)}: ${digit || "empty"}.`);
}

/**
 * Spell a correction of the selected cell.
 *
 * @param {Session} session
 * @param {number} digit
 * @param {Kind} kind
 */
function spell(session, digit, kind) {
  return `${session.name(session.selected ?? 0)}=${digit ? `${digit}:${kind}` : "."}`;
}

/**
 * A digit keeps its kind. In a photo's blank it is the player's if they have begun and no clue is lacking.
 *
 * @param {Session} session
 */
function chooseLikelyKind(session) {
  const cell = session.selected === null ? null : session.cells[session.selected];
  if (cell?.digit) {
    session.kind = cell.kind;
  } else if (session.photo) {
    const hasBegun = session.cells.some((each) => each.digit && each.kind === "entry");
    session.kind = hasBegun && session.reply?.puzzle === "unique" ? "entry" : "given";
  }
}

/** @param {Session} session */
function leaveModes(session) {
  session.mode = "play";
  if (session.work.isTyping) {
    session.work.isTyping = false;
    session.save();
  }
}
