// Fills in candidates as pencil marks, and takes out or puts back those that a hint's step removes. The solution plays
// no part in any of this.

import { listCageDigits } from "./cages.js";
import { getFigure, readMarks, writeMarks } from "./figure.js";
import { getLayout } from "./layout.js";
import { countNoun } from "./speech.js";
import { addAct, getShape, isErasing, listMoves, listReplaced, listWritten, readCells } from "./work.js";

/** @import {Figure} from "./figure.js" */
/** @import {Session} from "./session.js" */
/** @import {Act, Candidate, Cell, Content, Layout, Played, Work} from "./types.js" */

/** @typedef {{work: Work, figure: Figure, cells: Cell[], layout: Layout}} Position */

/**
 * Mark each empty cell with its candidates, as one act. What a hint's step or the player has removed stays out.
 * A cell that has no candidate keeps its marks, and is named.
 *
 * @param {Session} session
 */
export function fillCandidates(session) {
  if (session.cells.every((cell) => cell.digit)) return session.remark("There is no empty cell to mark.");
  const { cells, stuck } = planFill(session);
  const count = Object.keys(cells).length;
  if (!count) return session.remark(describeStuck(stuck) || "The candidates are filled in already.");
  const replaced = session.cells.filter(({ notes }, cell) => notes && session.name(cell) in cells).length;
  session.perform({ kind: "move", cells, isFill: true }, `Filled in the candidates of ${countNoun(count, "cell")}.`);
  const warning = replaced && `Your marks in ${countNoun(replaced, "cell")} were changed. Undo brings them back.`;
  const remarks = [describeStuck(stuck), warning].filter(Boolean);
  if (remarks.length) session.remark(remarks.join(" "));
}

/**
 * Return the cells whose marks Fill in would change, with those marks, and the names of those that have no candidate.
 *
 * @param {Position} position
 */
export function planFill(position) {
  const ruledOut = listRuledOut(position);
  /** @type {Record<string, Content>} */
  const cells = {};
  /** @type {string[]} */
  const stuck = [];
  position.cells.forEach(({ digit, notes }, cell) => {
    if (digit) return;
    const name = position.figure.name(cell);
    const wanted = leaveOut(listCandidates(position, cell), name, [...ruledOut, ...listStruck(position, cell)]);
    if (!wanted) stuck.push(name);
    else if (wanted !== notes) cells[name] = { digit: 0, notes: wanted };
  });
  return { cells, stuck };
}

/** @param {string[]} names The cells that have no candidate. */
function describeStuck([first, ...others]) {
  if (!first) return "";
  const names = others.length ? `${first} and ${countNoun(others.length, "other cell")}` : first;
  return `No candidate is left for ${names}, so there is a slip somewhere.`;
}

/**
 * Take candidates out of the pencil marks. A cell that would have no mark to show for it gets the other digits that no
 * peer holds, as the step draws them. Its cage's sum is left for a later step, whose digit it could give away.
 *
 * @param {Session} session
 * @param {Candidate[]} removals
 */
export function ruleOut(session, removals) {
  const cells = rewriteMarks(session, removals, (name, notes, cell) => {
    return leaveOut(notes, name, removals) || leaveOut(writeMarks(listUnheld(session, cell)), name, removals);
  });
  session.perform({ kind: "move", cells, ruledOut: removals }, `Removed ${countNoun(removals.length, "candidate")}.`);
}

/** @param {Session} session @param {Candidate[]} removals */
export function putBack(session, removals) {
  const cells = rewriteMarks(session, removals, (name, notes) => {
    return writeMarks([...readMarks(notes), ...listDigitsIn(name, removals)]);
  });
  session.perform({ kind: "move", cells }, `Put back ${countNoun(removals.length, "candidate")}.`);
}

/**
 * Return the removals that the player has applied, and that their pencil marks still show.
 *
 * @param {Position} position
 */
export function listRuledOut({ work, cells, figure }) {
  const applied = work.acts.slice(0, work.done).flatMap((act) => (act.kind === "move" && act.ruledOut) || []);
  return applied.filter(({ cell, digit }) => {
    const { notes } = cells[figure.find(cell)];
    return notes && !readMarks(notes).includes(digit);
  });
}

/**
 * Return the cells that change when a digit is put in one, or when a digit of 0 empties it. The digit is rubbed out of
 * its peers' marks. What the cell's last digit kept out comes back, and so do the cell's own marks if it is emptied.
 *
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Record<string, Content>}
 */
