// A small picture of a puzzle, to know it by in a list.

import { html, svg } from "./dom.js";
import { CELL, locate, paintText } from "./painter.js";
import { showPhoto } from "./photos.js";

const PHOTO_WIDTH = 400;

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
  const digits = [...givens].map((given, cell) => {
    const [[x, y], digit] = [locate(cell, size), Number(given) || Number(entries[cell])];
    return digit > 0 && paintText(digit, [x + 50, y + 50], 80, { class: Number(given) ? "given" : "entry" });
  });
  const lines = [
    svg("path", { d: rule(1, 1), class: "thin" }),
    svg("path", { d: rule(height, width), class: "thick" }),
  ];
  return svg("svg", { class: "thumbnail", viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" }, ...lines, ...digits);
}
