// The work on a puzzle: the record as it was read, and a list of the user's acts. All else is worked out from those.

import { parseContent } from "./corrections.js";
import { getFigure, readDigit, readMarks, writeDigit, writeMarks } from "./figure.js";
import { NO_REGION } from "./layout.js";

/** @import {Figure} from "./figure.js" */
/** @import {Act, Cell, Correction, Draft, Played, Puzzle, PuzzleRecord} from "./types.js" */
/** @import {Question, Shape, SourceRef, Work} from "./types.js" */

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
 * Take a correction out of the acts for good. A drawing becomes a draft again, so that it can be mended.
 *
 * @param {Work} work
 * @param {Correction} act
 */
export function removeCorrection(work, act) {
  const index = work.acts.indexOf(act);
  if (index < 0) return;
  work.acts.splice(index, 1);
  if (index >= work.done) return;
  work.done--;
  if (act.drawn) work.draft ??= reopenDraft(act.drawn);
}

/**
 * Return a draft that holds a finished drawing as its one stroke.
 *
 * @param {Shape} drawn
 * @returns {Draft}
 */
function reopenDraft(drawn) {
  const blank = { ...drawn, cages: [], regions: drawn.regions && NO_REGION.repeat(drawn.regions.length) };
  return { group: drawn.cages?.length ? "cage" : "region", shapes: [blank, drawn], done: 1 };
}

/**
 * Return the names of the cells that an act is about.
 *
 * @param {Act} act
 */
export function listCellsOf(act) {
  if (act.kind === "move") return Object.keys(act.cells);
  if (act.kind === "join") return [];
  return act.typedAt ? [act.typedAt] : [...new Set(act.set.map((spelling) => spelling.split(/[-=]/)[0]))];
}

/**
 * Return the reading that the work rests on: the first, or else the latest that has joined it.
 *
 * @param {Work} work
 * @returns {{record: PuzzleRecord, source: SourceRef | null, since?: PuzzleRecord, unseen?: string[]}}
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
 * Return the photo's evidence, or null once the user has drawn the layout, since only the record has the drawing.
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
 * @param {Record<string, Played>} moves The work's moves, for a caller that has listed them already.
 */
export function readCells(work, moves = listMoves(work)) {
  const [cells, figure] = [readCellsWithoutMoves(work), getFigure(work.record)];
  for (const [name, { digit, notes }] of Object.entries(moves)) {
    const cell = cells[figure.find(name)];
    if (cell.kind !== "given") Object.assign(cell, { digit, notes, isChanged: true });
  }
  return cells;
}

/**
 * Return every cell as it was read and corrected. For a photo, that is what the paper is taken to show.
 *
 * @param {Work} work
 */
export function readCellsWithoutMoves(work) {
  const [record, origin, figure] = [getRecord(work), getOrigin(work), getFigure(work.record)];
  const carriedOver = origin.since ? [...(origin.record.corrected ?? []), ...(origin.unseen ?? [])] : [];
  /** @type {Cell[]} */
  const cells = [...record.givens].map((given, cell) => ({
    digit: readDigit(given) || readDigit(record.entries[cell]),
    kind: readDigit(given) ? "given" : "entry",
    notes: record.notes[figure.name(cell)] ?? "",
    isChanged: carriedOver.includes(figure.name(cell)),
  }));
  const corrections = listCorrections(work);
  const recorded = countRecorded(corrections);
  corrections.forEach((act, index) => {
    for (const { name, ...content } of listContents(act, figure)) {
      const cell = cells[figure.find(name)];
      cell.isChanged = true;
      // The record has the earlier corrections in it already.
      if (index >= recorded) Object.assign(cell, content);
    }
  });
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
    is_typing: work.isTyping,
    question,
  };
}

/**
 * Return a record of the puzzle with all the work on it, which sudokulens can open again.
 *
 * @param {Work} work
 */
export function writeRecord(work) {
  const [figure, { rules, box, regions, cages }] = [getFigure(work.record), getShape(work)];
  const { size, symbols, origins } = figure;
  const moves = listMoves(work);
  const cells = readCells(work, moves);
  const [givens, entries] = ["given", "entry"].map((kind) =>
    cells.map((cell) => writeDigit(cell.kind === kind ? cell.digit : 0)).join(""),
  );
  const notes = cells.flatMap((cell, index) => (cell.notes ? [[figure.name(index), cell.notes]] : []));
  const faint = Object.entries(getRecord(work).faint_notes ?? {}).flatMap(([name, marks]) => {
    const left = [...marks].filter((mark) => moves[name]?.undecided.includes(mark) ?? true);
    return left.length && cells[figure.find(name)].notes ? [[name, left.join("")]] : [];
  });
  return {
    schema: 1,
    givens,
    entries,
    notes: Object.fromEntries(notes),
    faint_notes: Object.fromEntries(faint),
    size,
    symbols,
    origins,
    rules,
    box,
    regions,
    cages,
  };
}