export function planDigit(position, cell, digit) {
  const cells = { [position.figure.name(cell)]: { digit, notes: digit ? "" : recallMarks(position, cell) } };
  return { ...cells, ...reviseMarks(position, { kind: "move", cells }) };
}

/**
 * Return the other cells whose pencil marks follow from an act, with those marks. What a digit or a rule kept out comes
 * back when it goes, and a new digit is rubbed out of its peers. Only a move rubs out a mark that is on the paper.
 *
 * @param {Position} before The position before the act.
 * @param {Act} act
 */
export function reviseMarks(before, act) {
  /** @type {Record<string, Content>} */
  const revised = {};
  if (act.kind !== "move" && !before.work.acts.some((each) => each.kind === "move")) return revised;
  const later = { ...before.work };
  addAct(later, act);
  const moves = listMoves(later);
  const after = readPosition(later, moves);
  const { figure, layout } = after;
  const changed = listChanged(before, after);
  const returning = [...listRubbedOut(before, after, moves), ...listKeptFromFill(before, after)];
  for (const cell of figure.cells.filter((each) => !before.cells[each].digit && !after.cells[each].digit)) {
    const [name, { notes }] = [figure.name(cell), after.cells[cell]];
    const regained = listDigitsIn(name, returning);
    if (act.kind !== "move" && !regained.length && !(name in moves)) continue;
    const written = changed.filter((each) => layout.peers[cell].includes(each)).map((each) => after.cells[each].digit);
    const marks = writeMarks(new Set([...readMarks(notes), ...regained].filter((mark) => !written.includes(mark))));
    if (marks !== notes && !isEmptying(act, name, figure)) revised[name] = { digit: 0, notes: marks };
  }
  return revised;
}

/** @param {Work} work @param {Record<string, Played>} [moves] @returns {Position} */
export function readPosition(work, moves) {
  const figure = getFigure(work.record);
  return { work, figure, cells: readCells(work, moves), layout: getLayout(getShape(work), figure) };
}

/** @param {Position} before @param {Position} after */
function listChanged(before, after) {
  return before.figure.cells.filter((cell) => before.cells[cell].digit !== after.cells[cell].digit);
}

/**
 * Return the marks that digits have rubbed out, and that a peer holds in one position but none does in a later one.
 *
 * @param {Position} before
 * @param {Position} after
 * @param {Record<string, Played>} moves The moves of the later position.
 * @returns {Candidate[]}
 */
function listRubbedOut(before, after, moves) {
  return Object.entries(moves).flatMap(([name, { rubbedOut }]) => {
    if (!rubbedOut) return [];
    const [wasUnheld, isUnheld] = [before, after].map((position) => listUnheld(position, after.figure.find(name)));
    const freed = readMarks(rubbedOut).filter((mark) => isUnheld.includes(mark) && !wasUnheld.includes(mark));
    return freed.map((digit) => ({ cell: name, digit }));
  });
}

/**
 * Return the candidates that were barred before and are not after, in the cells that Fill in has marked. A new digit
 * plays no part in a cage's sum here, just as it rubs out no mark but its own.
 *
 * @param {Position} before
 * @param {Position} after
 * @returns {Candidate[]}
 */
function listKeptFromFill(before, after) {
  const { work, figure } = before;
  const acts = work.acts.slice(0, work.done);
  const filled = acts.findLastIndex((act) => act.kind === "move" && act.isFill);
  if (filled < 0) return [];
  const changed = listChanged(before, after);
  const cells = after.cells.map((content, cell) => (changed.includes(cell) ? { ...content, digit: 0 } : content));
  const emptied = { cells, layout: after.layout };
  const [since, atFill, ruledOut] = [acts.slice(filled), readCells({ ...work, done: filled }), listRuledOut(before)];
  const written = since.flatMap((act) => (act.kind === "join" ? listWritten(act.record) : []));
  return figure.cells.flatMap((cell) => {
    const [name, { digit, notes }] = [figure.name(cell), before.cells[cell]];
    // Fill in passes over a cell that holds a digit, and a digit on a later photo takes the place of its marks.
    const isUnmarked = !notes && (atFill[cell].digit || written.includes(name));
    if (digit || isUnmarked) return [];
    const allowed = readMarks(listCandidates(before, cell));
    const freed = readMarks(listCandidates(emptied, cell)).filter((mark) => !allowed.includes(mark));
    if (!freed.length || since.some((act) => isEmptying(act, name, figure))) return [];
    const marks = leaveOut(writeMarks(freed), name, [...ruledOut, ...listStruck(before, cell)]);
    return readMarks(marks).map((mark) => ({ cell: name, digit: mark }));
  });
}

