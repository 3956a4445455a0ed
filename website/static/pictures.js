// Lends Python the browser's picture codecs. Pixels are freed as soon as they have been copied, since a collector
// would let several photos' worth pile up first.

/* global FileReaderSync */

import { discard } from "./memory.js";

/**
 * The file that is being opened, if it is a picture that this browser can decode.
 * @type {ImageBitmap | undefined}
 */
let picture;
/**
 * The pictures that Python has asked to have encoded, by the Base64 ticket that stands for each in its reply.
 * @type {Map<string, Promise<Blob>>}
 */
const tickets = new Map();

/** What Python may call, by its names there. */
export const pictureServices = {
  get_picture: () => picture,
  draw_rows: drawRows,
  make_canvas: makeCanvas,
  put_rows: putRows,
  encode_later: encodeLater,
};

/**
 * Decode a file before Python asks for it, since Python cannot wait for a promise.
 * @param {Blob} file
 */
export async function decodePicture(file) {
  // Any option, even to leave the colours as they are, has Chromium hold a second copy of the whole picture.
  picture = await createImageBitmap(file).catch(() => undefined);
}

/**
 * Parse a JSON reply, with each picture as a data URL in the place of its ticket.
 * @param {string} reply
 */
export async function parseWithPictures(reply) {
  const addresses = new Map();
  for (const [ticket, file] of tickets) {
    addresses.set(`data:image/jpeg;base64,${ticket}`, new FileReaderSync().readAsDataURL(await file));
  }
  return JSON.parse(reply, (_, value) => addresses.get(value) ?? value);
}

/** Let go of the pictures of the last request. */
export function forgetPictures() {
  picture?.close();
  picture = undefined;
  tickets.clear();
}

/**
 * Fill a NumPy array with RGBA rows of the picture, from `top` on, as it looks when it is as wide as the array and
 * `height` high. That must be at least half its own size. There is white paper behind whatever is transparent.
 * @param {any} array
 * @param {number} top
 * @param {number} height
 */
function drawRows(array, top, height) {
  const target = array.getBuffer("u8");
  try {
    const [rows, width] = target.shape;
    const context = makeCanvas(width, rows);
    context.fillStyle = "white";
    context.fillRect(0, 0, width, rows);
    context.drawImage(/** @type {ImageBitmap} */ (picture), 0, -top, width, height);
    const { data } = context.getImageData(0, 0, width, rows);
    target.data.set(data);
    discard(data);
    release(context);
  } finally {
    target.release();
  }
}

/** @param {OffscreenCanvasRenderingContext2D} context @param {Uint8Array<ArrayBuffer>} rgba @param {number} top */
function putRows(context, rgba, top) {
  const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
  context.putImageData(new ImageData(pixels, context.canvas.width), 0, top);
}

/** @param {Uint8Array} ticket @param {OffscreenCanvasRenderingContext2D} context @param {number} quality */
function encodeLater(ticket, context, quality) {
  const file = context.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  tickets.set(
    btoa(String.fromCharCode(...ticket)),
    file.finally(() => release(context)),
  );
}

/** @param {number} width @param {number} height */
function makeCanvas(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new RangeError(`There is no room for a picture of ${width}x${height} pixels.`);
  return context;
}

/** @param {OffscreenCanvasRenderingContext2D} context */
function release(context) {
  context.canvas.width = context.canvas.height = 0;
}
