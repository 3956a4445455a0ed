// Works out a grid's lines and groups from the keys of a record. The board needs no reply for that, so it is whole
// while Python cannot be reached, and while its cages and regions are half drawn.

import { findCell, nameCell } from "./work.js";

/** @import {Layout, Point, Shape} from "./types.js" */

/** The letter of each region in a record. While they are being drawn, a cell may be in none. */
export const REGION_LETTERS = "abcdefghi";
export const NO_REGION = ".";
const CAGE_INSET = 0.08;
const WINDOW_CORNERS = [10, 14, 46, 50];
// prettier-ignore
const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/** @type {WeakMap<Shape, Layout>} */
const known = new WeakMap();

/** @param {Shape} shape @param {number} size */
export function getLayout(shape, size) {
  const layout = known.get(shape) ?? describeLayout(shape, size);
  known.set(shape, layout);
  return layout;
}

/** @param {Shape} shape @param {number} size @returns {Layout} */
function describeLayout(shape, size) {
  const cells = [...Array(size * size).keys()];
  const steps = [...Array(size).keys()];
  const [height, width] = shape.box ?? [size, size];
  const boxOf = cells.map((cell) => {
    if (shape.regions) return REGION_LETTERS.indexOf(shape.regions[cell]);
    return Math.floor(cell / size / height) * (size / width) + Math.floor((cell % size) / width);
  });
  const boxes = steps.map((box) => cells.filter((cell) => boxOf[cell] === box));
  const cages = (shape.cages ?? []).map(({ sum, cells: names }) => {
    return { sum, cells: names.map((name) => findCell(name, size)).sort((first, second) => first - second) };
  });
  const windows = shape.rules.includes("windoku") ? WINDOW_CORNERS.map(listWindow) : [];

  const named = shape.regions ? boxes.map((box, index) => ({ name: `region ${index + 1}`, cells: box })) : [];
  if (shape.rules.includes("diagonal")) {
    named.push({ name: "the falling diagonal", cells: steps.map((step) => step * (size + 1)) });
    named.push({ name: "the rising diagonal", cells: steps.map((step) => (step + 1) * (size - 1)) });
  }
  named.push(...windows.map((each, index) => ({ name: `window ${index + 1}`, cells: each })));
  named.push(...cages.map((cage) => ({ name: nameCage(cage, size), cells: cage.cells })));
  const rows = steps.map((row) => steps.map((column) => row * size + column));
  const columns = steps.map((column) => steps.map((row) => row * size + column));
  const groups = [...rows, ...columns, ...boxes, ...named.map((group) => group.cells)];
  return {
    name: `${size}x${size} ${shape.rules.join(" ") || "classic"}`,
    lines: listLines(size, shape.rules.includes("diagonal"), boxes, cages),
    shaded: windows.flat(),
    cages,
    boxOf,
    peers: cells.map((cell) => {
      const together = new Set(groups.filter((group) => group.includes(cell)).flat());
      return [...together].filter((other) => other !== cell);
    }),
    groups: cells.map((cell) => named.filter((group) => group.cells.includes(cell)).map((group) => group.name)),
  };
}

/** @param {Layout["cages"][number]} cage @param {number} size */
export function nameCage({ sum, cells }, size) {
  return `the ${sum} cage at ${nameCell(cells[0], size)}`;
}

/** @param {number} corner */
function listWindow(corner) {
  return [0, 1, 2].flatMap((down) => [0, 1, 2].map((across) => corner + 9 * down + across));
}

/** @param {number} size @param {boolean} hasDiagonals @param {number[][]} boxes @param {Layout["cages"]} cages */
function listLines(size, hasDiagonals, boxes, cages) {
  /** @type {Layout["lines"]} */
  const lines = [];
  for (let step = 1; step < size; step++) {
    lines.push({ style: "thin", start: [0, step], end: [size, step] });
    lines.push({ style: "thin", start: [step, 0], end: [step, size] });
  }
  if (hasDiagonals) {
    lines.push({ style: "diagonal", start: [0, 0], end: [size, size] });
    lines.push({ style: "diagonal", start: [0, size], end: [size, 0] });
  }
  for (const [start, end] of cages.flatMap((cage) => outline(cage.cells, size, CAGE_INSET))) {
    lines.push({ style: "cage", start, end });
  }
  for (const [start, end] of boxes.flatMap((box) => outline(box, size, 0))) lines.push({ style: "thick", start, end });
  return lines;
}

/**
 * Return the two ends of each outer side of a group of cells, drawn `inset` inside the group.
 *
 * @param {number[]} cells
 * @param {number} size
 * @param {number} inset
 * @returns {Point[][]}
 */
function outline(cells, size, inset) {
  /** @param {number} row @param {number} column */
  const isInside = (row, column) => column >= 0 && column < size && cells.includes(row * size + column);
  return cells.flatMap((cell) => {
    const [row, column] = [Math.floor(cell / size), cell % size];
    const outerSides = SIDES.filter(([down, across]) => !isInside(row + down, column + across));
    return outerSides.map(([down, across]) =>
      [-1, 1].map((way) => {
        const [alongDown, alongAcross] = [way * Math.abs(across), way * Math.abs(down)];
        // A side stops short at an outer corner, runs on past an inner one, and otherwise meets the next.
        let reach = 0.5;
        if (!isInside(row + alongDown, column + alongAcross)) reach -= inset;
        else if (isInside(row + alongDown + down, column + alongAcross + across)) reach += inset;
        const x = column + 0.5 + across * (0.5 - inset) + alongAcross * reach;
        return /** @type {Point} */ ([x, row + 0.5 + down * (0.5 - inset) + alongDown * reach]);
      }),
    );
  });
}
