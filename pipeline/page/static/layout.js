// Works out a grid's lines and groups from the keys of a record. The board needs no reply for that, so it is whole
// while Python cannot be reached, and while its cages and regions are half drawn.

import { FIGURES } from "./shared.js";

/** @import {Figure} from "./figure.js" */
/** @import {Layout, Point, Shape} from "./types.js" */

/** The letter of each region in a record. While they are being drawn, a cell may be in none. */
export const REGION_LETTERS = "abcdefghijklmnop";
export const NO_REGION = ".";
const CAGE_INSET = 0.08;
// prettier-ignore
const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/** @type {WeakMap<Shape, Layout>} */
const known = new WeakMap();

/** @param {Shape} shape @param {Figure} figure */
export function getLayout(shape, figure) {
  const layout = known.get(shape) ?? describeLayout(shape, figure);
  known.set(shape, layout);
  return layout;
}

/**
 * Return a few words for a figure, such as "16x16". One of several grids goes by its usual name, if it has one.
 *
 * @param {Figure} figure
 */
function nameFigure({ size, origins }) {
  if (origins.length === 1) return `${size}x${size}`;
  const usual = Object.keys(FIGURES).find((name) => FIGURES[name].join(" ") === origins.join(" "));
  return size === 9 && usual ? usual : `${origins.length}-grid ${size}x${size}`;
}

/** @param {Shape} shape @param {Figure} figure @returns {Layout} */
function describeLayout(shape, figure) {
  const { size, origins, cells } = figure;
  const boxes = listBoxes(shape, figure);
  const cages = (shape.cages ?? []).map(({ sum, cells: names }) => {
    return { sum, cells: names.map((name) => figure.find(name)).sort((first, second) => first - second) };
  });
  const windows = shape.rules.includes("windoku") ? listWindows(figure) : [];

  const named = shape.regions ? boxes.map((box, index) => ({ name: `region ${index + 1}`, cells: box })) : [];
  if (shape.rules.includes("diagonal")) named.push(...listDiagonals(figure));
  const perGrid = windows.length / origins.length;
  named.push(...windows.map((each, index) => ({ name: `window ${(index % perGrid) + 1}`, cells: each })));
  named.push(...cages.map((cage) => ({ name: nameCage(cage, figure), cells: cage.cells })));
  const steps = [...Array(size).keys()];
  const rows = origins.flatMap(([top, left]) => steps.map((row) => figure.listBlock(top + row, left, 1, size)));
  const columns = origins.flatMap(([top, left]) => steps.map((step) => figure.listBlock(top, left + step, size, 1)));
  const groups = [...rows, ...columns, ...boxes, ...named.map((group) => group.cells)];
  if (origins.length > 1) {
    const grids = origins.map(([top, left]) => figure.listBlock(top, left, size, size));
    named.unshift(...grids.map((grid, index) => ({ name: nameGrid(figure, index), cells: grid })));
  }
  const rules = shape.rules.join(" ") || (origins.length === 1 ? "classic" : "");
  return {
    figure,
    name: `${nameFigure(figure)} ${rules}`.trim(),
    lines: listLines(figure, shape.rules.includes("diagonal"), boxes, cages),
    shaded: [...new Set(windows.flat())],
    cages,
    boxOf: cells.map((cell) => boxes.findIndex((box) => box.includes(cell))),
    peers: cells.map((cell) => {
      const together = new Set(groups.filter((group) => group.includes(cell)).flat());
      return [...together].filter((other) => other !== cell);
    }),
    groups: cells.map((cell) => named.filter((group) => group.cells.includes(cell)).map((group) => group.name)),
  };
}

/**
 * Name one of several grids by where it lies, as Python's sentences do.
 *
 * @param {Figure} figure
 * @param {number} index
 */
function nameGrid({ origins }, index) {
  const words = [
    ["top", "bottom"],
    ["left", "right"],
  ].map(([first, last], axis) => {
    const starts = [...new Set(origins.map((origin) => origin[axis]))].sort((one, other) => one - other);
    const choices = [[""], [first, last], [first, "", last]].find((each) => each.length === starts.length);
    return choices?.[starts.indexOf(origins[index][axis])];
  });
  return words.includes(undefined) ? `grid ${index + 1}` : `the ${words.join(" ").trim() || "centre"} grid`;
}

