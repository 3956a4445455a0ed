// The dialog that corrects a cell's cage sum, and the walls of its cage and its region.

import { answerDoubt } from "./commands.js";
import { spellSum, spellWall } from "./corrections.js";
import { drawCrop } from "./crop.js";
import { byId, find, html, showDialog, update } from "./dom.js";
import { getOrigin, getShape } from "./work.js";

/** @import {Session} from "./session.js" */

/** @typedef {{group: "cage" | "region", side: string, neighbour: number, isWall: boolean}} Edge */

/**
 * Tell whether a cell has a sum, or walls, that could have been misread.
 *
 * @param {Session} session
 */
export function hasWalls(session) {
  // A jigsaw that a wrong wall has spoiled can still be mended.
  const isJigsaw = session.reply?.record.regions ?? getOrigin(session.work).record.regions;
  return Boolean(session.layout.cages.length || (session.evidence && isJigsaw));
}

/**
 * Return each side of a cell that has a neighbour, once for cages and once for regions.
 *
 * @param {Session} session
 * @param {number} cell
 * @returns {Edge[]}
 */
function listEdges(session, cell) {
  const { figure } = session;
  const { cages, boxOf } = session.layout;
  const [row, column] = figure.places[cell];
  const sides = [
    { side: "Above", neighbour: figure.cellAt(row - 1, column) },
    { side: "Left", neighbour: figure.cellAt(row, column - 1) },
    { side: "Right", neighbour: figure.cellAt(row, column + 1) },
    { side: "Below", neighbour: figure.cellAt(row + 1, column) },
  ].filter((each) => each.neighbour >= 0);
  const cage = cages.find((each) => each.cells.includes(cell));
  /** @type {Edge[]} */
  const edges = [];
  for (const { side, neighbour } of sides) {
    if (cages.length) edges.push({ group: "cage", side, neighbour, isWall: !cage?.cells.includes(neighbour) });
    if (getShape(session.work).regions || !cages.length) {
      edges.push({ group: "region", side, neighbour, isWall: boxOf[cell] !== boxOf[neighbour] });
    }
  }
  return edges;
}

/**
 * Return a crop that shows where a cell's walls were read.
 *
 * @param {Session} session
 * @param {number} cell
 */
export function drawWalls(session, cell) {
  return drawCrop(
    session,
    cell,
    listEdges(session, cell)
      .filter((edge) => edge.isWall)
      .map((edge) => edge.neighbour),
  );
}

/** @param {Session} session @param {number} cell */
export function showWalls(session, cell) {
  const name = session.name(cell);
  const cage = session.layout.cages.find((each) => each.cells.includes(cell));
  const sum = find("sum", HTMLInputElement);
  // Other walls can be found only in a photo's evidence.
  const edges = session.evidence ? listEdges(session, cell) : [];
  const boxes = edges.map((edge) => html("input", { type: "checkbox", checked: edge.isWall }));
  const groups = ["cage", "region"].map((group) => {
    const labels = edges.map((edge, index) => edge.group === group && html("label", {}, boxes[index], edge.side));
    return labels.some(Boolean) && html("fieldset", {}, html("legend", {}, `Walls of the ${group}`), ...labels);
  });
  update(byId("walls-crop"), [drawWalls(session, cell)]);
  byId("walls-sides").replaceChildren(...groups.filter((group) => group !== false));
  // In a photo, a cell whose sum could not be read is in no cage yet.
  const hasSum = Boolean(cage) || session.doubt?.reason === "sum" || edges.some((edge) => edge.group === "cage");
  byId("walls-title").textContent = hasSum ? `The cage of ${name}` : `The walls of ${name}`;
  byId("sum-field").hidden = sum.disabled = !hasSum;
  sum.value = String(cage?.sum ?? "");

  find("walls-form", HTMLFormElement).onsubmit = () => {
    // What a doubt asked about is vouched for even where it is left as it was.
    const reason = session.doubt?.reason;
    const set = edges.flatMap(({ group, neighbour, isWall }, index) => {
      const { checked } = boxes[index];
      const spelling = spellWall(name, session.name(neighbour), checked, group);
      return checked !== isWall || reason === "wall" ? [spelling] : [];
    });
    const total = sum.valueAsNumber;
    if (total && (total !== cage?.sum || reason === "sum")) set.push(spellSum(name, total));
    if (!set.length) return;
    if (reason) answerDoubt(session, { label: "corrected", set });
    else session.perform({ kind: "correction", set }, `${name}: corrected.`);
  };
  showDialog("walls");
}
