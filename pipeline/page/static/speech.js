// Words for what a reply or an act has changed, as a screen reader or the panel tells it.

import { announce } from "./dom.js";
import { getFigure } from "./figure.js";
import { getOrigin, getRecord, listCellsOf, listCorrections, listOverridden } from "./work.js";

/** @import {Figure} from "./figure.js" */
/** @import {Session} from "./session.js" */
/** @import {Act, Cell, Doubt, Puzzle, PuzzleRecord, Reply, Screen, Work} from "./types.js" */

export const NOT_SAVED =
  "This browser cannot store your work: a reload will lose it. Forget old puzzles, or copy this one.";
export const RECOGNISED = "You have this puzzle already.";
export const JOIN_UNDONE = "A later photo or copy is set aside. Redo brings it back.";
export const NO_ANSWER_YET = "sudokulens has not answered yet.";
/** More cells than this are only counted. */
const MAX_NAMED = 2;

/** @param {Figure} figure */
export function describeTypingKeys({ origins, hasLongSymbols }) {
  const way = origins.length > 1 ? ", across the whole figure" : "";
  const guidance = `The cursor moves on by itself${way}. For an empty cell, press Blank or Space.`;
  return hasLongSymbols ? `${guidance} On a keyboard, Enter ends a lone 1.` : guidance;
}

/** @param {Figure} figure @param {string} notes */
export function describeNotes(figure, notes) {
  return `pencil marks ${figure.listSymbols(notes).join(" ")}`;
}

/** @param {Screen} screen */
export function readAloud(screen) {
  return screen.sentences.map((sentence) => sentence.map((piece) => piece.text).join("")).join(" ");
}

/** @param {number} count @param {string} noun */
export function countNoun(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Act} act @param {-1 | 1} direction -1 for Undo, and 1 for Redo. */
export function describeUndoOrRedo(act, direction) {
  const [verb, names] = [direction < 0 ? "Undid" : "Redid", listCellsOf(act)];
  if (act.kind === "join") return `${verb} the joining of the later copy.`;
  return `${verb} the change to ${names.length > 2 ? `${names.length} cells` : names.join(" and ") || "the rules"}.`;
}

/**
 * Return sentences on the clues and cages that a later photo or copy has changed.
 *
 * @param {PuzzleRecord} earlier
 * @param {PuzzleRecord} later
 */
export function describeChangedPuzzle(earlier, later) {
  const names = listChangedClues(earlier, later);
  const where = names.length > MAX_NAMED ? `${names.length} cells` : names.join(" and ");
  const sentences = where ? [`Its clues differ from last time in ${where}.`] : [];
  const hasSameCages = JSON.stringify(earlier.cages ?? []) === JSON.stringify(later.cages ?? []);
  return hasSameCages ? sentences : [...sentences, "Its cages or their sums differ from last time."];
}

/**
 * Return a sentence on the few clues whose change has cost a puzzle its one solution, or "" if there are none.
 * Python names them itself if it has a photo's evidence. Otherwise it sees only the latest record.
 *
 * @param {Session} session
 */
export function describeSpoilingClues({ work, evidence }) {
  const now = getRecord(work);
  if (evidence || !["multiple", "unsolvable"].includes(now.puzzle ?? "")) return "";
  const sound = [getOrigin(work), ...listCorrections(work)].findLast((act) => act.record?.puzzle === "unique")?.record;
  const writeShape = (/** @type {PuzzleRecord} */ each) => JSON.stringify([each.rules, each.regions, each.cages]);
  const names = sound && writeShape(sound) === writeShape(now) ? listChangedClues(sound, now) : [];
  if (!names.length || names.length > MAX_NAMED) return "";
  return `The clues had one solution before you changed ${names.join(" and ")}.`;
}

/** @param {PuzzleRecord} earlier @param {PuzzleRecord} later */
function listChangedClues(earlier, later) {
  const figure = getFigure(later);
  return figure.cells.filter((cell) => earlier.givens[cell] !== later.givens[cell]).map((cell) => figure.name(cell));
}

/**
 * Return a sentence on the digits of the latest photo or copy that earlier moves hide, or "" if there are none.
 *
 * @param {Work} work
 * @param {Puzzle | undefined} puzzle
 */
export function describeOverridden(work, puzzle) {
  const figure = getFigure(work.record);
  const clauses = listOverridden(work).map(({ name, shown, played }) => {
    const here = played ? `where you have ${figure.symbol(played)}` : "which you have erased";
    return `${figure.symbol(shown)} in ${name}, ${here} here`;
  });
  if (!clauses.length) return "";
  const counted = `digits in ${clauses.length} cells that you have changed or erased here`;
  const subject = puzzle?.photo ? "Your photo" : "The later copy";
  return `${subject} shows ${clauses.length > MAX_NAMED ? counted : clauses.join(", and ")}.`;
}

/**
 * Tell a screen reader what is new in the reply that a session has just taken in.
 *
 * @param {Session} session
 * @param {Reply} reply
 * @param {Reply | null} before
 * @param {Doubt | undefined} doubtBefore
 */
export function announceReply({ doubt, isTyping, figure, arrival, answered }, reply, before, doubtBefore) {
  if (doubt) {
    if (doubt.prompt !== doubtBefore?.prompt) announce(doubt.prompt);
  } else if (!before && isTyping) {
    announce(`Type the clues, row by row. ${describeTypingKeys(figure)}`);
  } else if ((!before && !arrival) || answered.ask !== "look" || reply.is_won) {
    announce(readAloud(reply.screen));
  } else {
    announceClashes(before?.clashes ?? [], reply.clashes);
  }
}

/**
 * Say which clashes have come and gone. One that stands is not repeated.
 *
 * @param {string[]} before
 * @param {string[]} after
 */
function announceClashes(before, after) {
  for (const clash of after) if (!before.includes(clash)) announce(`Clash. ${clash}`);
  if (after.length < before.length) announce(after.length ? "A clash is mended." : "No clash is left.");
}

/**
 * A correction is evidence about the rest of a photo too. Return a remark if it has made or unmade a clue elsewhere,
 * or changed the kind of puzzle.
 *
 * @param {Cell[]} before
 * @param {Cell[]} after
 * @param {Figure} figure
 * @param {string | null} newKind
 */
export function describeSideEffects(before, after, figure, newKind) {
  const changed = [...before.keys()].filter((cell) => before[cell].kind !== after[cell].kind);
  const changes = changed.map((cell) => {
    return `${figure.name(cell)} is ${after[cell].kind === "given" ? "now" : "no longer"} read as a clue`;
  });
  if (newKind) changes.push(`the puzzle is now read as ${newKind}`);
  return changes.length ? `In the light of that, ${changes.join(", and ")}. Undo takes it back.` : "";
}
