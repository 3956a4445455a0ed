// The board on the screen: the photo, the drawing over it, the labels, and a grid of cells to touch and to hear.

import { byId, find, html, update } from "./dom.js";
import { drawBoard } from "./drawing.js";
import { getScreen } from "./hinting.js";
import { choosePalette } from "./palette.js";
import { clearPhoto, showPhoto } from "./photos.js";
import { describeNotes } from "./speech.js";
import { reveal, showPoints, startZoom } from "./zoom.js";

/** @import {Scene} from "./drawing.js" */
/** @import {Session} from "./session.js" */
/** @import {Mark} from "./types.js" */

/** @type {HTMLElement[]} */
let gridCells = [];
/**
 * The cells of the name in a sentence that the user is pointing at.
 *
 * @type {number[]}
 */
let pointedAt = [];
/** The selected cell and its content, as they were last shown. */
let lastCursor = "";

/**
 * Set the board up for a puzzle, and wait for its photo.
 *
 * @param {Session} session
 */
export async function buildBoard(session) {
  const { figure, photo } = session;
  const [rows, columns] = [figure.height, figure.width].map((count) => [...Array(count).keys()]);
  gridCells = figure.places.map(([, column], cell) =>
    html("div", { role: "gridcell", id: session.name(cell), "data-cell": cell, "aria-colindex": column + 1 }),
  );
  /** @param {number} row @param {number} column */
  const fillPlace = (row, column) => gridCells[figure.cellAt(row, column)] ?? html("div", { class: "hole" });
  byId("grid").setAttribute("aria-colcount", String(figure.width));
  byId("grid").replaceChildren(
    ...rows.map((row) => html("div", { role: "row" }, ...columns.map((column) => fillPlace(row, column)))),
  );
  // A letter and two figures would not fit beside a cell of a large figure.
  const [rowLetter, columnLetter] = figure.side > 9 ? ["", ""] : ["r", "c"];
  byId("row-labels").replaceChildren(...rows.map((row) => html("span", {}, `${rowLetter}${row + 1}`)));
  byId("column-labels").replaceChildren(...columns.map((column) => html("span", {}, `${columnLetter}${column + 1}`)));
  startZoom(figure);
  pointedAt = [];
  const paper = find("paper", HTMLCanvasElement);
  clearPhoto(paper);
  if (!photo) return;
  paper.style.setProperty("--margin", String(photo.margin));
  // A picture that cannot be decoded leaves the clean grid to play on.
  await showPhoto(paper, photo.picture).catch(() => (session.work.view = "grid"));
}

/**
 * Return what is on the board, without the cursor and the highlights.
 *
 * @param {Session} session
 * @returns {Scene}
 */
export function describeScene(session, photo = session.showsPhoto ? session.photo : null) {
  const { cells, layout } = session;
  const drafted = session.work.draft?.group;
  const marks = drafted ? [] : (getScreen(session)?.marks ?? []);
  return { cells, marks, photo, layout, drafted, palette: choosePalette(photo) };
}

/** @param {Session} session */
export function renderBoard(session) {
  const { figure, selected } = session;
  const scene = describeScene(session);
  if (scene.photo) {
    // A move that is left out takes its marks with it.
    scene.cells = session.editedCells;
    scene.marks = scene.marks.filter(({ cell }) => scene.cells[cell ?? -1]?.digit === session.cells[cell ?? -1]?.digit);
  }
  const lit = pointedAt.length ? pointedAt : listNamedCells(session);
  const tints = listTints(session, scene, lit);
  update(byId("drawing"), [drawBoard({ ...scene, tints, showsReading: session.mode === "fix" })]);
  byId("board").toggleAttribute("data-hides-cursor", hidesCursor(session));
  byId("paper").hidden = !scene.photo;
  byId("board").style.setProperty("--cursor", session.mode === "play" ? scene.palette.cursor : scene.palette.doubt);

  gridCells.forEach((element, cell) => {
    const label = describeCell(session, cell, scene.marks);
    if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
    element.setAttribute("aria-selected", String(cell === selected));
    element.setAttribute("aria-readonly", String(session.mode === "play" && session.cells[cell].kind === "given"));
    element.classList.toggle("lit", lit.includes(cell));
    element.tabIndex = cell === (selected ?? 0) ? 0 : -1;
  });
  const [row, column] = selected === null ? [-1, -1] : figure.places[selected];
  markLabel("row-labels", row);
  markLabel("column-labels", column);
  // The cursor may have been panned out of view, and nothing is to be written there unseen.
  const cursor = JSON.stringify([selected, session.cells[selected ?? 0]]);
  if (selected !== null && cursor !== lastCursor) reveal(selected);
  lastCursor = cursor;
  if (byId("grid").contains(document.activeElement)) focusBoard();
}

