// The ladder of help: where the obstacle is, its technique, each step in turn, and the digit. Each rung is asked for by
// itself, about the grid as it stood when the hint began. So the player can act on a hint, and it stays the same hint.

import { listRuledOut, putBack, ruleOut } from "./candidates.js";
import { ask, play } from "./commands.js";
import { button, icon } from "./dom.js";
import { readMarks } from "./figure.js";
import { LOOK } from "./session.js";
import { listMoves } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Mark, OpenHint, Screen} from "./types.js" */

/** @typedef {{reveal: string, step?: number}} Rung */

/** @type {Record<string, string>} */
const OFFERS = { where: "Name the technique", technique: "Show how", digits: "Next step", how: "Show the digit" };

/**
 * Go further with each press, and at last put the digit into the grid. After a digit of the player's, begin anew.
 *
 * @param {Session} session
 */
export function pressHint(session) {
  const { hint } = session;
  if (isAwaited(session)) return;
  if (!hint || hasMovedOn(session, hint)) {
    const start = { moves: listMoves(session.work), cells: session.cells };
    ask(session, { ask: "hint", reveal: "where", ruled_out: listRuledOut(session), start });
  } else if (hint.cell && hint.digit) {
    session.moveCursor(session.figure.find(hint.cell));
    play(session, session.figure.find(hint.cell), hint.digit);
  } else {
    climb(session, 1);
  }
}

/**
 * Go to the next rung, or with a `direction` of -1 to the one before.
 *
 * @param {Session} session
 * @param {-1 | 1} direction
 */
export function climb(session, direction) {
  const { hint } = session;
  if (!hint || isAwaited(session) || hasMovedOn(session, hint)) return;
  const rung = listRungs(hint)[findRung(hint) + direction];
  if (rung) session.ask({ ...hint.question, step: undefined, ...rung });
}

/**
 * Apply the removals of the step on show, or put them back.
 *
 * @param {Session} session
 */
export function toggleRemovals(session) {
  if (!listRemovals(session).length) return;
  const pending = listPendingRemovals(session);
  if (pending.length) ruleOut(session, pending);
  else putBack(session, listRemovals(session));
}

/**
 * Return how far the open hint has gone: 1 for where, 2 for the technique, 3 for a step and 4 for the digit.
 *
 * @param {Session} session
 */
export function getHintDepth({ hint }) {
  if (!hint) return 0;
  return hint.digit ? 4 : Math.min(findRung(hint) + 1, 3);
}

/**
 * Return the screen on show. An open hint is brought up to date with what the player has done since it began.
 *
 * @param {Session} session
 * @returns {Screen | undefined}
 */
export function getScreen(session) {
  const { hint, reply, cells } = session;
  if (!hint) return reply?.screen;
  const before = hint.question.start?.cells ?? cells;
  const ruledOut = listRuledOut(session);
  const hasNewDigit = (/** @type {Mark} */ { cell }) => cell !== null && cells[cell].digit !== before[cell].digit;
  const isRubbedOut = (/** @type {Mark} */ { cell, text, role, points }) => {
    if (cell === null || !points.length || role === "gone") return false;
    const digit = session.figure.digitOf(text);
    if (ruledOut.some((each) => each.cell === session.name(cell) && each.digit === digit)) return true;
    return readMarks(before[cell].notes).includes(digit) && !readMarks(cells[cell].notes).includes(digit);
  };
  const standing = hint.screen.marks.filter((mark) => mark.shape === "wash" || !hasNewDigit(mark));
  // The player may have marked a cell since, and those marks would lie under the step's own.
  const written = standing.filter((mark) => mark.cell !== null && mark.text);
  const covers = written.map((mark) => ({ ...mark, shape: "cover", meaning: "" }));
  const clashes = reply?.screen.marks.filter((mark) => mark.meaning === "clash") ?? [];
  return { ...hint.screen, marks: [...covers, ...standing.filter((mark) => !isRubbedOut(mark)), ...clashes] };
}

/** @param {Session} session @param {OpenHint} hint */
export function listHintActions(session, hint) {
  const hasMoved = hasMovedOn(session, hint);
  let offer = hint.digit ? `Enter the ${session.figure.symbol(hint.digit)}` : OFFERS[hint.question.reveal ?? ""];
  if (hasMoved) offer = "Next hint";
  const canGoBack = !hasMoved && findRung(hint) > 0;
  const back = { class: "square", "aria-label": "Back one step", "aria-disabled": String(!canGoBack) };
  const removal = listPendingRemovals(session).length ? "Apply" : "Put back";
  return [
    button(icon("back"), () => climb(session, -1), { ...back, "data-repeats": true }),
    button(offer, () => pressHint(session), { class: "primary" }),
    listRemovals(session).length > 0 && button(removal, () => toggleRemovals(session)),
    button(icon("close"), () => ask(session, LOOK), { class: "square", "aria-label": "Close the hint" }),
  ];
}

/**
 * Every step but the last is told in full. The last is told first without its digit.
 *
 * @param {OpenHint} hint
 * @returns {Rung[]}
 */
function listRungs(hint) {
  const last = hint.step_count ?? 1;
  return [
    { reveal: "where" },
    { reveal: "technique", step: 1 },
    ...Array.from({ length: last - 1 }, (_, index) => ({ reveal: "digits", step: index + 1 })),
    { reveal: "how", step: last },
    { reveal: "digits", step: last },
  ];
}

/** @param {OpenHint} hint */
function findRung(hint) {
  return listRungs(hint).findIndex(
    ({ reveal, step }) => reveal === hint.question.reveal && step === hint.question.step,
  );
}

/**
 * A press while the last one is unanswered must not skip what the player has not yet seen.
 *
 * @param {Session} session
 */
function isAwaited(session) {
  return session.isStale && !session.failure && session.question.ask === "hint";
}

/** @param {Session} session @param {OpenHint} hint */
function hasMovedOn({ cells }, hint) {
  return Boolean(hint.question.start?.cells.some((cell, index) => cell.digit !== cells[index].digit));
}

/**
 * Return what the step on show removes from cells that are still empty.
 *
 * @param {Session} session
 */
function listRemovals({ hint, cells, figure }) {
  return (hint?.removes ?? []).filter((each) => !cells[figure.find(each.cell)].digit);
}

/** @param {Session} session */
function listPendingRemovals(session) {
  const ruledOut = listRuledOut(session);
  return listRemovals(session).filter(({ cell, digit }) => {
    return !ruledOut.some((each) => each.cell === cell && each.digit === digit);
  });
}
