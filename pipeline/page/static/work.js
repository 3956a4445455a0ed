// The work on a puzzle: the record as it was read, and a list of the user's acts. All else is worked out from those.

import { parseContent } from "./corrections.js";

/** @import {Act, Cell, Content, Correction, Place, Puzzle, PuzzleRecord, Question, Shape, Work} from "./types.js" */

export const VERSION = 1;

/**
 * @param {string} id
 * @param {string} name
 * @param {PuzzleRecord} record
 * @param {Work["source"]} source
 * @returns {Work}
 */
export function startWork(id, name, record, source) {
  const start = { acts: [], done: 0, rings: {}, isTyping: !source };
  return { version: VERSION, id, name, savedAt: Date.now(), record, source, view: "photo", ...start };
}

/** Return an id for a work or a source. `crypto.randomUUID` needs HTTPS, which a home network lacks. */
export function makeId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");
}

/** @param {number} cell @param {number} size */
export function nameCell(cell, size) {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/** @param {string} name @param {number} size */
export function findCell(name, size) {
  return (Number(name[1]) - 1) * size + Number(name[3]) - 1;
}

/**
 * Add an act, in place of any that were undone.
 *
 * @param {Work} work
 * @param {Act} act
 */
export function addAct(work, act) {
  work.acts = [...work.acts.slice(0, work.done), act];
  work.done = work.acts.length;
}

/**
 * Return the names of the cells that an act is about.
 *
 * @param {Act} act
 */
export function listCellsOf(act) {
  if (act.kind === "move") return Object.keys(act.cells);
  if (act.kind === "join") return [];
  return act.typedAt ? [act.typedAt] : [...new Set(act.set.map((spelling) => spelling.slice(0, 4)))];
}

/**
 * Return the reading that the work rests on: the first, or else the latest that has joined it.
 *
 * @param {Work} work
 * @returns {{record: PuzzleRecord, source: Place | null, since?: PuzzleRecord}}
 */
export function getOrigin(work) {
  return work.acts.slice(0, work.done).findLast((act) => act.kind === "join") ?? work;
}

/**
 * Return the id of every source that a work needs, or would after a Redo.
 *
 * @param {Work} work
 */
export function listSourceIds(work) {
  // A work of a later version may have acts of any shape, or none.
  const joins = work.version > VERSION ? [] : work.acts.filter((act) => act.kind === "join");
  return [work, ...joins].flatMap(({ source }) => source?.id ?? []);
}

/**
 * Return the corrections that are in force. Those before a join are in its record.
 *
 * @param {Work} work
 */
export function listCorrections(work) {
  const acts = work.acts.slice(0, work.done);
  return acts.slice(acts.findLastIndex((act) => act.kind === "join") + 1).filter((act) => act.kind === "correction");
}

/**
 * Return the latest record, which allows for the corrections that Python has seen.
 *
 * @param {Work} work
 */
export function getRecord(work) {
  return listCorrections(work).findLast((act) => act.record)?.record ?? getOrigin(work).record;
}

/**
 * Return the layout in force. One that was drawn shows at once, before Python has seen it.
 *
 * @param {Work} work
 * @returns {Shape}
 */
export function getShape(work) {
  const act = listCorrections(work).findLast((each) => each.record ?? each.drawn);
  return act?.record ?? act?.drawn ?? getOrigin(work).record;
}

/**
 * Return the photo's evidence, unless the user has drawn the layout. It knows nothing of that, and the record does.
 *
 * @param {Work} work
 * @param {Puzzle | undefined} puzzle
 */
export function getEvidence(work, puzzle) {
  const corrections = listCorrections(work);
  return corrections.slice(0, countRecorded(corrections)).some((act) => act.drawn) ? null : puzzle?.evidence;
}

/**
 * Return every cell as it stands. This needs no reply, so a move shows at once.
 *
 * @param {Work} work
 */
export function readCells(work) {
  const [record, origin] = [getRecord(work), getOrigin(work)];
  const held = (origin.since && origin.record.corrected) || [];
  /** @type {Cell[]} */
  const cells = [...record.givens].map((given, cell) => ({
    digit: Number(given) || Number(record.entries[cell]) || 0,
    kind: Number(given) ? "given" : "entry",
    notes: record.notes[nameCell(cell, record.size)] ?? "",
    isChanged: held.includes(nameCell(cell, record.size)),
  }));
  const corrections = listCorrections(work);
  const recorded = countRecorded(corrections);
  corrections.forEach((act, index) => {
    for (const { name, ...content } of listContents(act)) {
      const cell = cells[findCell(name, record.size)];
      Object.assign(cell, index < recorded ? {} : content, { isChanged: true });
    }
  });
  for (const [name, content] of Object.entries(listMoves(work))) {
    const cell = cells[findCell(name, record.size)];
    if (cell.kind !== "given") Object.assign(cell, content, { isChanged: true });
  }
  return cells;
}

/**
 * Return all that Python needs to answer a question.
 *
 * @param {Work} work
 * @param {Puzzle | undefined} puzzle
 * @param {Question} question
 */
export function writeRequest(work, puzzle, { start, ...question }) {
  const corrections = listCorrections(work);
  const recorded = corrections.slice(0, countRecorded(corrections));
  /** @param {Correction[]} acts */
  const getRules = (acts) => acts.findLast((act) => act.rules)?.rules ?? puzzle?.rules ?? null;
  /** @param {Correction[]} acts */
  const listSpellings = (acts) => acts.flatMap((act) => act.set);
  const drawnAt = corrections.findLastIndex((act) => act.drawn);
  let drawn = null;
  if (drawnAt >= recorded.length) {
    const after = listSpellings(corrections.slice(0, drawnAt)).length;
    drawn = { ...corrections[drawnAt].drawn, after, rules_before: getRules(recorded) };
  }
  return {
    record: getRecord(work),
    evidence: getEvidence(work, puzzle),
    since: getOrigin(work).since,
    corrections: listSpellings(corrections),
    recorded: listSpellings(recorded).length,
    rules: getRules(corrections),
    drawn,
    moves: start?.moves ?? listMoves(work),
    rings: work.rings,
    question,
  };
}

/**
 * Return a record of the puzzle with all the work on it, which sudokulens can open again.
 *
 * @param {Work} work
 */
export function writeRecord(work) {
  const [{ size }, { rules, box, regions, cages }] = [work.record, getShape(work)];
  const cells = readCells(work);
  const [givens, entries] = ["given", "entry"].map((kind) =>
    cells.map((cell) => (cell.digit && cell.kind === kind ? cell.digit : ".")).join(""),
  );
  const notes = cells.flatMap((cell, index) => (cell.notes ? [[nameCell(index, size), cell.notes]] : []));
  return { schema: 1, givens, entries, notes: Object.fromEntries(notes), size, rules, box, regions, cages };
}

/**
 * Return the last move in each cell, unless the cell was corrected after it. A digit that a later photo adds takes the
 * place of pencil marks, but never of a digit.
 *
 * @param {Work} work
 */
export function listMoves(work) {
  /** @type {Record<string, Content>} */
  const moves = {};
  for (const act of work.acts.slice(0, work.done)) {
    if (act.kind === "move") Object.assign(moves, act.cells);
    else if (act.kind === "correction") for (const { name } of listContents(act)) delete moves[name];
    else for (const name of listWritten(act.record)) if (!moves[name]?.digit) delete moves[name];
  }
  return moves;
}

/**
 * Return the cells in which a record has another digit than the one that it continues.
 *
 * @param {PuzzleRecord} record
 */
function listWritten({ changed = [], entries, size }) {
  return changed.filter((name) => Number(entries[findCell(name, size)]));
}

/** @param {Correction[]} corrections */
function countRecorded(corrections) {
  return corrections.findLastIndex((act) => act.record) + 1;
}

/** @param {Correction} act */
function listContents(act) {
  return act.set.flatMap((spelling) => parseContent(spelling) ?? []);
}
