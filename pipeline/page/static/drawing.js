// Draws the board from its layout: whole on the clean grid, or only what is to be added to a photo.

import { cleanPaperFor } from "./contrast.js";
import { svg } from "./dom.js";
import { readMarks } from "./figure.js";
import { CELL, TYPEFACE, getHalo, locate, paintMark, paintSquare, paintSymbol, paintText, scale } from "./painter.js";

/** @import {Cell, Layout, Mark, Palette, Photo, Point} from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {Cell[]} cells
 * @property {Mark[]} marks
 * @property {Palette} palette
 * @property {Photo | null} photo
 * @property {{cell: number, colour: string, opacity: number}[]} [tints]
 * @property {boolean} [showsReading] Whether each of a photo's cells is labelled with what was read there.
 * @property {"cage" | "region"} [drafted] What is being drawn. It shows on a photo too.
 */

const OUTLINES = ["ring", "dashed", "frame"];
/** The width and height of the corner in which a cage's sum is printed. */
const SUM_CORNER = [46, 36];
/** A cell that is less likely than this to have a sum printed in it is taken to have none. */
const MIN_SUM_CHANCE = 0.2;
const REGION_HUES = [0, 200, 60, 280, 130, 25, 235, 320, 170, 90, 260, 45, 150, 300, 185, 345];

