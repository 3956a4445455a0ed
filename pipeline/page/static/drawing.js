// Draws the board from its layout: whole on the clean grid, or only what is to be added to a photo.

import { svg } from "./dom.js";
import { CELL, TYPEFACE, locate, paintMark, paintSquare, paintText, scale } from "./painter.js";

/** @import {Cell, Layout, Mark, Palette, Photo} from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {number} size
 * @property {Layout | undefined} layout
 * @property {Cell[]} cells
 * @property {Mark[]} marks
 * @property {Palette} palette
 * @property {Photo | null} photo
 * @property {{cell: number, colour: string, opacity: number}[]} [tints]
 * @property {boolean} [showsReading] Whether each of a photo's cells is labelled with what was read there.
 */

const NOTE_COLUMNS = 3;

/** @param {Scene} scene */
export function drawBoard(scene) {
  const { size, cells, marks, palette, photo } = scene;
  const covered = new Set(marks.filter((mark) => mark.shape === "cover").map((mark) => mark.cell));
  /**
   * Tell whether a cell is drawn here, and not left to the photo.
   *
   * @param {number} cell
   */
  const isDrawn = (cell) => !photo || (!scene.showsReading && (cells[cell].isChanged || covered.has(cell)));
  const drawn = [...cells.keys()].filter(isDrawn);
  const isBeneath = (/** @type {Mark} */ mark) => mark.shape === "wash" || mark.shape === "band";
  const shown = marks.filter((mark) => mark.shape !== "cover");
  const tints = (scene.tints ?? []).map(({ cell, colour, opacity }) =>
    paintSquare(locate(cell, size), 0, { fill: colour, opacity }),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${size * CELL} ${size * CELL}`, "font-family": TYPEFACE, "aria-hidden": "true" },
    ...drawPaper(scene, drawn),
    ...tints,
    ...shown.filter(isBeneath).map((mark) => paintMark(mark, size, palette)),
    ...drawRuling(scene, isDrawn),
    ...drawn.filter((cell) => !covered.has(cell)).flatMap((cell) => drawContent(scene, cell)),
    ...shown.filter((mark) => !isBeneath(mark)).map((mark) => paintMark(mark, size, palette)),
    ...(photo && scene.showsReading ? [...cells.keys()].flatMap((cell) => drawReading(scene, cell)) : []),
  );
}

/** @param {Scene} scene @param {number[]} drawn */
function drawPaper({ size, layout, palette, photo }, drawn) {
  if (photo) return drawn.map((cell) => paintSquare(locate(cell, size), 5, { fill: photo.papers[cell], rx: 6 }));
  const shade = { fill: palette.window, opacity: 0.17 };
  return [
    svg("rect", { width: size * CELL, height: size * CELL, fill: palette.paper }),
    ...(layout?.shaded ?? []).map((cell) => paintSquare(locate(cell, size), 0, shade)),
  ];
}

/**
 * On a photo, only the parts of cages that were painted over are drawn.
 *
 * @param {Scene} scene
 * @param {(cell: number) => boolean} isDrawn
 */
function drawRuling({ size, layout, palette, photo }, isDrawn) {
  if (!layout) return [];
  const pens = {
    thin: { stroke: palette.thin, "stroke-width": 2.4 },
    thick: { stroke: palette.thick, "stroke-width": 5.5, "stroke-linecap": "square" },
    diagonal: { stroke: palette.evidence, "stroke-width": 4, opacity: 0.5 },
    cage: { stroke: photo ? palette.given : palette.notes, "stroke-width": 2, "stroke-dasharray": "7 6" },
  };
  const lines = layout.lines.filter(({ style, start, end }) => {
    const [column, row] = [0, 1].map((axis) => Math.floor((start[axis] + end[axis]) / 2));
    return !photo || (style === "cage" && isDrawn(row * size + column));
  });
  const paths = Object.entries(pens).map(([style, pen]) => {
    const path = lines.filter((line) => line.style === style).map((line) => `M${scale(line.start)}L${scale(line.end)}`);
    return svg("path", { d: path.join(""), "data-style": style, ...pen });
  });
  const sums = layout.cages
    .filter((cage) => isDrawn(cage.cells[0]))
    .map(({ sum, cells: [first] }) => {
      const [x, y] = locate(first, size);
      const patch = { stroke: photo?.papers[first] ?? palette.paper, "stroke-width": 9, "paint-order": "stroke" };
      const style = { fill: palette.given, "font-weight": 600, "text-anchor": "start", "stroke-linejoin": "round" };
      return paintText(sum, [x + 7, y + 17], 25, { ...style, ...patch });
    });
  return [...paths, ...sums];
}

/** @param {Scene} scene @param {number} cell */
function drawContent({ size, layout, cells, palette }, cell) {
  const [{ digit, kind, notes }, [x, y]] = [cells[cell], locate(cell, size)];
  // In a killer, digits and pencil marks keep clear of the sums and the cages' outlines.
  const isCaged = Boolean(layout?.cages.length);
  if (digit) {
    const style = { fill: palette[kind], "font-weight": kind === "given" ? 600 : 400 };
    return [paintText(digit, [x + 50, y + (isCaged ? 55 : 50)], isCaged ? 56 : 64, style)];
  }
  const [left, top, across, down, height] = isCaged ? [27, 39, 23, 21, 22] : [21, 21, 29, 29, 28];
  return [...notes].map((note) => {
    const [column, row] = [(Number(note) - 1) % NOTE_COLUMNS, Math.floor((Number(note) - 1) / NOTE_COLUMNS)];
    return paintText(note, [x + left + column * across, y + top + row * down], height, { fill: palette.notes });
  });
}

/**
 * Label a cell of a photo with its digit: in a square for a clue, and a disc for the player's.
 *
 * @param {Scene} scene
 * @param {number} cell
 */
function drawReading({ size, cells }, cell) {
  const [{ digit, kind }, [x, y]] = [cells[cell], locate(cell, size)];
  if (!digit) return [];
  const [fill, rx] = kind === "given" ? ["#1b2420", 5] : ["#2456c4", 19];
  return [
    svg("rect", { x: x + 61, y: y + 1, width: 38, height: 38, rx, fill }),
    paintText(digit, [x + 80, y + 20], 32, { fill: "#ffffff", "font-weight": 600 }),
  ];
}
