// The worker in which Python answers the page, one request at a time.

import { discard, promptCollection } from "./memory.js";
import { forgetPdf, pdfServices, preparePdf } from "./pdf.js";
import { decodePicture, forgetPictures, parseWithPictures, pictureServices } from "./pictures.js";
import { startPython } from "./python.js";

/** @typedef {{id: number, route: string, body: Blob | string | Uint8Array, slowPages: number[]}} Request */

const IDLE_MILLISECONDS = 250;

// The parts of a start fail in promises that nobody waits for, or are only logged. Either way it would never end.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportCrash(event.reason);
});
const { instantiateStreaming } = WebAssembly;
/** @param {Response | PromiseLike<Response>} source @param {WebAssembly.Imports} [imports] */
WebAssembly.instantiateStreaming = (source, imports) => {
  const result = instantiateStreaming(source, imports);
  result.catch(reportCrash);
  return result;
};

const services = { ...pictureServices, ...pdfServices };
const started = startPython(services, self.name === "whole").then((pyodide) => pyodide.pyimport("host"));
let hasBeenAsked = false;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
started
  .then((host) => {
    postMessage({ id: 0 });
    // Requests that have been waiting for the start come first.
    setTimeout(() => hasBeenAsked || host.warm_up(), IDLE_MILLISECONDS);
  })
  .catch(reportCrash);

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
  hasBeenAsked = true;
  queue = queue.then(async () => postMessage({ id: data.id, reply: await answer(data) })).catch(reportCrash);
});

/** @param {unknown} error */
function reportCrash(error) {
  postMessage({ crash: String(error) });
}

/** @param {Request} request */
async function answer({ route, body, slowPages }) {
  const bytes = await readBytes(body);
  try {
    if (body instanceof Blob) await Promise.all([decodePicture(body), preparePdf(bytes, slowPages)]);
    const host = await started;
    return await parseWithPictures(host.answer(route, bytes));
  } finally {
    forgetPictures();
    forgetPdf();
    discard(bytes);
    if (body instanceof Blob) promptCollection();
  }
}

/** @param {Request["body"]} body */
async function readBytes(body) {
  if (body instanceof Blob) return new Uint8Array(await body.arrayBuffer());
  return typeof body === "string" ? new TextEncoder().encode(body) : body;
}
