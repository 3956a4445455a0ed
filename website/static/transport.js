// Takes the place of the page's transport.js in the site: a request goes to a worker, and never to the network.

import { Failure } from "./failure.js";
import { install } from "./install.js";
import { promptCollection } from "./memory.js";
import { removeNotice, showNotice } from "./notices.js";

const START_SECONDS = 90;
const CANNOT_START =
  "sudokulens could not start its reader. Close other tabs and try again, or bring the browser up to date.";
const CRASHED = "sudokulens stopped, perhaps for lack of memory. Try again, or choose a smaller picture.";

/** A page of a PDF has taken too long to draw. */
class SlowPage extends Error {
  /** @param {unknown} body The file. @param {number} page */
  constructor(body, page) {
    super();
    this.body = body;
    this.page = page;
  }
}

/** OpenCV.js or ONNX Runtime has needed a function that rehearsal.py has trimmed from its module. */
class MissingFunction extends Error {}
let needsWholeModules = false;

/** A worker, and the requests that it has yet to answer. */
class Python {
  /**
   * The worker reports that it has started as the reply to request 0.
   * @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void, body?: unknown}>}
   */
  #waiting = new Map();
  #lastId = 0;
  #isReady = false;
  /** @type {Worker | undefined} */
  #worker;
  /** The timer that ends a worker which is slow to start, or to draw a page of a PDF. */
  #watchdog = 0;
  #launched;
  hasEnded = false;

  constructor() {
    removeNotice("cannot-start");
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      this.#waiting.set(0, { resolve, reject });
    });
    this.#launched = installed.then(() => this.#start()).catch((error) => this.#crash(error));
    this.ready.catch((error) => {
      if (error instanceof MissingFunction) getPython();
      else showNotice("cannot-start", CANNOT_START, "Try again", getPython);
    });
  }

  /**
   * @param {{route: string, body: Blob | string | Uint8Array, slowPages: number[]}} request
   * @param {number} seconds
   */
  async request(request, seconds) {
    // The request is sent while Python is starting, so that its picture is decoded meanwhile.
    await this.#launched;
    if (this.hasEnded) await this.ready;
    const [id, { body }] = [++this.#lastId, request];
    const reply = new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject, body }));
    this.#worker?.postMessage({ id, ...request }, body instanceof Uint8Array ? [body.buffer] : []);
    await Promise.race([this.ready, reply]);
    // Python cannot be interrupted, so a worker that takes too long is replaced.
    const tooSlow = new Failure("timeout", `No answer came in ${seconds} seconds. Try again.`);
    const timer = setTimeout(() => this.#end(tooSlow), seconds * 1000);
    try {
      return await reply;
    } finally {
      clearTimeout(timer);
    }
  }

  #start() {
    this.#watchdog = setTimeout(() => this.#crash("Python has not started in time."), START_SECONDS * 1000);
    const name = needsWholeModules ? "whole" : "trimmed";
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    this.#worker.addEventListener("error", (event) => this.#crash(event.message));
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
  }

  /** @param {{crash?: string, drawing?: {page: number, seconds: number} | null, id?: number, reply?: any}} message */
  #receive({ crash, drawing, id, reply }) {
    clearTimeout(this.#watchdog);
    if (crash) this.#crash(crash);
    if (drawing) {
      const [oldest] = this.#waiting.values();
      this.#watchdog = setTimeout(() => this.#end(new SlowPage(oldest.body, drawing.page)), drawing.seconds * 1000);
    }
    if (id === undefined) return;
    this.#isReady = true;
    this.#waiting.get(id)?.resolve(reply);
    this.#waiting.delete(id);
  }

  /** @param {unknown} cause */
  #crash(cause) {
    // A worker that has ended may still have had a report under way.
    if (this.hasEnded) return;
    if (!needsWholeModules && /unreachable/i.test(String(cause))) {
      needsWholeModules = true;
      this.#end(new MissingFunction());
      return;
    }
    console.error(cause);
    this.#end(new Failure("internal", this.#isReady ? CRASHED : CANNOT_START));
  }

  /** @param {Error} error */
  #end(error) {
    this.hasEnded = true;
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.values()) reject(error);
  }
}

const installed = install(() => python.ready.catch(() => {}));
let python = new Python();

function getPython() {
  if (python.hasEnded) python = new Python();
  return python;
}

/**
 * Return Python's reply. A new worker is told of each page that took the last too long, and leaves that page out.
 *
 * @param {string} route
 * @param {Blob | string | Uint8Array} body
 * @param {number} seconds
 * @param {AbortSignal} [cancel]
 */
async function exchange(route, body, seconds, cancel) {
  const slowPages = [];
  while (!cancel?.aborted) {
    try {
      return await getPython().request({ route, body, slowPages }, seconds);
    } catch (error) {
      if (!(error instanceof SlowPage || error instanceof MissingFunction)) throw error;
      // A request can be sent again, except that a camera's frame has been handed over and is gone.
      if (body instanceof Uint8Array) throw new Failure("dropped", CRASHED);
      if (error instanceof SlowPage && error.body === body) slowPages.push(error.page);
    }
  }
}

/**
 * Send a request to Python, and return its reply. The `seconds` count from when Python has started.
 *
 * @param {string} route
 * @param {Blob | string | Uint8Array} body
 * @param {number} seconds
 * @param {AbortSignal} [cancel]
 * @returns {Promise<any>}
 */
export async function post(route, body, seconds, cancel) {
  const cancelled = new Failure("cancelled", "Cancelled.");
  if (cancel?.aborted) throw cancelled;
  // While a file is read, the page has nothing else to do.
  if (body instanceof Blob) promptCollection();
  const reply = await new Promise((resolve, reject) => {
    cancel?.addEventListener("abort", () => reject(cancelled));
    exchange(route, body, seconds, cancel).then(resolve, reject);
  });
  if (reply.error) throw new Failure(reply.error.code, reply.error.message, reply.error.action);
  return reply;
}
