// Takes the place of the page's transport.js in the site: a request goes to a worker, and never to the network.

import { Failure } from "./failure.js";
import { install } from "./install.js";

const CANNOT_START =
  "sudokulens cannot start in this browser. Close other tabs and reload, or bring the browser up to date.";
const CRASHED = "sudokulens stopped, perhaps for lack of memory. Try again, or choose a smaller picture.";

/** A worker, and the requests that it has yet to answer. */
class Python {
  /**
   * The worker reports that it has started as the reply to request 0.
   * @type {Map<number, {resolve: (reply: any) => void, reject: (failure: Failure) => void}>}
   */
  #waiting = new Map();
  #lastId = 0;
  #isReady = false;
  /** @type {Worker | undefined} */
  #worker;
  hasEnded = false;

  constructor() {
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      this.#waiting.set(0, { resolve, reject });
      installed.then(() => this.#start());
    });
    // A failure to start is told with the first request.
    this.ready.catch(() => {});
  }

  /** @param {string} route @param {Blob | string | Uint8Array} body @param {number} seconds */
  async request(route, body, seconds) {
    await this.ready;
    const id = ++this.#lastId;
    // Python cannot be interrupted, so a worker that takes too long is replaced.
    const tooSlow = new Failure("timeout", `No answer came in ${seconds} seconds. Try again.`);
    const timer = setTimeout(() => this.#end(tooSlow), seconds * 1000);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        this.#worker?.postMessage({ id, route, body }, body instanceof Uint8Array ? [body.buffer] : []);
      });
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
    }
  }

  #start() {
    const crash = () => this.#end(new Failure("internal", this.#isReady ? CRASHED : CANNOT_START));
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.addEventListener("error", crash);
    this.#worker.addEventListener("message", ({ data }) => {
      if (data.crash) {
        console.error(data.crash);
        crash();
      } else {
        this.#isReady = true;
        this.#waiting.get(data.id)?.resolve(data.reply);
      }
    });
  }

  /** @param {Failure} failure */
  #end(failure) {
    this.hasEnded = true;
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.values()) reject(failure);
  }
}

const installed = install();
let python = new Python();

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
  if (python.hasEnded) python = new Python();
  const reply = await new Promise((resolve, reject) => {
    cancel?.addEventListener("abort", () => reject(cancelled));
    python.request(route, body, seconds).then(resolve, reject);
  });
  if (reply.error) throw new Failure(reply.error.code, reply.error.message, reply.error.action);
  return reply;
}