/** @param {Scene} scene */
export function drawBoard(scene) {
  const { layout, cells, marks, photo } = scene;
  const { figure } = layout;
  const covered = new Set(marks.filter((mark) => mark.shape === "cover").map((mark) => mark.cell));
  /**
   * Tell whether a cell is drawn here, and not left to the photo.
   *
   * @param {number} cell
   */
  const isDrawn = (cell) => !photo || (!scene.showsReading && (cells[cell].isChanged || covered.has(cell)));
  const drawn = [...cells.keys()].filter(isDrawn);
  const isBeneath = (/** @type {Mark} */ mark) => mark.shape === "wash" || mark.shape === "band";
  const isOutline = (/** @type {Mark} */ mark) => OUTLINES.includes(mark.shape);
  const shown = marks.filter((mark) => mark.shape !== "cover");
  const tints = (scene.tints ?? []).map(({ cell, colour, opacity }) =>
    paintSquare(locate(cell, figure), 0, { fill: colour, opacity }),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${figure.width * CELL} ${figure.height * CELL}`, "font-family": TYPEFACE, "aria-hidden": "true" },
    ...drawPaper(scene, drawn),
    ...(scene.drafted === "region" ? drawRegions(scene) : []),
    ...tints,
    ...shown.filter(isBeneath).map((mark) => drawMark(scene, mark)),
    ...drawRuling(scene, isDrawn),
    ...drawn.filter((cell) => !covered.has(cell)).flatMap((cell) => drawContent(scene, cell)),
    ...shown.filter((mark) => !isBeneath(mark) && !isOutline(mark)).map((mark) => drawMark(scene, mark)),
    ...drawOutlines(scene, shown.filter(isOutline)),
    ...(photo && scene.showsReading ? [...cells.keys()].flatMap((cell) => drawReading(scene, cell)) : []),
    ...(photo && scene.showsReading ? layout.cages.flatMap((cage) => drawReadSum(scene, cage)) : []),
  );
}

/** @param {Scene} scene @param {Mark} mark */
function drawMark({ layout, palette }, mark) {
  return paintMark(mark, locate(mark.cell ?? 0, layout.figure), palette);
}

/**
 * Draw the rings and frames around cells. They break off where a cage has its sum.
 *
 * @param {Scene} scene
 * @param {Mark[]} marks
 */
function drawOutlines(scene, marks) {
  const { figure, cages } = scene.layout;
  const outlines = marks.map((mark) => drawMark(scene, mark));
  if (!outlines.length || !cages.length) return outlines;
  const [[width, height], side] = [SUM_CORNER, figure.side * CELL];
  const withSums = cages.map((cage) => findSumCell(cage.cells, scene.photo));
  const holes = withSums.map((cell) => `M${locate(cell, figure)}h${width}v${height}h${-width}z`);
  const clear = svg("path", { d: `M0,0h${side}v${side}h${-side}z${holes.join("")}`, "clip-rule": "evenodd" });
  return [svg("clipPath", { id: "no-sums" }, clear), svg("g", { "clip-path": "url(#no-sums)" }, ...outlines)];
}

/**
 * Return the cell of a cage that shows its sum. That is the first, unless a photo has the sum printed in another.
 *
 * @param {number[]} cells
 * @param {Photo | null} photo
 */
function findSumCell(cells, photo) {
  const chances = cells.map((cell) => photo?.sum_chances?.[cell] ?? 0);
  const best = Math.max(...chances);
  return best < MIN_SUM_CHANCE ? cells[0] : cells[chances.indexOf(best)];
}

/**
 * Give each cell the colour and the number of its region.
 *
 * @param {Scene} scene
 */
function drawRegions({ layout: { figure, boxOf }, palette }) {
  return boxOf.flatMap((region, cell) => {
    if (region < 0) return [];
    const [x, y] = locate(cell, figure);
    const tint = paintSquare([x, y], 0, { fill: `hsl(${REGION_HUES[region]} 80% 55%)`, opacity: 0.28 });
    return [tint, paintText(region + 1, [x + 85, y + 82], 26, { fill: palette.notes })];
  });
}

/** @param {Scene} scene @param {number[]} drawn */
function drawPaper(scene, drawn) {
  const { layout, palette, photo } = scene;
  const { figure, shaded } = layout;
  if (photo) {
    return drawn.map((cell) => paintSquare(locate(cell, figure), 5, { fill: choosePaper(scene, cell), rx: 6 }));
  }
  const grid = { width: figure.size * CELL, height: figure.size * CELL, fill: palette.paper };
  const shade = { fill: palette.window, opacity: 0.17 };
  return [
    ...figure.origins.map(([top, left]) => svg("rect", { x: left * CELL, y: top * CELL, ...grid })),
    ...shaded.map((cell) => paintSquare(locate(cell, figure), 0, shade)),
  ];
}

/**
 * Return the colour of the paper behind what is drawn in a cell. Pencil marks and a hint's candidates are too small
 * to be read on dim paper, even with a halo.
 *
 * @param {Scene} scene
 * @param {number} cell
 */
function choosePaper({ cells, marks, palette, photo }, cell) {
  if (!photo) return palette.paper;
  const hasSmallPrint = cells[cell].notes || marks.some((mark) => mark.cell === cell && mark.points.length === 1);
  return hasSmallPrint ? cleanPaperFor(photo.papers[cell], palette.halo, palette.notes) : photo.papers[cell];
}

/**
 * On a photo, only a draft is drawn, and the parts of cages that were painted over.
 *
 * @param {Scene} scene
 * @param {(cell: number) => boolean} isDrawn
 */
function drawRuling(scene, isDrawn) {
  const { layout, palette, photo, drafted } = scene;
  const pens = {
    thin: { stroke: palette.thin, "stroke-width": 2.4 },
    thick: { stroke: palette.thick, "stroke-width": layout.figure.side > 12 ? 7.5 : 5.5, "stroke-linecap": "square" },
    diagonal: { stroke: palette.evidence, "stroke-width": 4, opacity: 0.5 },
    cage: { stroke: photo ? palette.given : palette.notes, "stroke-width": 2, "stroke-dasharray": "7 6" },
  };
  const isOnPhoto = Boolean(photo && drafted);
  if (isOnPhoto) Object.assign(pens.cage, { stroke: palette.entry, "stroke-width": 5, "stroke-dasharray": "none" });
  if (isOnPhoto) pens.thick.stroke = palette.entry;
  const lines = layout.lines.filter(({ style, start, end }) => {
    if (isOnPhoto) return style === (drafted === "cage" ? "cage" : "thick");
    const [column, row] = [0, 1].map((axis) => Math.floor((start[axis] + end[axis]) / 2));
    return !photo || (style === "cage" && isDrawn(layout.figure.cellAt(row, column)));
  });
  const paths = Object.entries(pens).map(([style, pen]) => {
    const path = lines.filter((line) => line.style === style).map((line) => `M${scale(line.start)}L${scale(line.end)}`);
    return svg("path", { d: path.join(""), "data-style": style, ...pen });
  });
  const sums = layout.cages
    .map((cage) => ({ sum: cage.sum, cell: findSumCell(cage.cells, photo) }))
    .filter(({ cell }) => isOnPhoto || isDrawn(cell))
    .map(({ sum, cell }) => {
      const [x, y] = locate(cell, layout.figure);
      // The printed sum stays in view, to compare with.
      if (isOnPhoto) return paintText(sum, [x + 68, y + 28], 34, { fill: palette.entry, ...getHalo(palette) });
      const patch = { stroke: choosePaper(scene, cell), "stroke-width": 9, "paint-order": "stroke" };
      const style = { fill: palette.given, "font-weight": 600, "text-anchor": "start", "stroke-linejoin": "round" };
      return paintText(sum, [x + 7, y + 17], 25, { ...style, ...patch });
    });
  return [...paths, ...sums];
}

/** @param {Scene} scene @param {number} cell */
function drawContent({ layout: { figure, cages }, cells, palette }, cell) {
  const [{ digit, kind, notes }, [x, y]] = [cells[cell], locate(cell, figure)];
  // In a killer, digits and pencil marks keep clear of the sums and the cages' outlines.
  const isCaged = cages.length > 0;
  if (digit) {
    const style = { fill: palette[kind], "font-weight": kind === "given" ? 600 : 400, ...getHalo(palette) };
    return [paintSymbol(figure.symbol(digit), [x + 50, y + (isCaged ? 55 : 50)], isCaged ? 56 : 64, style)];
  }
  const { columns, left, top, across, down, height } = chooseKeypad(figure.size, isCaged);
  return readMarks(notes).map((mark) => {
    const [column, row] = [(mark - 1) % columns, Math.floor((mark - 1) / columns)];
    const symbol = figure.symbol(mark);
    // Two figures are set smaller, so that they stay apart from the mark beside them.
    const place = /** @type {Point} */ ([x + left + column * across, y + top + row * down]);
    return paintSymbol(symbol, place, symbol.length > 1 ? height * 0.8 : height, { fill: palette.notes });
  });
}

/**
 * Return how pencil marks stand in a cell: the middle of the first, the steps to the others, and the font's size.
 *
 * @param {number} size
 * @param {boolean} isCaged
 */
function chooseKeypad(size, isCaged) {
  if (size > 12) return { columns: 4, left: 15.5, top: 16, across: 23, down: 23, height: 24 };
  if (size > 9) return { columns: 4, left: 15.5, top: 21, across: 23, down: 29, height: 24 };
  if (isCaged) return { columns: 3, left: 27, top: 39, across: 23, down: 21, height: 22 };
  return { columns: 3, left: 21, top: 21, across: 29, down: 29, height: 28 };
}

/**
 * Label a cell of a photo with its digit: in a square for a clue, and a disc for the player's.
 * Pencil marks get a strip.
 *
 * @param {Scene} scene
 * @param {number} cell
 */
function drawReading({ layout: { figure }, cells }, cell) {
  const [{ digit, kind, notes }, [x, y]] = [cells[cell], locate(cell, figure)];
  if (notes) {
    const marks = figure.listSymbols(notes).join(figure.hasLongSymbols ? " " : "");
    const width = Math.min(marks.length * 16 + 8, 96);
    const style = { fill: "#ffffff", textLength: width - 8, lengthAdjust: "spacingAndGlyphs" };
    return [
      svg("rect", { x: x + 98 - width, y: y + 72, width, height: 27, rx: 5, fill: "#56615b" }),
      paintText(marks, [x + 98 - width / 2, y + 85], 26, style),
    ];
  }
  if (!digit) return [];
  const [fill, rx] = kind === "given" ? ["#1b2420", 5] : ["#2456c4", 19];
  return [
    svg("rect", { x: x + 61, y: y + 1, width: 38, height: 38, rx, fill }),
    paintSymbol(figure.symbol(digit), [x + 80, y + 20], 32, { fill: "#ffffff", "font-weight": 600 }),
  ];
}

/**
 * Label a cage of a photo with the sum that was read, in the corner where a sum is least often printed.
 *
 * @param {Scene} scene
 * @param {Layout["cages"][number]} cage
 */
function drawReadSum({ layout: { figure }, photo }, { sum, cells }) {
  const [x, y] = locate(findSumCell(cells, photo), figure);
  return [
    svg("rect", { x: x + 1, y: y + 65, width: 44, height: 34, rx: 5, fill: "#1d6b4d" }),
    paintText(sum, [x + 23, y + 82], 30, { fill: "#ffffff", "font-weight": 600 }),
  ];
}
