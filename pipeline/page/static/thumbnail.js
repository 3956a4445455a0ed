// A small picture of a puzzle, to know it by in a list.

import { html, svg } from "./dom.js";
import { getFigure, readDigit } from "./figure.js";
import { CELL, locate } from "./painter.js";
import { showPhoto } from "./photos.js";

/** @import {Figure} from "./figure.js" */
/** @import {PuzzleRecord} from "./types.js" */

const PHOTO_WIDTH = 400;
const DIGIT_HEIGHT = 80;
/** The middle of a digit's baseline, from its cell's top left corner. */
const DIGIT_PLACE = [50, 78];
/** How far apart the figures of a number stand. */
const FIGURE_PITCH = 40;

/** @param {string} address */
export function drawPhotoThumbnail(address) {
  const canvas = html("canvas", { class: "thumbnail", width: PHOTO_WIDTH, height: PHOTO_WIDTH, "aria-hidden": "true" });
  // A photo that cannot be decoded leaves its tile blank, and the tile still has its name.
  showPhoto(canvas, address, PHOTO_WIDTH).catch(() => {});
  return canvas;
}

/** @param {Pick<PuzzleRecord, "size" | "origins" | "symbols" | "givens" | "entries" | "box">} record */
export function drawThumbnail(record) {
  const figure = getFigure(record);
  const { size, origins } = figure;
  const side = size * CELL;
  const [height, width] = record.box ?? [size, size];
  // The tile's own border is that of a single grid.
  const first = origins.length > 1 ? 0 : 1;
  /** @param {number} down @param {number} across */
  const rule = (down, across) => {
    let path = "";
    for (const [top, left] of origins) {
      for (let line = first * down; line <= size - first; line += down) {
        path += `M${left * CELL} ${(top + line) * CELL}h${side}`;
      }
      for (let line = first * across; line <= size - first; line += across) {
        path += `M${(left + line) * CELL} ${top * CELL}v${side}`;
      }
    }
    return path;
  };
  const givens = [...record.givens].map(readDigit);
  const entries = [...record.entries].map((entry, cell) => (givens[cell] ? 0 : readDigit(entry)));
  const digits = [writeDigits(givens, figure, "given"), writeDigits(entries, figure, "entry")];
  const grids = origins.map(([top, left]) => svg("rect", { x: left * CELL, y: top * CELL, width: side, height: side }));
  const lines = [
    ...(origins.length > 1 ? grids : []),
    svg("path", { d: rule(1, 1), class: "thin" }),
    svg("path", { d: rule(height, width), class: "thick" }),
  ];
  const viewBox = `0 0 ${figure.width * CELL} ${figure.height * CELL}`;
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": "true" }, ...lines, ...digits);
}

/**
 * Return one text with each character placed in its cell. An element for each would cost a megabyte a thumbnail.
 *
 * @param {number[]} digits
 * @param {Figure} figure
 * @param {string} kind
 */
function writeDigits(digits, figure, kind) {
  const characters = digits.flatMap((digit, cell) => {
    const [symbol, [left, top]] = [figure.symbol(digit), locate(cell, figure)];
    return [...symbol].map((character, index) => {
      const shift = (index - (symbol.length - 1) / 2) * FIGURE_PITCH;
      return { character, x: left + DIGIT_PLACE[0] + shift, y: top + DIGIT_PLACE[1] };
    });
  });
  const [x, y] = [characters.map((each) => each.x).join(" "), characters.map((each) => each.y).join(" ")];
  const style = { class: kind, "font-size": DIGIT_HEIGHT, "text-anchor": "middle" };
  return characters.length > 0 && svg("text", { x, y, ...style }, characters.map((each) => each.character).join(""));
}
