// Draws a puzzle's cages and regions: pick some cells, and type their sum or their region's number. The draft is
// stored with the work and has its own Undo. Only when it is finished does it become an act, and reach Python.

import { announce } from "./dom.js";
import { NO_REGION, REGION_LETTERS } from "./layout.js";
import { LOOK } from "./session.js";
import { countNoun } from "./speech.js";

/** @import {Session} from "./session.js" */
/** @import {Draft, Shape} from "./types.js" */

const MAX_SUM = 45;
export const GUIDANCE = {
  cage: "Pick the cells of a cage, and type its sum.",
  region: "Pick the cells of a region, and press a number for it.",
};

/** @param {Session} session @param {Shape} shape @param {Draft["group"]} group */
export function startDraft(session, shape, group) {
  if (!session.isTyping) session.setMode("play");
  session.work.draft = { group, shapes: [shape], done: 0 };
  session.ask(LOOK);
  setGroup(session, session.work.draft, group);
}

/** @param {Session} session @param {Draft} draft @param {Draft["group"]} group */
export function setGroup(session, draft, group) {
  draft.group = group;
  dropPick(session);
  session.save();
  announce(GUIDANCE[group]);
}

/** @param {Session} session */
export function dropPick(session) {
  session.pick = { cells: new Set(), sum: "" };
  session.notice = "";
  session.render();
}

/**
 * Pick a cell, or let go of one that is picked. To begin with a cell that is in a cage picks that whole cage.
 *
 * @param {Session} session
 * @param {Draft} draft
 * @param {number} cell
 */
export function togglePick(session, draft, cell) {
  if (session.pick.sum) dropPick(session);
  const { cells } = session.pick;
  const cage = draft.group === "cage" && session.layout.cages.find((each) => each.cells.includes(cell));
  if (cells.has(cell)) cells.delete(cell);
  else for (const each of cage && !cells.size ? cage.cells : [cell]) cells.add(each);
  showPick(session, cell);
}

/**
 * Add the cells that a finger or the cursor has passed over. The cursor goes to the last.
 *
 * @param {Session} session
 * @param {number[]} cells
 */
export function extendPick(session, cells) {
  if (session.pick.sum) dropPick(session);
  for (const cell of cells) session.pick.cells.add(cell);
  showPick(session, cells[cells.length - 1]);
}

/**
 * Act on a digit key: a figure of the picked cells' sum, or the number of their region.
 *
 * @param {Session} session
 * @param {Draft} draft
 * @param {number} digit
 */
export function typeInDraft(session, draft, digit) {
  const { cells, sum } = session.pick;
  if (!cells.size) return session.remark("Pick some cells first.");
  if (draft.group === "region") {
    if (digit >= 1 && digit <= session.figure.size)
      setRegion(session, draft, REGION_LETTERS[digit - 1], `Region ${digit}.`);
    return;
  }
  if (cells.size > session.figure.size) return session.remark(`A cage has at most ${session.figure.size} cells.`);
  // A figure that cannot go on with the sum begins it again.
  const total = Number(sum + digit) <= MAX_SUM ? Number(sum + digit) : digit;
  if (!total) return;
  // The figures of one sum are one step for Undo.
  if (sum) draft.done--;
  const shape = draft.shapes[draft.done];
  const names = [...cells].sort((first, second) => first - second).map((cell) => session.name(cell));
  session.pick.sum = String(total);
  const cages = [...leaveOutOfCages(shape, names), { sum: total, cells: names }];
  addShape(session, draft, { ...shape, cages }, `A cage of ${total}.`);
}

/**
 * Take the picked cells out of their cages or their regions.
 *
 * @param {Session} session
 * @param {Draft} draft
 */
export function eraseInDraft(session, draft) {
  const names = [...session.pick.cells].map((cell) => session.name(cell));
  if (!names.length) return session.remark("Pick some cells first.");
  if (draft.group === "region") return setRegion(session, draft, NO_REGION, "In no region.");
  const shape = draft.shapes[draft.done];
  dropPick(session);
  addShape(session, draft, { ...shape, cages: leaveOutOfCages(shape, names) }, "In no cage.");
}

/** @param {Session} session @param {Draft} draft @param {-1 | 1} direction */
export function undoOrRedoInDraft(session, draft, direction) {
  if (!draft.shapes[draft.done + direction]) return;
  draft.done += direction;
  announce(direction < 0 ? "Undid the last stroke." : "Redid the last stroke.");
  session.save();
  dropPick(session);
}

/**
 * Make the draft the puzzle's layout, as one act.
 *
 * @param {Session} session
 * @param {Draft} draft
 */
export function finishDraft(session, draft) {
  const shape = draft.shapes[draft.done];
  if (listUnevenRegions(shape, session.figure.size).length) {
    setGroup(session, draft, "region");
    return session.remark(`Every region needs ${session.figure.size} cells first.`);
  }
  if (draft.group === "region" && shape.rules.includes("killer") && !shape.cages?.length) {
    return setGroup(session, draft, "cage");
  }
  const rules = shape.rules.filter((rule) => rule !== "killer" || shape.cages?.length);
  delete session.work.draft;
  if (session.isTyping && !session.cells.some((cell) => cell.digit)) session.moveCursor(0);
  dropPick(session);
  const words = `Rules: ${rules.join(", ") || "classic"}.`;
  session.perform({ kind: "correction", set: [], rules, drawn: { ...shape, rules } }, words);
}

/** @param {Session} session */
export function discardDraft(session) {
  delete session.work.draft;
  announce("The rules stay as they were.");
  session.save();
  dropPick(session);
}

/**
 * Return the number and the count of cells of each region that has too few or too many.
 *
 * @param {Shape} shape
 * @param {number} size
 */
export function listUnevenRegions({ regions }, size) {
  if (!regions) return [];
  const counts = [...REGION_LETTERS.slice(0, size)].map((letter) => regions.split(letter).length - 1);
  return counts.map((count, index) => ({ number: index + 1, count })).filter(({ count }) => count !== size);
}

/** @param {Session} session @param {Draft} draft @param {string} letter @param {string} words */
function setRegion(session, draft, letter, words) {
  const shape = draft.shapes[draft.done];
  let regions = [...(shape.regions ?? "")].map((old, cell) => (session.pick.cells.has(cell) ? letter : old)).join("");
  // The last region is whatever the others leave.
  const uneven = listUnevenRegions({ ...shape, regions }, session.figure.size);
  if (letter !== NO_REGION && uneven.length === 1 && !uneven[0].count) {
    regions = regions.replaceAll(NO_REGION, REGION_LETTERS[uneven[0].number - 1]);
  }
  dropPick(session);
  addShape(session, draft, { ...shape, regions }, words);
}

/** @param {Shape} shape @param {string[]} names */
function leaveOutOfCages({ cages = [] }, names) {
  const smaller = cages.map(({ sum, cells }) => ({ sum, cells: cells.filter((name) => !names.includes(name)) }));
  return smaller.filter((cage) => cage.cells.length);
}

/** @param {Session} session @param {Draft} draft @param {Shape} shape @param {string} words */
function addShape(session, draft, shape, words) {
  draft.shapes = [...draft.shapes.slice(0, ++draft.done), shape];
  session.notice = "";
  announce(words);
  session.save();
  session.render();
}

/** @param {Session} session @param {number} cell */
function showPick(session, cell) {
  session.moveCursor(cell);
  session.notice = "";
  announce(`${countNoun(session.pick.cells.size, "cell")} picked.`);
  session.render();
}