/**
 * Tell whether some cells are in separate pieces. A few puzzles are made so, but it is more often a stray tap.
 *
 * @param {number[]} cells
 * @param {Figure} figure
 */
export function isInPieces(cells, figure) {
  const reached = new Set(cells.slice(0, 1));
  // A set's loop also visits what is added to it meanwhile.
  for (const cell of reached) {
    const [row, column] = figure.places[cell];
    for (const [down, across] of SIDES) {
      const neighbour = figure.cellAt(row + down, column + across);
      if (cells.includes(neighbour)) reached.add(neighbour);
    }
  }
  return reached.size < cells.length;
}

/** @param {Layout["cages"][number]} cage @param {Figure} figure */
export function nameCage({ sum, cells }, figure) {
  return `the ${sum} cage at ${figure.name(cells[0])}`;
}

/**
 * Return the cells of each region, or of each box. A box that grids share is listed for each of them.
 *
 * @param {Shape} shape
 * @param {Figure} figure
 */
function listBoxes({ box, regions }, figure) {
  const { size, origins, cells } = figure;
  const steps = [...Array(size).keys()];
  if (regions) return steps.map((region) => cells.filter((cell) => regions[cell] === REGION_LETTERS[region]));
  const [height, width] = box ?? [size, size];
  const corners = steps.map((step) => [Math.floor((step * width) / size) * height, (step * width) % size]);
  return origins.flatMap(([top, left]) =>
    corners.map(([down, across]) => figure.listBlock(top + down, left + across, height, width)),
  );
}

/**
 * Return each grid's windows. They are as large as boxes, and a cell apart from each other and from the border.
 *
 * @param {Figure} figure
 */
function listWindows(figure) {
  const side = Math.sqrt(figure.size);
  const starts = Array.from({ length: side - 1 }, (_, index) => 1 + index * (side + 1));
  return figure.origins.flatMap(([top, left]) =>
    starts.flatMap((down) => starts.map((across) => figure.listBlock(top + down, left + across, side, side))),
  );
}

/** @param {Figure} figure */
function listDiagonals(figure) {
  const { size, origins } = figure;
  const steps = [...Array(size).keys()];
  return origins.flatMap(([top, left], index) => {
    const whose = origins.length > 1 ? ` in ${nameGrid(figure, index)}` : "";
    const falling = steps.map((step) => figure.cellAt(top + step, left + step));
    const rising = steps.map((step) => figure.cellAt(top + step, left + size - 1 - step));
    return [
      { name: `the falling diagonal${whose}`, cells: falling },
      { name: `the rising diagonal${whose}`, cells: rising },
    ];
  });
}

/** @param {Figure} figure @param {boolean} hasDiagonals @param {number[][]} boxes @param {Layout["cages"]} cages */
function listLines(figure, hasDiagonals, boxes, cages) {
  /** @type {Layout["lines"]} */
  const lines = [];
  for (const [top, left] of figure.origins) {
    const [bottom, right] = [top + figure.size, left + figure.size];
    for (let step = 1; step < figure.size; step++) {
      lines.push({ style: "thin", start: [left, top + step], end: [right, top + step] });
      lines.push({ style: "thin", start: [left + step, top], end: [left + step, bottom] });
    }
    if (hasDiagonals) {
      lines.push({ style: "diagonal", start: [left, top], end: [right, bottom] });
      lines.push({ style: "diagonal", start: [left, bottom], end: [right, top] });
    }
  }
  for (const [start, end] of cages.flatMap((cage) => outline(cage.cells, figure, CAGE_INSET))) {
    lines.push({ style: "cage", start, end });
  }
  for (const [start, end] of boxes.flatMap((box) => outline(box, figure, 0)))
    lines.push({ style: "thick", start, end });
  return lines;
}

/**
 * Return the two ends of each outer side of a group of cells, drawn `inset` inside the group.
 *
 * @param {number[]} cells
 * @param {Figure} figure
 * @param {number} inset
 * @returns {Point[][]}
 */
function outline(cells, figure, inset) {
  /** @param {number} row @param {number} column */
  const isInside = (row, column) => cells.includes(figure.cellAt(row, column));
  return cells.flatMap((cell) => {
    const [row, column] = figure.places[cell];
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
