// Zooms and pans the board: by pinching and dragging, by the wheel, or by a button.

import { byId } from "./dom.js";
import { getFigure } from "./figure.js";

/** @import {Figure} from "./figure.js" */

const BUTTON_SCALE = 2.25;
/** The closest view is enlarged so many times, or shows so many cells across if that is closer. */
const MAX_SCALE = 4;
const FEWEST_CELLS = 4;
/** Cells of fewer pixels than these are too small to tap with any certainty, and to read a hint's candidates in. */
const MIN_TO_TAP = 20;
const MIN_TO_READ = 28;
/** A finger that moves fewer pixels than this is tapping. */
const TAP_SLOP = 10;

let figure = getFigure({ size: 9 });
/** The part of the figure that is in view: a square of `span` cells, whose corner is `left` and `top` cells in. */
const view = { span: figure.side, left: 0, top: 0 };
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
      if (event.detail && isZoomed() && travelled > TAP_SLOP) event.stopPropagation();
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
 * Show the whole of a figure that has just been opened.
 *
 * @param {Figure} opened
 */
export function startZoom(opened) {
  figure = opened;
  byId("board").style.setProperty("--columns", String(figure.width));
  byId("board").style.setProperty("--rows", String(figure.height));
  showWhole();
}

/**
 * Zoom in on a cell, or else out again.
 *
 * @param {number | null} cell
 */
export function toggleZoom(cell) {
  if (isZoomed()) showWhole();
  else zoomInOn(cell === null ? [Math.floor(figure.height / 2), Math.floor(figure.width / 2)] : figure.places[cell]);
}

/**
 * Where the cells are too small to play in, the whole figure serves as a map, and a tap goes to that part of it.
 *
 * @param {number} cell
 */
export function zoomInOnTap(cell) {
  if (!isZoomed() && measureCellOfWhole() < MIN_TO_TAP) zoomInOn(figure.places[cell]);
}

export function isZoomed() {
  return view.span < figure.side;
}

/**
 * Show all of some points, counted in cells. A large figure on a small screen is shown no wider than that takes.
 *
 * @param {number[][]} points
 * @param {boolean} hasSmallPrint
 */
export function showPoints(points, hasSmallPrint) {
  if (figure.side <= 9 || measureCellOfWhole() >= MIN_TO_READ) return showWhole();
  if (!hasSmallPrint && !isZoomed() && measureCellOfWhole() >= MIN_TO_TAP) return;
  if (!points.length) return;
  const [columns, rows] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [columns, rows].map((values) => Math.floor(Math.min(...values)));
  const [right, bottom] = [columns, rows].map((values) => Math.ceil(Math.max(...values)));
  const { size, origins } = figure;
  const origin = origins.find(([y, x]) => x <= left && right <= x + size && y <= top && bottom <= y + size);
  if (origin && origins.length > 1) return setView(size, origin[1], origin[0]);
  const span = Math.max(right - left, bottom - top, size / 2);
  setView(span, Math.round((left + right - span) / 2), Math.round((top + bottom - span) / 2));
}

/**
 * Pan no further than is needed to show a whole cell.
 *
 * @param {number} cell
 */
export function reveal(cell) {
  const [[row, column], slack] = [figure.places[cell], view.span - 1];
  setView(view.span, clamp(view.left, column - slack, column), clamp(view.top, row - slack, row));
}

function showWhole() {
  setView(figure.side, 0, 0);
}

/**
 * Of several grids, show the one whose middle is nearest to a place. Of a single grid, show the place's surroundings.
 *
 * @param {number[]} place
 */
function zoomInOn([row, column]) {
  const { size, origins } = figure;
  if (origins.length === 1) {
    // Half a cell at the edge would show half of a two-figure number, which reads as another.
    if (size > 9) return setView(size / 2, Math.round(column - size / 4), Math.round(row - size / 4));
    const span = size / BUTTON_SCALE;
    return setView(span, column + 0.5 - span / 2, row + 0.5 - span / 2);
  }
  /** @param {number[]} origin */
  const measureDistance = ([top, left]) =>
    Math.max(Math.abs(top + size / 2 - row - 0.5), Math.abs(left + size / 2 - column - 0.5));
  const [[top, left]] = [...origins].sort((first, second) => measureDistance(first) - measureDistance(second));
  setView(size, left, top);
}

/** Return the pixels that a cell has while the whole figure is in view. */
function measureCellOfWhole() {
  return byId("viewport").clientWidth / figure.side;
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
  const span = clamp(view.span / factor, Math.min(figure.side / MAX_SCALE, FEWEST_CELLS), figure.side);
  const left = view.left + ((from.x - box.left) * view.span - (to.x - box.left) * span) / box.width;
  const top = view.top + ((from.y - box.top) * view.span - (to.y - box.top) * span) / box.height;
  setView(span, left, top);
}

/** @param {number} span @param {number} left @param {number} top */
function setView(span, left, top) {
  /** A figure that is narrower than the view stands in its middle. @param {number} start @param {number} length */
  const keepWithin = (start, length) => (length < span ? (length - span) / 2 : clamp(start, 0, length - span));
  Object.assign(view, { span, left: keepWithin(left, figure.width), top: keepWithin(top, figure.height) });
  for (const [name, value] of Object.entries(view)) byId("board").style.setProperty(`--${name}`, String(value));
  byId("zoom").setAttribute("aria-pressed", String(isZoomed()));
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
