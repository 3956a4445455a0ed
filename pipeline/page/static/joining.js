// A photo, a PDF or a paste of a puzzle that is stored already joins that work, as one act that can be undone.

import { readPosition, reviseMarks } from "./candidates.js";
import { Failure, ask, findStored, join } from "./client.js";
import { getFigure, readDigit } from "./figure.js";
import { LOOK } from "./session.js";
import { describeChangedPuzzle, describeOverridden } from "./speech.js";
import { listWorks, loadPuzzle, saveSource, saveWork } from "./store.js";
import { VERSION, addAct, getOrigin, getRecord, startWork, writeRequest } from "./work.js";

/** @import {Arrival, Join, PuzzleRecord, Source, Work} from "./types.js" */

/** A puzzle is looked for among so many of the latest works. */
const MAX_COMPARED = 100;

/**
 * Join a puzzle to the stored work on it, and return what is to be told. If it is to have a work of its own,
 * return null.
 *
 * @param {Source} source
 * @param {number} index
 * @param {AbortSignal} cancel
 * @returns {Promise<Arrival | null>}
 */
export async function joinStoredWork(source, index, cancel) {
  const puzzle = source.puzzles[index];
  if (isSolution(source, index)) return null;
  const figure = getFigure(puzzle.record);
  const isComparable = (/** @type {Work} */ work) =>
    work.version <= VERSION && !work.isSolution && getFigure(work.record) === figure;
  const works = (await listWorks()).filter(isComparable).slice(0, MAX_COMPARED);
  if (!works.length) return null;
  const request = writeRequest(startWork("", "", puzzle.record, null), puzzle, LOOK);
  try {
    // A photo's cells are most of its record, and play no part in recognising it.
    const records = works.map((work) => ({ ...unmarkTypedClues(work, getRecord(work)), cells: undefined }));
    const found = await findStored(request, records, cancel);
    if (found === null) return null;
    const work = structuredClone(works[found]);
    const earlier = await ask(writeRequest(work, await loadPuzzle(getOrigin(work).source), LOOK), cancel);
    const since = unmarkTypedClues(work, earlier.record);
    const { record, changes } = await join(request, since, cancel);
    // Whoever brings an unfinished copy of a finished puzzle is playing it again, and must not be shown its digits.
    if (earlier.is_won && !isFull(record)) return null;
    const arrival = { workId: work.id, source, index, before: null, sentences: [] };
    // A blank copy has nothing to add, and must not take away what is on the paper. A second try at a photo may help.
    const isBlankCopy = !hasWriting(record) && record.givens === earlier.record.givens;
    const isWellRead = earlier.puzzle === "unique" && !earlier.doubts.length;
    if (isBlankCopy && (hasWriting(earlier.record) || isWellRead)) return arrival;
    // Nor has a text of the game as it stands, which would take the place of its photo.
    if (!puzzle.photo && isWellRead && repeatsGame(record, work)) return arrival;

    const before = { acts: work.acts, done: work.done, isTyping: work.isTyping };
    const unseen = listUnseenClues(puzzle.record, record);
    /** @type {Join} */
    const act = { kind: "join", source: { id: source.id, index }, since, record, unseen };
    act.cells = reviseMarks(readPosition(work), act);
    addAct(work, act);
    Object.assign(work, { savedAt: Date.now(), isTyping: false });
    await saveSource(source);
    await saveWork(work);
    const sentences = [...describeChangedPuzzle(since, record), changes, describeOverridden(work, puzzle)];
    return { ...arrival, before, sentences: sentences.filter(Boolean) };
  } catch (error) {
    // The puzzle has been read, and is not to be lost for want of a comparison.
    if (error instanceof Failure && error.code !== "cancelled") return null;
    throw error;
  }
}

/**
 * Tell whether a grid is an answer and not the player's work: it is all print or all clues, or it is a picture that was
 * saved with the solution drawn in, where those digits can pass for handwriting.
 *
 * @param {Source} source
 * @param {number} index
 */
export function isSolution(source, index) {
  const { record, is_solution } = source.puzzles[index];
  if (is_solution) return true;
  if (/\.solved\b/.test(source.name)) return isFull(record);
  return record.puzzle === "unique" && [...record.givens].every(readDigit);
}

/**
 * Tell whether a record has the digits that are on a work's board, and no other pencil marks.
 *
 * @param {PuzzleRecord} record
 * @param {Work} work
 */
function repeatsGame({ givens, entries, notes }, work) {
  const { figure, cells } = readPosition(work);
  return cells.every((played, cell) => {
    const digit = readDigit(givens[cell]) || readDigit(entries[cell]);
    return digit === played.digit && (notes[figure.name(cell)] ?? played.notes) === played.notes;
  });
}

/**
 * Return a work's record without calling what was typed a correction, which would overrule the next photo. Only the
 * correction of a picture does that. A typed clue or sum may be a slip, and is to be compared with the photo.
 *
 * @param {Work} work
 * @param {PuzzleRecord} record
 * @returns {PuzzleRecord}
 */
function unmarkTypedClues(work, record) {
  const { cells, corrected, corrected_ink, corrected_layout } = getOrigin(work).record;
  return cells?.length ? record : { ...record, corrected, corrected_ink, corrected_layout };
}

/**
 * Return the cells whose clue was not read in a photo, and is known only from the work that it has joined.
 *
 * @param {PuzzleRecord} alone
 * @param {PuzzleRecord} joined
 */
function listUnseenClues(alone, joined) {
  const figure = getFigure(joined);
  return [...joined.givens].flatMap((clue, cell) => {
    return readDigit(clue) && clue !== alone.givens[cell] && clue !== alone.entries[cell] ? figure.name(cell) : [];
  });
}

/** @param {PuzzleRecord} record */
function isFull({ givens, entries }) {
  return [...givens].every((given, cell) => readDigit(given) || readDigit(entries[cell]));
}

/** @param {PuzzleRecord} record */
function hasWriting({ entries, notes }) {
  return [...entries].some(readDigit) || Object.keys(notes).length > 0;
}
