// Shows one cell of the photo close up.

import { find, html } from "./dom.js";

/** @import {Session} from "./session.js" */

const SIDE = 240;
const WALL_COLOUR = "#e8590c";

/**
 * Return a picture of a cell and its surroundings, with a line along each of the `walls`.
 *
 * @param {Session} session
 * @param {number} cell
 * @param {number[]} [walls] The neighbours that lie behind a wall.
 */
export function drawCrop(session, cell, walls) {
  const { photo, figure } = session;
  if (!photo) return null;
  const label = `${session.name(cell)} in the photo`;
  const shape = { width: SIDE, height: SIDE, "data-of": `${session.work.id} ${walls ?? ""}` };
  const canvas = html("canvas", { class: "crop", role: "img", "aria-label": label, ...shape });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  // From here on, lengths are in cells, from this cell's top left corner.
  const reach = walls ? 0.6 : 0.15;
  context.scale(SIDE / (1 + 2 * reach), SIDE / (1 + 2 * reach));
  context.translate(reach, reach);
  const [[row, column], { margin }] = [figure.places[cell], photo];
  const [width, height] = [figure.width + 2 * margin, figure.height + 2 * margin];
  const paper = find("paper", HTMLCanvasElement);
  if (paper.width) context.drawImage(paper, -column - margin, -row - margin, width, height);
  context.fillStyle = WALL_COLOUR;
  for (const neighbour of walls ?? []) {
    // The line is short, so that the printed wall can be seen on both sides of it.
    const far = neighbour > cell ? 1 : 0;
    if (figure.places[neighbour][0] === row) context.fillRect(far - 0.04, 0.3, 0.08, 0.4);
    else context.fillRect(0.3, far - 0.04, 0.4, 0.08);
  }
  return canvas;
}
