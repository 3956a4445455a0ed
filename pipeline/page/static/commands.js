// What the user can do to an open puzzle, whether by touch or by keyboard.

import { fillCandidates, planDigit } from "./candidates.js";
import { parseContent, spellDigit, spellNotes } from "./corrections.js";
import { announce } from "./dom.js";
import { eraseInDraft, undoOrRedoInDraft, typeInDraft } from "./draft.js";
import { readMarks, writeMarks } from "./figure.js";
import { LOOK, identifyDoubt } from "./session.js";
import { describeNotes } from "./speech.js";
import { deleteClue, isOfOtherStage, setStage, typeClue } from "./typing.js";
import { listMoves, readCellsWithoutMoves } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Choice, Kind, Question} from "./types.js" */

/** @param {Session} session @param {number} cell */
export function select(session, cell) {
  session.moveCursor(cell);
  session.notice = "";
  if (session.doubt && session.doubt.cell !== cell) session.mode = "play";
  session.save();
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
  if (session.work.draft) return typeInDraft(session, session.work.draft, digit);
  if (selected === null) return session.remark("Pick a cell first.");
  if (doubt && ["sum", "wall"].includes(doubt.reason)) return session.remark("Choose one of the answers below.");
  if (doubt)
    return answerDoubt(session, { label: nameDigit(session, digit), set: [spell(session, digit, doubt.kind)] });
  if (session.isTyping) return typeClue(session, digit);
  if (session.mode === "fix" && digit && isNote) return correctNotes(session, selected, digit);
  if (session.mode === "fix") return correctDigit(session, digit);
  const cell = session.cells[selected];
  if (cell.kind === "given") {
    const remedy = session.photo ? "If it was misread, press Fix reading." : "To change it, press Edit clues.";
    return session.remark(`${session.name(selected)} is a clue, so it stays. ${remedy}`);
  }
  if (digit && isNote) return toggleNote(session, selected, digit);
  if (digit ? digit !== cell.digit : cell.digit || cell.notes) play(session, selected, digit);
}

/** @param {Session} session */
export function erase(session) {
  if (session.work.draft) eraseInDraft(session, session.work.draft);
  else pressDigit(session, 0);
}

/** @param {Session} session */
export function fill(session) {
  if (session.mode !== "play") setMode(session, "play");
  fillCandidates(session);
}

/** @param {Session} session */
export function backspace(session) {
  if (session.isTyping) deleteClue(session);
  else pressDigit(session, 0);
}

/**
 * While a photo's reading is being corrected, pencil marks are a correction too.
 *
 * @param {Session} session
 */
