// The page's only way to Python. Everything that it sends and gets back is a file's bytes or plain JSON.

import { Failure } from "./failure.js";
import { post } from "./transport.js";

export { Failure };

/** @import {Format, Opened, PuzzleRecord, Reply} from "./types.js" */

const MAX_FILE_MIB = 64;
const OPEN_SECONDS = 240;
const ASK_SECONDS = 45;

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
 * @param {{page?: number, rules?: string[]}} wanted By default, the first page with a puzzle and the rules it shows.
 * @param {AbortSignal} cancel
 * @returns {Promise<Opened>}
 */
export function openFile(content, { page, rules }, cancel) {
  const query = new URLSearchParams();
  if (page) query.set("page", String(page));
  if (rules) query.set("rules", rules.join() || "classic");
  return post(`open?${query}`, content, OPEN_SECONDS, cancel);
}

/** @param {object} request @param {AbortSignal} [cancel] @returns {Promise<Reply>} */
export function ask(request, cancel) {
  return post("ask", JSON.stringify(request), ASK_SECONDS, cancel);
}

/**
 * Return the index of the first of some records that is of a request's puzzle, or null.
 *
 * @param {object} request
 * @param {PuzzleRecord[]} stored
 * @param {AbortSignal} cancel
 * @returns {Promise<number | null>}
 */
export async function findStored(request, stored, cancel) {
  const body = JSON.stringify({ ...request, stored, question: { ask: "find" } });
  return (await post("ask", body, ASK_SECONDS, cancel)).index;
}

/**
 * Return a request's puzzle as it is read in the light of an earlier record, and a sentence on what has changed.
 *
 * @param {object} request
 * @param {PuzzleRecord} earlier
 * @param {AbortSignal} cancel
 * @returns {Promise<{record: PuzzleRecord, changes: string}>}
 */
export function join(request, earlier, cancel) {
  return post("ask", JSON.stringify({ ...request, stored: [earlier], question: { ask: "join" } }), ASK_SECONDS, cancel);
}

/** @param {object} request @returns {Promise<Format[]>} */
export async function listFormats(request) {
  return (await post("ask", JSON.stringify(request), ASK_SECONDS)).formats;
}

/**
 * Make a request of the live view that `query.view` names. pipeline/page/game/live.py describes them.
 *
 * @param {"follow" | "read" | "take" | "stop"} action
 * @param {Record<string, string | number>} query
 * @param {Uint8Array<ArrayBuffer>} [pixels]
 */
export function callLiveView(action, query, pixels) {
  const parameters = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  return post(`live/${action}?${parameters}`, pixels ?? "", ASK_SECONDS);
}