/**
 * Return the pencil marks that a cell had before digits were played in it, except for those that a peer now holds.
 * What was kept out of them then, and is no longer, comes back too.
 *
 * @param {Position} position
 * @param {number} cell
 */
function recallMarks(position, cell) {
  const { work, figure } = position;
  const [name, acts] = [figure.name(cell), work.acts.slice(0, work.done)];
  const lastBlank = acts.findLastIndex((act) => act.cells?.[name]?.digit === 0 || isEmptying(act, name, figure));
  const played = acts.findIndex((act, index) => index > lastBlank && act.cells?.[name]?.digit);
  if (!position.cells[cell].digit || played < 0) return "";
  const unheld = listUnheld(position, cell);
  const before = readPosition({ ...work, done: played });
  const regained = listDigitsIn(name, listKeptFromFill(before, position));
  const marks = [...readMarks(listMoves(work)[name]?.rubbedOut ?? ""), ...regained];
  return writeMarks(new Set(marks.filter((mark) => unheld.includes(mark))));
}

/**
 * Return the marks that the player has taken out of a cell since it was filled in. Before that its marks may be only a
 * digit's two places in a box, and one that is missing says nothing. A cell that is emptied begins anew.
 *
 * @param {Position} position
 * @param {number} cell
 */
function listStruck({ work, cells, figure }, cell) {
  const [name, marks] = [figure.name(cell), readMarks(cells[cell].notes)];
  const moves = work.acts.slice(0, work.done).filter((act) => act.kind === "move");
  const emptied = moves.findLastIndex((act) => isEmptying(act, name, figure));
  const filled = moves.findIndex((act, index) => act.isFill && index > emptied);
  const toggled = filled < 0 ? [] : moves.slice(filled).flatMap((act) => act.toggled ?? []);
  return toggled.filter((each) => each.cell === name && !marks.includes(each.digit));
}

/**
 * Tell whether an act makes a cell begin anew: it erases the cell, or says what the paper has there. A digit that rubs
 * out the cell's last mark does not.
 *
 * @param {Act} act
 * @param {string} name
 * @param {Figure} figure
 */
function isEmptying(act, name, figure) {
  return isErasing(act, name) || listReplaced(act, figure).includes(name);
}

/**
 * Return the marks of an empty cell: the digits that no peer holds, and that the sum of its cage allows.
 *
 * @param {{cells: Cell[], layout: Layout}} board
 * @param {number} cell
 */
function listCandidates({ cells, layout }, cell) {
  const unheld = listUnheld({ cells, layout }, cell);
  const cage = layout.cages.find((each) => each.cells.includes(cell));
  if (!cage) return writeMarks(unheld);
  const held = cage.cells.map((each) => cells[each].digit);
  return writeMarks(listCageDigits(cage.sum, held, layout.figure.digits).filter((digit) => unheld.includes(digit)));
}

/**
 * Return the digits that none of a cell's peers holds.
 *
 * @param {{cells: Cell[], layout: Layout}} board
 * @param {number} cell
 */
function listUnheld({ cells, layout }, cell) {
  const held = layout.peers[cell].map((peer) => cells[peer].digit);
  return layout.figure.digits.filter((digit) => !held.includes(digit));
}

/** @param {string} marks @param {string} name @param {Candidate[]} removals */
function leaveOut(marks, name, removals) {
  const removed = listDigitsIn(name, removals);
  return writeMarks(readMarks(marks).filter((mark) => !removed.includes(mark)));
}

/** @param {string} name @param {Candidate[]} candidates */
function listDigitsIn(name, candidates) {
  return candidates.filter((each) => each.cell === name).map((each) => each.digit);
}

/**
 * Return new marks for those of the candidates' cells that are still empty.
 *
 * @param {Session} session
 * @param {Candidate[]} candidates
 * @param {(name: string, notes: string, cell: number) => string} rewrite
 */
function rewriteMarks(session, candidates, rewrite) {
  /** @type {Record<string, Content>} */
  const cells = {};
  for (const { cell: name } of candidates) {
    const cell = session.figure.find(name);
    if (!session.cells[cell].digit) cells[name] = { digit: 0, notes: rewrite(name, session.cells[cell].notes, cell) };
  }
  return cells;
}
