// Changes which variant an open puzzle is. Where that needs cages or regions, it starts a draft of them.

import { startDraft } from "./draft.js";
import { listNumbers } from "./figure.js";
import { NO_REGION } from "./layout.js";
import { RULES, askForRules } from "./rules.js";
import { BOX_SHAPES, WINDOKU_SIZES } from "./shared.js";
import { getOrigin, getShape, listCorrections } from "./work.js";

/** @import {Figure} from "./figure.js" */
/** @import {Session} from "./session.js" */
/** @import {Shape} from "./types.js" */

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
