// Paints marks as SVG. Colours are attributes and not styles, so that a drawing can be saved as it is.

import { svg } from "./dom.js";

/** @import {Attributes} from "./dom.js" */
/** @import {Figure} from "./figure.js" */
/** @import {Mark, Palette, Point} from "./types.js" */

/** The SVG units to a cell. Browsers will not set type that is less than a unit or so high. */
export const CELL = 100;
export const TYPEFACE = "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, system-ui, sans-serif";
/** The width of two figures, as a share of the font's size. */
const LONG_SYMBOL_WIDTH = 0.98;
const ARROW_LENGTH = 17;
const WHITE = "#ffffff";
const INK = "#1e1e1e";

/**
 * Return the top left corner of a cell.
 *
 * @param {number} cell
 * @param {Figure} figure
 * @returns {Point}
 */
export function locate(cell, figure) {
  const [row, column] = figure.places[cell];
  return [column * CELL, row * CELL];
}

/**
 * Return text that is centred on a point.
 *
 * @param {string | number} text
 * @param {Point} point
 * @param {number} height
 * @param {Attributes} style
 */
export function paintText(text, [x, y], height, style) {
  const place = { x, y: y + height * 0.355, "font-size": height, "text-anchor": "middle" };
  return svg("text", { ...place, ...style }, String(text));
}

/**
 * Return a symbol that is centred on a point. Two figures are narrowed, so that they are little wider than one letter.
 *
 * @param {string} symbol
 * @param {Point} point
 * @param {number} height
 * @param {Attributes} style
 */
export function paintSymbol(symbol, point, height, style) {
  const narrowed = symbol.length > 1 && { textLength: height * LONG_SYMBOL_WIDTH, lengthAdjust: "spacingAndGlyphs" };
  return paintText(symbol, point, height, { ...style, ...narrowed });
}

/**
 * Return a square that lies some way inside a cell.
 *
 * @param {Point} corner
 * @param {number} inset
 * @param {Attributes} style
 */
export function paintSquare([x, y], inset, style) {
  return svg("rect", { x: x + inset, y: y + inset, width: CELL - 2 * inset, height: CELL - 2 * inset, ...style });
}

/** @param {Mark} mark @param {Point} corner That of the mark's cell. @param {Palette} palette */
export function paintMark(mark, corner, palette) {
  const colour = palette[mark.role] ?? palette.evidence;
  let shapes;
  if (mark.points.length > 1) shapes = paintLine(mark, colour);
  else if (mark.points.length) shapes = paintSpot(mark, colour, palette);
  else shapes = [paintInCell(mark, corner, colour, palette)];
  return svg("g", { "data-shape": mark.shape, "data-role": mark.role }, ...shapes);
}

/**
 * Return a small picture of a mark, for the key. It stands on clean paper, since a photo's may hide so small a mark.
 *
 * @param {Mark} mark
 * @param {Palette} palette
 */
export function paintSwatch(mark, palette) {
  /** @type {Point[]} */
  const points = mark.points.length ? [[0.5, 0.5]] : [];
  const clean = { ...palette, paper: palette.halo ?? palette.paper };
  const sample = paintMark({ ...mark, points, size: 0.92 }, [0, 0], clean);
  const paper = paintSquare([0, 0], -8, { fill: clean.paper, rx: 20 });
  return svg("svg", { viewBox: `-8 -8 ${CELL + 16} ${CELL + 16}`, "aria-hidden": "true" }, paper, sample);
}

/**
 * Return the style that edges a digit on a photo with clean paper, so that it can be read in a shadow too.
 *
 * @param {Palette} palette
 * @returns {Attributes}
 */
export function getHalo({ halo }) {
  if (!halo) return {};
  return {
    stroke: halo,
    "stroke-width": 9,
    "stroke-opacity": 0.8,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
}

/** @param {Mark} mark @param {Point} corner @param {string} colour @param {Palette} palette */
function paintInCell(mark, corner, colour, palette) {
  const [x, y] = corner;
  const outline = { fill: "none", stroke: colour, "stroke-width": 6 };
  switch (mark.shape) {
    case "digit":
      return paintSymbol(mark.text, [x + 50, y + 50], 64, { fill: colour, "font-weight": 600, ...getHalo(palette) });
    case "wash":
      return paintSquare(corner, 0, { fill: colour, opacity: 0.24 });
    case "ring":
      return svg("circle", { cx: x + 50, cy: y + 50, r: 43, ...outline });
    case "dashed":
      return paintSquare(corner, 7, { ...outline, rx: 8, "stroke-dasharray": "17 10" });
    case "corner":
      return svg("path", { d: `M${x + 4} ${y + 96}h28l-28 -28z`, fill: colour });
    default:
      return paintSquare(corner, 6, { ...outline, rx: 8 });
  }
}

/** @param {Mark} mark @param {string} colour @param {Palette} palette */
function paintSpot(mark, colour, palette) {
  const [x, y] = scale(mark.points[0]);
  const side = mark.size * CELL;
  const [radius, slant] = [side / 2, side * 0.32];
  /** @param {string} fill */
  const write = (fill) =>
    paintSymbol(mark.text, [x, y], side * (mark.text.length > 1 ? 0.7 : 0.8), { fill, "font-weight": 600 });
  /** @param {string} fill */
  const tile = (fill) => svg("rect", { x: x - radius, y: y - radius, width: side, height: side, rx: side / 7, fill });
  const pen = { stroke: colour, "stroke-width": side / 10 };
  const hoop = svg("circle", { cx: x, cy: y, r: radius * 0.92, fill: WHITE, ...pen });
  switch (mark.shape) {
    case "disc":
      return [svg("circle", { cx: x, cy: y, r: radius, fill: colour }), write(chooseTextColour(colour))];
    case "tile":
      return [tile(colour), write(WHITE)];
    case "hoop":
      return [hoop, write(colour)];
    case "struck": {
      const stroke = { x1: x - slant, y1: y + slant, x2: x + slant, y2: y - slant, opacity: 0.55, ...pen };
      return [hoop, svg("line", stroke), write(INK)];
    }
    case "label":
      return [tile(palette.paper), write(colour)];
    default:
      return [write(colour)];
  }
}

/** @param {Mark} mark @param {string} colour */
function paintLine(mark, colour) {
  const points = mark.points.map(scale);
  const style = {
    fill: "none",
    stroke: colour,
    "stroke-width": mark.size * CELL,
    "stroke-linejoin": "round",
    "stroke-linecap": mark.shape.startsWith("dashed") ? "butt" : "round",
    "stroke-dasharray": mark.shape.startsWith("dashed") && "10 8",
    opacity: mark.shape === "band" && 0.3,
  };
  const line = svg("polyline", { points: points.join(" "), ...style });
  if (!mark.shape.endsWith("arrow")) return [line];
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const head = `M3 0l${-ARROW_LENGTH} ${-ARROW_LENGTH / 2}v${ARROW_LENGTH}z`;
  return [line, svg("path", { d: head, fill: colour, transform: `translate(${x} ${y}) rotate(${turn})` })];
}

/**
 * Return white, or black if the colour behind it is a light one.
 *
 * @param {string} colour
 */
function chooseTextColour(colour) {
  return parseInt(colour.slice(3, 5), 16) > 190 ? INK : WHITE;
}

/** @param {Point} point @returns {Point} */
export function scale([x, y]) {
  return [x * CELL, y * CELL];
}
