// Paints the board, with all that is on it, into a picture file. This is done in the browser alone.

import { describeScene } from "./board.js";
import { html } from "./dom.js";
import { drawBoard } from "./drawing.js";
import { getScreen } from "./hinting.js";
import { TYPEFACE } from "./painter.js";
import { LIGHT } from "./shared.js";
import { showPhoto } from "./photos.js";

/** @import {Scene} from "./drawing.js" */
/** @import {Session} from "./session.js" */
/** @import {Point} from "./types.js" */

const CELL = 128;
const BORDER = 32;
const CAPTION = 72;

/**
 * Return the clean grid as a PNG, with the verdict beneath it if there is one.
 *
 * @param {Session} session
 */
export async function paintGrid(session) {
  const [width, height] = [session.figure.width * CELL, session.figure.height * CELL];
  // A large figure's caption is set larger, since its picture will be looked at smaller.
  const enlargement = Math.max(session.figure.width / 9, 1);
  const foot = CAPTION * enlargement;
  const caption = session.hint || session.answered.ask !== "look" ? getScreen(session)?.sentences[0] : undefined;
  const context = makeCanvas(width + 2 * BORDER, height + 2 * BORDER + (caption ? foot : 0));
  context.fillStyle = LIGHT.paper;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.drawImage(await rasterize({ ...describeScene(session, null), palette: LIGHT }), BORDER, BORDER);
  Object.assign(context, {
    strokeStyle: LIGHT.thick,
    lineWidth: 7,
    fillStyle: LIGHT.given,
    font: `${32 * enlargement}px ${TYPEFACE}`,
  });
  const side = session.figure.size * CELL;
  for (const [top, left] of session.figure.origins)
    context.strokeRect(BORDER + left * CELL, BORDER + top * CELL, side, side);
  if (caption) context.fillText(caption.map((piece) => piece.text).join(""), BORDER, height + BORDER + foot, width);
  return encode(context.canvas, "image/png");
}

/**
 * Return the whole photo as a JPEG, with the marks laid into it cell by cell, so that they follow the paper.
 *
 * @param {Session} session
 */
export async function paintPhoto(session) {
  const { photo } = session;
  if (!photo || !session.source?.whole) throw new TypeError("This puzzle has no photo.");
  const [context, marks] = [makeCanvas(0, 0), await rasterize(describeScene(session, photo))];
  await showPhoto(context.canvas, session.source.whole);
  layOnPaper(context, marks, photo.crossings);
  return encode(context.canvas, "image/jpeg");
}

/**
 * Lay a rasterized scene into a picture, given where the grid's lines cross there.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} marks
 * @param {Point[][]} crossings
 */
export function layOnPaper(context, marks, crossings) {
  const [height, width] = [crossings.length - 1, crossings[0].length - 1];
  for (let place = 0; place < height * width; place++) {
    const [row, column] = [Math.floor(place / width), place % width];
    const corners = [0, 1].flatMap((down) => [0, 1].map((across) => crossings[row + down][column + across]));
    /**
     * Return a weighted mean of the corners.
     *
     * @param {number[]} weights
     */
    const blend = (weights) =>
      [0, 1].map((axis) => corners.reduce((sum, corner, index) => sum + corner[axis] * weights[index], 0));
    // A cell is so nearly a parallelogram that the closest one will do.
    const [[a, b], [c, d]] = [blend([-0.5, 0.5, -0.5, 0.5]), blend([-0.5, -0.5, 0.5, 0.5])];
    const [x, y] = blend([0.25, 0.25, 0.25, 0.25]);
    context.setTransform(a, b, c, d, x, y);
    context.drawImage(marks, column * CELL, row * CELL, CELL, CELL, -0.5, -0.5, 1, 1);
  }
}

/** @param {Scene} scene */
export async function rasterize(scene) {
  const [drawing, { figure }] = [drawBoard(scene), scene.layout];
  const [width, height] = [figure.width * CELL, figure.height * CELL];
  drawing.setAttribute("width", String(width));
  drawing.setAttribute("height", String(height));
  const text = new XMLSerializer().serializeToString(drawing);
  const context = makeCanvas(width, height);
  context.drawImage(await loadImage(`data:image/svg+xml,${encodeURIComponent(text)}`), 0, 0);
  return context.canvas;
}

/** @param {string} address */
async function loadImage(address) {
  const image = html("img", { src: address });
  await image.decode();
  return image;
}

/** @param {number} width @param {number} height */
function makeCanvas(width, height) {
  return /** @type {CanvasRenderingContext2D} */ (html("canvas", { width, height }).getContext("2d"));
}

/** @param {HTMLCanvasElement} canvas @param {string} type @returns {Promise<Blob>} */
function encode(canvas, type) {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large."))), type, 0.92);
  });
}
