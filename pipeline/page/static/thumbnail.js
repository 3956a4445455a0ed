// A small picture of a puzzle, to know it by in a list.

import { html, svg } from "./dom.js";
import { CELL, locate } from "./painter.js";
import { showPhoto } from "./photos.js";

const PHOTO_WIDTH = 400;
const DIGIT_HEIGHT = 80;
/** The middle of a digit's baseline, from its cell's top left corner. */
const DIGIT_PLACE = [50, 78];

/** @param {string} address */
export function drawPhotoThumbnail(address) {
  const canvas = html("canvas", { class: "thumbnail", width: PHOTO_WIDTH, height: PHOTO_WIDTH, "aria-hidden": "true" });
  // A photo that cannot be decoded leaves its tile blank, and the tile still has its name.
  showPhoto(canvas, address, PHOTO_WIDTH).catch(() => {});
  return canvas;
}

/** @param {{size: number, givens: string, entries: string, box: number[] | null}} record */
export function drawThumbnail({ size, givens, entries, box }) {
  const side = size * CELL;
  const [height, width] = box ?? [size, size];
  /** @param {number} down @param {number} across */
  const rule = (down, across) => {
    let path = "";
    for (let line = down; line < size; line += down) path += `M0 ${line * CELL}h${side}`;
    for (let line = across; line < size; line += across) path += `M${line * CELL} 0v${side}`;
    return path;
  };
  const written = [...entries].map((entry, cell) => (Number(givens[cell]) ? "." : entry));
  const digits = [writeDigits([...givens], size, "given"), writeDigits(written, size, "entry")];
  const lines = [
    svg("path", { d: rule(1, 1), class: "thin" }),
    svg("path", { d: rule(height, width), class: "thick" }),
  ];
  return svg("svg", { class: "thumbnail", viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" }, ...lines, ...digits);
}

/**
 * Return one text with each digit placed in its cell. An element for each would cost a megabyte for every thumbnail.
 *
 * @param {string[]} cells
 * @param {number} size
 * @param {string} kind
 */
function writeDigits(cells, size, kind) {
  const filled = [...cells.keys()].filter((cell) => Number(cells[cell]));
  const corners = filled.map((cell) => locate(cell, size));
  const [x, y] = DIGIT_PLACE.map((offset, axis) => corners.map((corner) => corner[axis] + offset).join(" "));
  const style = { class: kind, "font-size": DIGIT_HEIGHT, "text-anchor": "middle" };
  return filled.length > 0 && svg("text", { x, y, ...style }, filled.map((cell) => cells[cell]).join(""));
}
