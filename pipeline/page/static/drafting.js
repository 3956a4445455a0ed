// The panel and the gestures while cages and regions are being drawn, and the choice of rules that leads there.

import { button, byId, closeDialogs, html, showDialog } from "./dom.js";
import { GUIDANCE, discardDraft, dropPick, extendPick, finishDraft, listUnevenRegions } from "./draft.js";
import { setGroup, startDraft } from "./draft.js";
import { listNumbers } from "./figure.js";
import { NO_REGION } from "./layout.js";
import { RULES, askForRules } from "./rules.js";
import { BOX_SHAPES, WINDOKU_SIZES } from "./shared.js";
import { countNoun } from "./speech.js";
import { getOrigin, getShape, listCorrections } from "./work.js";
import { isZoomed } from "./zoom.js";

/** @import {Figure} from "./figure.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Session} from "./session.js" */
/** @import {Draft, Shape} from "./types.js" */

/** How near to a cell's centre a drag must pass, as a share of the cell's side. */
const DRAG_REACH = 0.42;

/**
 * Ask which rules the puzzle has. Cages or regions that it lacks, and that its photo did not show, are then drawn.
 *
 * @param {Session} session
 */
export function showRules(session) {
  const { rules } = getShape(session.work);
  const known = [...rules, ...(session.evidence ? getOrigin(session.work).record.rules : [])];
  askForRules(rules, listPossibleRules(session.figure), (chosen) => {
    if (chosen.join() === rules.join()) return;
    const lacking = chosen.filter((rule) => !known.includes(rule));
    if (lacking.includes("jigsaw")) startDraft(session, makeShape(session, chosen), "region");
    else if (lacking.includes("killer")) startDraft(session, makeShape(session, chosen), "cage");
    else session.perform({ kind: "correction", set: [], rules: chosen }, `Rules: ${chosen.join(", ") || "classic"}.`);
  });
}

/** @param {Figure} figure */
export function listPossibleRules({ size, origins, symbols }) {
  const isAlone = origins.length === 1;
  const hasSums = isAlone && size <= 9 && symbols.join() === listNumbers(size).join();
  /** @type {Record<string, boolean>} */
  const isPossible = { diagonal: true, jigsaw: isAlone, killer: hasSums, windoku: WINDOKU_SIZES.includes(size) };
  return RULES.filter((rule) => isPossible[rule]);
}

/** @param {Session} session */
export function canRedraw(session) {
  const { regions, cages } = getShape(session.work);
  return Boolean(regions || cages?.length);
}

/** @param {Session} session */
export function redraw(session) {
  const { rules } = getShape(session.work);
  startDraft(session, makeShape(session, rules), rules.includes("killer") ? "cage" : "region");
}

/** @param {Session} session @param {Draft} draft @returns {Panel} */
export function describeDraft(session, draft) {
  const { cells, sum } = session.pick;
  const shape = draft.shapes[draft.done];
  const isCage = draft.group === "cage";
  let headline = GUIDANCE[draft.group];
  if (cells.size) headline = `${countNoun(cells.size, "cell")}. ${isCage ? "Type the sum." : "Press the number."}`;
  if (sum) headline = `A cage of ${sum}. Pick the cells of the next.`;
  const standing = isCage ? describeCages(session) : describeRegions(shape, session.figure.size);
  const other = isCage ? "region" : "cage";
  const hasBoth = shape.rules.includes("jigsaw") && shape.rules.includes("killer");
  return {
    tone: "fixing",
    words: [html("h2", {}, headline), html("p", {}, standing)],
    actions: [
      button("Cancel", () => confirmDiscarding(session, draft)),
      button("Unpick", () => dropPick(session), { "aria-disabled": String(!cells.size) }),
      hasBoth && button(isCage ? "Regions" : "Cages", () => setGroup(session, draft, other)),
      button("Done", () => finishDraft(session, draft), { class: "primary" }),
    ],
  };
}

/**
 * Let one finger pick cells by passing over them. On a board that is zoomed, it pans instead.
 *
 * @param {() => Session} getSession
 */
export function watchDragging(getSession) {
  /** @type {number | null} */
  let last = null;
  /** @param {PointerEvent} event */
  const findCellUnder = (event) => {
    const element = document.elementFromPoint(event.clientX, event.clientY);
    return element instanceof HTMLElement && element.dataset.cell ? Number(element.dataset.cell) : null;
  };
  byId("grid").addEventListener("pointerdown", (event) => {
    last = getSession().work.draft && event.isPrimary && !isZoomed() ? findCellUnder(event) : null;
  });
  byId("grid").addEventListener("pointermove", (event) => {
    const cell = last !== null && event.buttons ? findCellUnder(event) : null;
    if (last === null || cell === null || cell === last) return;
    // A finger that only grazes a cell, as a tap near a line does, is not meant for it.
    const { x, y, width } = byId(getSession().name(cell)).getBoundingClientRect();
    if (Math.hypot(event.clientX - x - width / 2, event.clientY - y - width / 2) > DRAG_REACH * width) return;
    extendPick(getSession(), [last, cell]);
    last = cell;
  });
  addEventListener("pointerup", () => (last = null));
}

/**
 * Return the shape to begin drawing from. It has the last cages and regions that the puzzle had, if any.
 *
 * @param {Session} session
 * @param {string[]} rules
 * @returns {Shape}
 */
function makeShape({ work, figure }, rules) {
  const past = [getOrigin(work).record, ...listCorrections(work).flatMap((act) => act.drawn ?? act.record ?? [])];
  past.push(getShape(work));
  const box = past.findLast((shape) => shape.box)?.box ?? BOX_SHAPES[figure.size]?.[0];
  const cages = rules.includes("killer") ? (past.findLast((shape) => shape.cages?.length)?.cages ?? []) : [];
  if (box && !rules.includes("jigsaw")) return { rules, box, regions: null, cages };
  const regions = past.findLast((shape) => shape.regions)?.regions ?? NO_REGION.repeat(figure.cells.length);
  return { rules: RULES.filter((rule) => rule === "jigsaw" || rules.includes(rule)), box: null, regions, cages };
}

/** @param {Session} session */
function describeCages({ layout: { cages }, figure }) {
  if (!cages.length) return "Tap the cells or drag over them. By keyboard, use Space, or Shift with an arrow.";
  const left = figure.cells.length - cages.flatMap((cage) => cage.cells).length;
  const [total, wanted] = [
    cages.reduce((sum, cage) => sum + cage.sum, 0),
    (figure.cells.length * (figure.size + 1)) / 2,
  ];
  if (left) return `${countNoun(cages.length, "cage")} so far, and ${countNoun(left, "cell")} outside them.`;
  if (total === wanted) return `Every cell is in a cage, and the sums total ${total}, as they should.`;
  return `The sums total ${total}, but a full grid makes ${wanted}. Pick a cage to type its sum again.`;
}

/** @param {Shape} shape @param {number} size */
function describeRegions(shape, size) {
  const uneven = listUnevenRegions(shape, size);
  if (!uneven.length) return `Every region has its ${size} cells.`;
  const begun = uneven.filter(({ count }) => count).map(({ number, count }) => `region ${number} has ${count}`);
  if (begun.length) return `Each region needs ${size} cells, but ${begun.join(", and ")}.`;
  return `${countNoun(uneven.length, "region")} to go. The next free number is ${uneven[0].number}.`;
}

/** @param {Session} session @param {Draft} draft */
function confirmDiscarding(session, draft) {
  if (!draft.done) return discardDraft(session);
  byId("discard-now").onclick = () => {
    closeDialogs();
    discardDraft(session);
  };
  showDialog("confirm-discard");
}