/**
 * Bring what an answer marks into view. Candidates need a close look, so the lines around their units may be cut off.
 *
 * @param {Session} session
 */
export function showAnswer(session) {
  const { marks, layout } = describeScene(session);
  const cells = [...marks.flatMap((mark) => mark.cell ?? []), ...listNamedCells(session)];
  const middles = cells.map((cell) => layout.figure.places[cell]).map(([row, column]) => [column + 0.5, row + 0.5]);
  const hasCandidates = marks.some((mark) => mark.points.length === 1);
  const lines = hasCandidates ? [] : marks.flatMap((mark) => mark.points);
  showPoints([...middles, ...lines], hasCandidates);
}

export function focusBoard() {
  gridCells.find((element) => element.tabIndex === 0)?.focus({ preventScroll: true });
}

/**
 * Light up some cells, in place of those that the message names.
 *
 * @param {number[]} cells
 */
export function pointAt(cells) {
  pointedAt = cells;
}

/**
 * Return the single cells that the message names. A whole unit is lit only when pointed at.
 *
 * @param {Session} session
 */
function listNamedCells(session) {
  if (session.mode !== "play" || session.work.draft || (session.isStale && !session.hint)) return [];
  // The cell in a hint's headline has its frame already.
  const sentences = getScreen(session)?.sentences.slice(session.hint ? 1 : 0) ?? [];
  return sentences.flat().flatMap((piece) => (piece.cells.length === 1 ? piece.cells : []));
}

/**
 * The cursor could be taken for part of a hint, or for one of the mistakes that were counted, until it is moved.
 *
 * @param {Session} session
 */
function hidesCursor({ isCursorUnmoved, hint, answered }) {
  return isCursorUnmoved && (hint !== null || answered.reveal === "count");
}

/** @param {Session} session @param {Scene} scene @param {number[]} lit */
function listTints(session, { cells, palette, photo, layout, marks }, lit) {
  const { selected } = session;
  if (session.work.draft) return [...session.pick.cells].map((cell) => ({ cell, colour: palette.lit, opacity: 0.6 }));
  // Two tints in one cell would make a third colour, which the key does not have.
  const washed = pointedAt.length ? [] : marks.filter((mark) => mark.shape === "wash").map((mark) => mark.cell);
  const tints = [...new Set(lit)]
    .filter((cell) => !washed.includes(cell))
    .map((cell) => ({ cell, colour: palette.lit, opacity: photo ? 0.34 : 0.26 }));
  if (selected === null || session.hint || hidesCursor(session)) return tints;
  const { digit } = cells[selected];
  const same = [...cells.keys()].filter((cell) => cell === selected || (digit && cells[cell].digit === digit));
  return [
    ...layout.peers[selected].map((cell) => ({ cell, colour: palette.cursor, opacity: 0.08 })),
    ...same.map((cell) => ({ cell, colour: palette.cursor, opacity: 0.22 })),
    ...tints,
  ].filter(({ cell }) => !washed.includes(cell));
}

/**
 * Return what a screen reader says of a cell.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {Mark[]} marks
 */
function describeCell(session, cell, marks) {
  const { digit, kind, notes } = session.cells[cell];
  let content = notes ? describeNotes(session.figure, notes) : "empty";
  if (digit) content = `${session.figure.symbol(digit)}, ${kind === "given" ? "clue" : "yours"}`;
  const signs = marks
    .filter((mark) => mark.cell === cell && mark.meaning)
    .map((mark) => (mark.text ? `${mark.meaning}: ${mark.text}` : mark.meaning));
  if (session.pick.cells.has(cell)) signs.push("picked");
  return [session.name(cell), content, ...signs, ...session.layout.groups[cell]].join(", ");
}

/** @param {string} id @param {number} current */
function markLabel(id, current) {
  [...byId(id).children].forEach((label, index) => label.classList.toggle("current", index === current));
}
