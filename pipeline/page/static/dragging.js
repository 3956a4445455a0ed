// Picks the cells of a cage or a region as a finger is dragged over them.

import { byId } from "./dom.js";
import { extendPick } from "./draft.js";
import { isZoomed } from "./zoom.js";

/** @import {Session} from "./session.js" */

/** How near to a cell's centre a drag must pass, as a share of the cell's side. */
const DRAG_REACH = 0.42;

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
