// The worker in which Python answers the page, one request at a time.

import { decodePicture, discard, forgetPictures, parseWithPictures, pictureServices } from "./pictures.js";
import { startPython } from "./python.js";

/** @typedef {{id: number, route: string, body: Blob | string | Uint8Array}} Request */

const IDLE_MILLISECONDS = 250;

const started = startPython(pictureServices).then((pyodide) => pyodide.pyimport("host"));
let hasBeenAsked = false;
/** @type {Promise<unknown>} */
let queue = started
  .then((host) => {
    postMessage({ id: 0 });
    // Requests that have been waiting for the start come first.
    setTimeout(() => hasBeenAsked || host.warm_up(), IDLE_MILLISECONDS);
  })
  .catch(reportCrash);

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data: { id, route, body } }) => {
  hasBeenAsked = true;
  queue = queue.then(async () => postMessage({ id, reply: await answer(route, body) })).catch(reportCrash);
});

/** @param {unknown} error */
function reportCrash(error) {
  postMessage({ crash: String(error) });
}

/** @param {string} route @param {Request["body"]} body */
async function answer(route, body) {
  const host = await started;
  const bytes = await readBytes(body);
  try {
    if (body instanceof Blob) await decodePicture(body);
    return await parseWithPictures(host.answer(route, bytes));
  } finally {
    forgetPictures();
    discard(bytes);
  }
}

/** @param {Request["body"]} body */
async function readBytes(body) {
  if (body instanceof Blob) return new Uint8Array(await body.arrayBuffer());
  return typeof body === "string" ? new TextEncoder().encode(body) : body;
}
