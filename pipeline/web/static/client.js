// The page's only way to Python. Everything that it sends and gets back is a file's bytes or plain JSON.

/** @import {Format, Opened, Reply} from "./types.js" */

const MAX_FILE_MIB = 64;
const OPEN_SECONDS = 240;
const ASK_SECONDS = 45;
const BUSY_RETRIES = 5;
const REFUSALS = ["bad_request", "too_large", "unreadable"];

/** A request that gave no answer. Its message is fit to show. */
export class Failure extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** Whether the fault lies in what was sent, so that sending it again is no use. */
  get isRefusal() {
    return REFUSALS.includes(this.code);
  }
}

/**
 * Refuse a file that is too large, before it is read into memory.
 *
 * @param {number} bytes
 */
export function checkSize(bytes) {
  if (bytes > MAX_FILE_MIB * 2 ** 20) {
    const size = Math.ceil(bytes / 2 ** 20);
    throw new Failure("too_large", `The file is ${size} MiB, and the limit is ${MAX_FILE_MIB}. Choose a smaller copy.`);
  }
}

/**
 * Read a file or a text. This is the only call that looks at pixels.
 *
 * @param {Blob} content
 *
 * @param {{page?: number, rules?: string[]}} wanted By default, the first page with a puzzle and the rules it shows.
 *
 * @param {AbortSignal} cancel
 *
 * @returns {Promise<Opened>}
 */
export function openFile(content, { page, rules }, cancel) {
  const query = new URLSearchParams();
  if (page) query.set("page", String(page));
  if (rules) query.set("rules", rules.join() || "classic");
  return post(`open?${query}`, content, OPEN_SECONDS, cancel);
}

/** @param {object} request @returns {Promise<Reply>} */
export function ask(request) {
  return post("ask", JSON.stringify(request), ASK_SECONDS);
}

/** @param {object} request @returns {Promise<Format[]>} */
export async function listFormats(request) {
  return (await post("ask", JSON.stringify(request), ASK_SECONDS)).formats;
}

/**
 * @param {string} route
 *
 * @param {BodyInit} body
 *
 * @param {number} seconds
 *
 * @param {AbortSignal} [cancel]
 *
 * @returns {Promise<any>}
 */
async function post(route, body, seconds, cancel) {
  const stopper = new AbortController();
  const tooSlow = new Failure("timeout", `No answer came in ${seconds} seconds. Check the connection, and try again.`);
  const timer = setTimeout(() => stopper.abort(tooSlow), seconds * 1000);
  const stop = () => stopper.abort(new Failure("cancelled", "Cancelled."));
  if (cancel?.aborted) stop();
  cancel?.addEventListener("abort", stop);
  try {
    for (let retries = BUSY_RETRIES; ; retries--) {
      const response = await fetch(`api/page/${route}`, { method: "POST", body, signal: stopper.signal });
      if (response.ok) return await response.json();
      if (response.status !== 503 || !retries) throw await readFailure(response);
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  } catch (error) {
    if (stopper.signal.aborted) throw stopper.signal.reason;
    if (error instanceof Failure) throw error;
    throw new Failure("offline", "sudokulens cannot be reached. Check that it is still running, and the connection.");
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Response} response */
async function readFailure(response) {
  const error = (await response.json().catch(() => null))?.error;
  if (!error || error.code === "internal") {
    return new Failure("internal", "sudokulens could not answer. Its terminal says why.");
  }
  return new Failure(error.code, error.message);
}
