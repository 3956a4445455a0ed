// Carries requests to the server. The site has another module in place of this one, which carries them to a worker.

import { Failure } from "./failure.js";

const BUSY_RETRIES = 5;

/**
 * Send a request to Python, and return its reply.
 *
 * @param {string} route
 * @param {Blob | string | Uint8Array<ArrayBuffer>} body
 * @param {number} seconds
 * @param {AbortSignal} [cancel]
 * @returns {Promise<any>}
 */
export async function post(route, body, seconds, cancel) {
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
  return new Failure(error.code, error.message, error.action);
}
