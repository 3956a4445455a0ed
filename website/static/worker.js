// The worker in which Python answers the page, one request at a time. It lends Python the browser's picture codecs.

import { startPython } from "./python.js";

/** @typedef {{id: number, route: string, body: Blob | string | Uint8Array}} Request */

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

const started = start();
/** @type {Promise<unknown>} */
let queue = started.then(
  () => postMessage({ id: 0 }),
  (error) => postMessage({ crash: String(error) }),
);

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data: { id, route, body } }) => {
  queue = queue
    .then(async () => postMessage({ id, reply: await answer(route, body) }))
    .catch((error) => postMessage({ crash: String(error) }));
});

async function start() {
  const services = { get_picture: describePicture, keep_picture: keepPicture };
  return (await startPython(services)).pyimport("host");
}

/** @param {string} route @param {Request["body"]} body */
async function answer(route, body) {
  const host = await started;
  try {
    // The reader was trained on pixels as they are stored, whatever their colour profile.
    if (body instanceof Blob) {
      picture = await createImageBitmap(body, { colorSpaceConversion: "none" }).catch(() => undefined);
    }
    const bytes = body instanceof Uint8Array ? body : new Uint8Array(await new Blob([body]).arrayBuffer());
    let reply = host.answer(route, bytes);
    for (const [ticket, file] of tickets) {
      reply = reply.replace(`data:image/jpeg;base64,${ticket}`, new FileReaderSync().readAsDataURL(await file));
    }
    return JSON.parse(reply);
  } finally {
    picture?.close();
    picture = undefined;
    tickets.clear();
  }
}

function describePicture() {
  const bitmap = picture;
  if (!bitmap) return undefined;
  /**
   * Return the picture's RGBA pixels at some size, with white paper behind whatever is transparent.
   * @param {number} width
   * @param {number} height
   */
  function draw(width, height) {
    const context = makeCanvas(width, height);
    Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "medium" });
    context.fillRect(0, 0, width, height);
    context.drawImage(/** @type {ImageBitmap} */ (bitmap), 0, 0, width, height);
    const { data } = context.getImageData(0, 0, width, height);
    release(context);
    return data;
  }
  return { width: bitmap.width, height: bitmap.height, draw };
}

/** @param {Uint8Array} ticket @param {Uint8Array<ArrayBuffer>} rgba @param {number} width @param {number} quality */
function keepPicture(ticket, rgba, width, quality) {
  const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width);
  const context = makeCanvas(width, pixels.height);
  context.putImageData(pixels, 0, 0);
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

/**
 * Free a canvas's pixels now. A phone limits how many there may be, and collects them late.
 * @param {OffscreenCanvasRenderingContext2D} context
 */
function release(context) {
  context.canvas.width = context.canvas.height = 0;
}