export function toggleNoting(session) {
  const mode = session.photo && session.mode !== "play" ? "fix" : "play";
  if (session.mode !== mode) setMode(session, mode);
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
 * Undo, or with a `direction` of 1 redo. Passing between the clues and play is a step of its own, so that a player who
 * undoes every move sees the stage change before any clue does. So is leaving Fix reading, which does not show the
 * moves. A key that is held down stops there.
 *
 * @param {Session} session
 * @param {-1 | 1} direction
 */
export function undoOrRedo(session, direction, isHeld = false) {
  if (session.work.draft) return undoOrRedoInDraft(session, session.work.draft, direction);
  const act = session.getNextAct(direction);
  if (!act) return;
  const isHiddenMove = act.kind === "move" && session.mode === "fix";
  if (!isHiddenMove && !isOfOtherStage(session, act)) session.undoOrRedo(direction);
  else if (!isHeld) setMode(session, session.mode === "fix" ? "play" : "fix");
}

/** @param {Session} session @param {Session["mode"]} mode */
export function setMode(session, mode) {
  if (session.isTyping || (mode === "fix" && !session.photo)) return setStage(session, mode === "fix");
  session.setMode(mode);
  session.passed.clear();
  session.continueReview();
  if (mode === "fix") session.kind ??= guessKind(session);
  const words = { play: "Playing.", fix: "Correcting. Digits now change the puzzle.", review: session.doubt?.prompt };
  announce(words[mode] ?? "");
  // A check stands while its doubts are settled, so that its verdict follows them.
  session.ask(mode === "review" && session.question.ask === "check" ? session.question : LOOK);
}

/**
 * Make the selected digit the player's if it is a clue, and a clue if it is theirs.
 *
 * @param {Session} session
 */
export function swapKind(session) {
  const { digit, kind } = session.getCellToCorrect(session.selected ?? 0);
  const words = kind === "given" ? "It is your digit now." : "It is a clue now.";
  session.perform({ kind: "correction", set: [spell(session, digit, kind === "given" ? "entry" : "given")] }, words);
}

/**
 * Settle the doubt that is being asked, or skip it if there is no choice. The question is about the paper, so what has
 * been played in the cell stays, unless the answer is a new digit.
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
    const answered = parseContent(session.figure, choice.set[0])?.digit;
    const keepsMoves = !answered || answered === readCellsWithoutMoves(session.work)[doubt.cell].digit;
    session.perform({ kind: "correction", set: choice.set, keepsMoves }, words, session.question);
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
 * Put a digit in a cell, or with a digit of 0 empty it. The pencil marks follow.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {number} digit
 */
export function play(session, cell, digit) {
  const [name, cells] = [session.name(cell), planDigit(session, cell, digit)];
  const recalled = cells[name].notes;
  const content = recalled ? describeNotes(session.figure, recalled) : nameDigit(session, digit);
  session.perform({ kind: "move", cells, playedAt: name }, `${name}: ${content}.`);
}

/** @param {Session} session @param {number} cell @param {number} digit */
function toggleNote(session, cell, digit) {
  const name = session.name(cell);
  if (session.cells[cell].digit) return session.remark(`${name} holds a digit. Erase it to make pencil marks.`);
  const { notes, words } = toggleMark(session, cell, digit);
  session.perform({ kind: "move", cells: { [name]: { digit: 0, notes } }, toggled: { cell: name, digit } }, words);
}

/**
 * Correct the pencil marks of a photo's cell. They take the place of a digit that was read there, but not of one that
 * was played.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {number} digit
 */
function correctNotes(session, cell, digit) {
  const { notes, words } = toggleMark(session, cell, digit);
  const keepsMoves = Boolean(listMoves(session.work)[session.name(cell)]?.digit);
  session.perform({ kind: "correction", set: [spellNotes(session.figure, cell, notes)], keepsMoves }, words);
}

/**
 * Return a cell's pencil marks with one added or taken away, and the words for them.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {number} digit
 */
function toggleMark(session, cell, digit) {
  const marks = new Set(readMarks(session.editedCells[cell].notes));
  if (!marks.delete(digit)) marks.add(digit);
  const notes = writeMarks(marks);
  const words = `${session.name(cell)}: ${notes ? describeNotes(session.figure, notes) : "no pencil marks"}.`;
  return { notes, words };
}

/**
 * Correct a cell of a photo. A digit that is there keeps its kind.
 *
 * @param {Session} session
 * @param {number} digit
 */
function correctDigit(session, digit) {
  const selected = session.selected ?? 0;
  const [cell, onPaper] = [session.cells[selected], session.editedCells[selected]];
  // The same digit again confirms the reading, once.
  const isConfirmed = onPaper.isChanged && [cell, onPaper].every((each) => each.digit === digit && !each.notes);
  if (isConfirmed) return session.render();
  const corrected = session.getCellToCorrect(selected);
  const spelling = spell(session, digit, corrected.digit ? corrected.kind : (session.kind ?? "given"));
  session.perform({ kind: "correction", set: [spelling] }, `${session.name(selected)}: ${nameDigit(session, digit)}.`);
}

/**
 * Spell a correction of the selected cell.
 *
 * @param {Session} session
 * @param {number} digit
 * @param {Kind} kind
 */
function spell(session, digit, kind) {
  return spellDigit(session.figure, session.selected ?? 0, digit, kind);
}

/** @param {Session} session @param {number} digit */
function nameDigit(session, digit) {
  return session.figure.symbol(digit) || "empty";
}

/**
 * A digit that was missed in a photo is likely to be the player's if they have written on it and no clue is lacking.
 *
 * @param {Session} session
 * @returns {Kind}
 */
function guessKind(session) {
  const hasBegun = session.editedCells.some((each) => each.digit && each.kind === "entry");
  return hasBegun && session.reply?.puzzle === "unique" ? "entry" : "given";
}

/** @param {Session} session */
function leaveModes(session) {
  if (session.isTyping) announce("Playing. Digits are now yours.");
  if (session.mode !== "play") session.setMode("play");
}
