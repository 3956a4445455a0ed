// Fills in candidates as pencil marks, and takes out or puts back those that a hint's step removes. The solution plays
// no part in any of this.

import { listCageDigits } from "./cages.js";
import { readMarks, writeMarks } from "./figure.js";
import { countNoun } from "./speech.js";
import { readCells } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Act, Candidate, Cell, Content, Layout} from "./types.js" */

/**
 * Mark each empty cell with its candidates, as one act. What a hint's step or the player has removed stays out.
 * A cell that has no candidate keeps its marks, and is named.
 *
 * @param {Session} session
 */
export function fillCandidates(session) {
  if (session.cells.every((cell) => cell.digit)) return session.remark("There is no empty cell to mark.");
  const ruledOut = listRuledOut(session);
  /** @type {Record<string, Content>} */
  const cells = {};
  /** @type {string[]} */
  const stuck = [];
  session.cells.forEach(({ digit, notes }, cell) => {
    if (digit) return;
    const name = session.name(cell);
    const wanted = leaveOut(listCandidates(session, cell), name, [...ruledOut, ...listStruck(session, cell)]);
    if (!wanted) stuck.push(name);
    else if (wanted !== notes) cells[name] = { digit: 0, notes: wanted };
  });
  const count = Object.keys(cells).length;
  if (!count) return session.remark(describeStuck(stuck) || "The candidates are filled in already.");
  const completed = session.cells.filter(({ notes }, cell) => {
    const marks = readMarks(cells[session.name(cell)]?.notes ?? "");
    return notes && marks.some((mark) => !readMarks(notes).includes(mark));
  }).length;
  session.perform({ kind: "move", cells, isFill: true }, `Filled in the candidates of ${countNoun(count, "cell")}.`);
  const added = completed && `Marks were added to ${countNoun(completed, "cell")} that had some. Undo takes them back.`;
  const remarks = [describeStuck(stuck), added].filter(Boolean);
  if (remarks.length) session.remark(remarks.join(" "));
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
    const returning = removals.filter((each) => each.cell === name).map((each) => each.digit);
    return writeMarks([...readMarks(notes), ...returning]);
  });
  session.perform({ kind: "move", cells }, `Put back ${countNoun(removals.length, "candidate")}.`);
}

/**
 * Return the removals that the player has applied, and that their pencil marks still show.
 *
 * @param {Session} session
 */
export function listRuledOut({ work, cells, figure }) {
  const applied = work.acts.slice(0, work.done).flatMap((act) => (act.kind === "move" && act.ruledOut) || []);
  return applied.filter(({ cell, digit }) => {
    const { notes } = cells[figure.find(cell)];
    return notes && !readMarks(notes).includes(digit);
  });
}

/**
 * Return, by empty peer, the marks that only a cell's digit keeps out. They are those that it rubbed out when it was
 * played, and those that Fill in has left out because of it.
 *
 * @param {Session} session
 * @param {number} cell
 */
export function findBarredMarks(session, cell) {
  const { work, cells, layout, figure } = session;
  const [name, { digit }] = [figure.name(cell), cells[cell]];
  /** @type {Map<number, number[]>} */
  const barred = new Map();
  if (!digit) return barred;
  const acts = work.acts.slice(0, work.done);
  const played = acts.findLastIndex((act) => act.kind === "move" && name in act.cells);
  const filled = acts.findLastIndex((act) => act.kind === "move" && act.isFill);
  const before = played < 0 ? cells : readCells({ ...work, done: played });
  const without = { layout, cells: cells.map((each, index) => (index === cell ? { ...each, digit: 0 } : each)) };
  const ruledOut = listRuledOut(session);
  for (const peer of layout.peers[cell].filter((each) => !cells[each].digit)) {
    const left = readMarks(listCandidates({ layout, cells }, peer));
    const freed = readMarks(listCandidates(without, peer)).filter((mark) => !left.includes(mark));
    const isFreed = (/** @type {number} */ mark) =>
      mark === digit ? listUnheld(without, peer).includes(mark) : freed.includes(mark);
    const marks = readMarks(before[peer].notes).filter(isFreed);
    if (filled > Math.max(played, findLastEmptying(acts, figure.name(peer)))) {
      const removals = [...ruledOut, ...listStruck(session, peer)];
      marks.push(...readMarks(leaveOut(writeMarks(freed), figure.name(peer), removals)));
    }
    barred.set(peer, marks);
  }
  return barred;
}

/**
 * Return the pencil marks that a cell had before digits were played in it, except for those that a peer now holds.
 *
 * @param {Session} session
 * @param {number} cell
 */
export function recallMarks(session, cell) {
  const [{ work }, name] = [session, session.name(cell)];
  const digits = work.acts.slice(0, work.done).map((act) => (act.kind === "move" ? act.cells[name]?.digit : undefined));
  const lastBlank = digits.lastIndexOf(0);
  const played = digits.findIndex((digit, index) => digit && index > lastBlank);
  if (!session.cells[cell].digit || played < 0) return "";
  const unheld = listUnheld(session, cell);
  const { notes } = readCells({ ...work, done: played })[cell];
  return writeMarks(readMarks(notes).filter((mark) => unheld.includes(mark)));
}

/**
 * Return the marks that the player has taken out of a cell since it was filled in. Before that its marks may be only a
 * digit's two places in a box, and one that is missing says nothing. A cell that is emptied begins anew.
 *
 * @param {Session} session
 * @param {number} cell
 */
function listStruck({ work, cells, figure }, cell) {
  const [name, marks] = [figure.name(cell), readMarks(cells[cell].notes)];
  const moves = work.acts.slice(0, work.done).filter((act) => act.kind === "move");
  const emptied = findLastEmptying(moves, name);
  const filled = moves.findIndex((act, index) => act.isFill && index > emptied);
  const toggled = filled < 0 ? [] : moves.slice(filled).flatMap((act) => act.toggled ?? []);
  return toggled.filter((each) => each.cell === name && !marks.includes(each.digit));
}

/**
 * Return the index of the last move that left a cell with no digit and no marks, or -1.
 *
 * @param {Act[]} acts
 * @param {string} name
 */
function findLastEmptying(acts, name) {
  return acts.findLastIndex((act) => act.kind === "move" && act.cells[name]?.digit === 0 && !act.cells[name].notes);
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
  const removed = removals.filter((each) => each.cell === name).map((each) => each.digit);
  return writeMarks(readMarks(marks).filter((mark) => !removed.includes(mark)));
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
