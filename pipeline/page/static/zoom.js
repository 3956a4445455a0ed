// Zooms and pans the board: by pinching and dragging, by the wheel, or by a button.

import { byId } from "./dom.js";

const MAX_SCALE = 4;
const BUTTON_SCALE = 2.25;
/** A finger that moves fewer pixels than this is tapping. */
const TAP_SLOP = 10;

/** `left` and `top` are the share of the board that lies out of view on those sides. */
const view = { scale: 1, left: 0, top: 0 };
/** @type {Map<number, {x: number, y: number}>} */
const fingers = new Map();
let travelled = 0;

export function watchGestures() {
  const viewport = byId("viewport");
  viewport.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  addEventListener("pointermove", followFinger);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => fingers.delete(event.pointerId));
  }
  viewport.addEventListener(
    "click",
    (event) => {
      if (event.detail && view.scale > 1 && travelled > TAP_SLOP) event.stopPropagation();
    },
    { capture: true },
  );
  viewport.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const point = { x: event.clientX, y: event.clientY };
      moveView(point, point, Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)));
    },
    { passive: false },
  );
}

/**
 * Zoom in on a cell, or else out again.
 *
 * @param {number | null} cell
 * @param {number} size
 */
export function toggleZoom(cell, size) {
  if (view.scale > 1) return resetZoom();
  const [x, y] = cell === null ? [0.5, 0.5] : [((cell % size) + 0.5) / size, (Math.floor(cell / size) + 0.5) / size];
  setView(BUTTON_SCALE, x - 0.5 / BUTTON_SCALE, y - 0.5 / BUTTON_SCALE);
}

export function isZoomed() {
  return view.scale > 1;
}

export function resetZoom() {
  setView(1, 0, 0);
}

/**
 * Pan no further than is needed to show a whole cell.
 *
 * @param {number} cell
 * @param {number} size
 */
export function reveal(cell, size) {
  const [x, y, slack] = [(cell % size) / size, Math.floor(cell / size) / size, 1 / view.scale - 1 / size];
  setView(view.scale, clamp(view.left, x - slack, x), clamp(view.top, y - slack, y));
}

/** @param {PointerEvent} event */
function followFinger(event) {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  const before = measureFingers();
  travelled += Math.hypot(event.clientX - finger.x, event.clientY - finger.y);
  Object.assign(finger, { x: event.clientX, y: event.clientY });
  const after = measureFingers();
  if (travelled > TAP_SLOP) moveView(before, after, before.spread ? after.spread / before.spread : 1);
}

/** Return the point between the first two fingers, and how far apart they are. */
function measureFingers() {
  const [first, second = first] = fingers.values();
  const spread = Math.hypot(first.x - second.x, first.y - second.y);
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
}

/**
 * Zoom by a factor, so that what was under one point of the window comes to lie under another.
 *
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @param {number} factor
 */
function moveView(from, to, factor) {
  const box = byId("viewport").getBoundingClientRect();
  const scale = clamp(view.scale * factor, 1, MAX_SCALE);
  const left = view.left + ((from.x - box.left) / view.scale - (to.x - box.left) / scale) / box.width;
  const top = view.top + ((from.y - box.top) / view.scale - (to.y - box.top) / scale) / box.height;
  setView(scale, left, top);
}

/** @param {number} scale @param {number} left @param {number} top */
function setView(scale, left, top) {
  Object.assign(view, { scale, left: clamp(left, 0, 1 - 1 / scale), top: clamp(top, 0, 1 - 1 / scale) });
  for (const [name, value] of Object.entries(view)) byId("board").style.setProperty(`--${name}`, String(value));
  byId("zoom").setAttribute("aria-pressed", String(scale > 1));
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