/**
 * Return the last move in each cell, unless a correction has replaced it. A digit that a later photo adds takes the
 * place of pencil marks, but never of a digit.
 *
 * @param {Work} work
 */
export function listMoves(work) {
  /** @type {Record<string, Played>} */
  const moves = {};
  const figure = getFigure(work.record);
  let { record } = work;
  for (const act of work.acts.slice(0, work.done)) {
    if (act.kind !== "move") record = act.record ?? record;
    for (const name of listReplaced(act, figure)) delete moves[name];
    if (act.kind === "join") for (const name of listWritten(act.record)) if (!moves[name]?.digit) delete moves[name];
    const isFill = act.kind === "move" && act.isFill;
    const rubsOut = rubsOutMarks(act);
    for (const [name, { digit, notes }] of Object.entries(act.cells ?? {})) {
      const before = moves[name] ?? readUnplayed(record, name);
      const isErased = !notes && !rubsOut;
      // To write a mark decides on that one, and to fill the cell in or to erase it decides on all.
      const undecided = isFill || isErased ? "" : subtractMarks(before.undecided, notes);
      // The player has not given up the marks that digits took, unless they erase the cell.
      const taken = rubsOut ? before.notes : "";
      const rubbedOut = isErased ? "" : subtractMarks(before.rubbedOut + taken, notes);
      moves[name] = { digit, notes, undecided, rubbedOut };
    }
  }
  return moves;
}

/**
 * Return a cell's marks before any move in it. Beside those that a record has, any other might be too faint to be read.
 *
 * @param {PuzzleRecord} record
 * @param {string} name
 */
function readUnplayed(record, name) {
  const notes = record.notes[name] ?? "";
  const read = readMarks(notes);
  const undecided = notes && writeMarks(getFigure(record).digits.filter((digit) => !read.includes(digit)));
  return { notes, undecided, rubbedOut: "" };
}

/** @param {string} marks @param {string} others */
function subtractMarks(marks, others) {
  return [...marks].filter((mark) => !others.includes(mark)).join("");
}

/**
 * Tell whether the marks that an act takes away are rubbed out by a digit, and not removed by the player.
 *
 * @param {Act} act
 */
function rubsOutMarks(act) {
  return act.kind !== "move" || Object.values(act.cells).some((cell) => cell.digit);
}

/**
 * Tell whether an act is a move that erases a cell. A digit that rubs out the cell's last mark does not erase it.
 *
 * @param {Act} act
 * @param {string} name
 */
export function isErasing(act, name) {
  return act.cells?.[name]?.notes === "" && !rubsOutMarks(act);
}

/**
 * Return the names of the cells in which a correction takes the place of what has been played.
 *
 * @param {Act} act
 * @param {Figure} figure
 */
export function listReplaced(act, figure) {
  return act.kind === "correction" && !act.keepsMoves ? listContents(act, figure).map(({ name }) => name) : [];
}

/**
 * Return the cells in which the latest photo or copy has a digit that is hidden by a move from before it joined.
 *
 * @param {Work} work
 */
export function listOverridden(work) {
  const joined = work.acts.slice(0, work.done).findLastIndex((act) => act.kind === "join");
  const earlierMoves = listMoves({ ...work, done: joined + 1 });
  const [cells, figure] = [readCells(work), getFigure(work.record)];
  return readCellsWithoutMoves(work).flatMap(({ digit: shown }, cell) => {
    const [name, played] = [figure.name(cell), cells[cell].digit];
    return shown && shown !== played && name in earlierMoves ? [{ name, shown, played }] : [];
  });
}

/**
 * Return the cells in which a record has another digit than the one that it continues.
 *
 * @param {PuzzleRecord} record
 */
export function listWritten(record) {
  const { changed = [], entries } = record;
  return changed.filter((name) => readDigit(entries[getFigure(record).find(name)]));
}

/**
 * Return how many of the corrections Python has seen. The latest record has those in it.
 *
 * @param {Correction[]} corrections
 */
function countRecorded(corrections) {
  return corrections.findLastIndex((act) => act.record) + 1;
}

/** @param {Correction} act @param {Figure} figure */
function listContents(act, figure) {
  return act.set.flatMap((spelling) => parseContent(figure, spelling) ?? []);
}
