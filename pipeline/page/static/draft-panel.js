// The panel while cages or regions are being drawn.

import { button, byId, closeDialogs, html, showDialog } from "./dom.js";
import { GUIDANCE, discardDraft, dropPick, finishDraft, listUnevenRegions, setGroup } from "./draft.js";
import { isInPieces, nameCage } from "./layout.js";
import { countNoun } from "./speech.js";

/** @import {Panel} from "./panel.js" */
/** @import {Session} from "./session.js" */
/** @import {Draft, Shape} from "./types.js" */

/** @param {Session} session @param {Draft} draft @returns {Panel} */
export function describeDraft(session, draft) {
  const { cells, sum } = session.pick;
  const shape = draft.shapes[draft.done];
  const isCage = draft.group === "cage";
  let headline = GUIDANCE[draft.group];
  if (cells.size) headline = `${countNoun(cells.size, "cell")}. ${isCage ? "Type the sum." : "Press the number."}`;
  if (sum) headline = `A cage of ${sum}. Pick the cells of the next.`;
  const standing = isCage ? describeCages(session) : describeRegions(shape, session.figure.size);
  const broken = isCage ? findBrokenCage(session) : findBrokenRegion(session);
  const other = isCage ? "region" : "cage";
  const hasBoth = shape.rules.includes("jigsaw") && shape.rules.includes("killer");
  return {
    tone: "fixing",
    words: [
      html("h2", {}, headline),
      html("p", {}, broken ? `The cells of ${broken} do not all touch. ${standing}` : standing),
    ],
    actions: [
      button("Cancel", () => confirmDiscarding(session, draft)),
      button("Unpick", () => dropPick(session), { "aria-disabled": String(!cells.size) }),
      hasBoth && button(isCage ? "Regions" : "Cages", () => setGroup(session, draft, other)),
      button("Done", () => finishDraft(session, draft), { class: "primary" }),
    ],
  };
}

/** @param {Session} session */
function describeCages({ layout: { cages }, figure }) {
  if (!cages.length) return "Tap the cells or drag over them. By keyboard, use Space, or Shift with an arrow.";
  const left = figure.cells.length - cages.flatMap((cage) => cage.cells).length;
  const total = cages.reduce((sum, cage) => sum + cage.sum, 0);
  const wanted = (figure.cells.length * (figure.size + 1)) / 2;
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

/** @param {Session} session */
function findBrokenCage({ layout: { cages }, figure }) {
  const cage = cages.find(({ cells }) => isInPieces(cells, figure));
  return cage ? nameCage(cage, figure) : null;
}

/**
 * Return the name of a region that has all its cells, and is in pieces. One with fewer may yet be joined up.
 *
 * @param {Session} session
 */
function findBrokenRegion({ layout: { boxOf }, figure }) {
  const number = figure.digits.find((each) => {
    const cells = figure.cells.filter((cell) => boxOf[cell] === each - 1);
    return cells.length === figure.size && isInPieces(cells, figure);
  });
  return number ? `region ${number}` : null;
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
