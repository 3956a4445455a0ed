// The page has two places, the start and a puzzle. The address says which, so Back and a reload do as expected.

import { byId } from "./dom.js";

const PREFIX = "#puzzle=";
let arrive = () => {};

/**
 * Call a function now, and whenever the place changes.
 *
 * @param {() => void} show
 */
export function watchPlace(show) {
  arrive = show;
  addEventListener("popstate", show);
  show();
}

/** Return the id of the work that the address names, or null at the start. */
export function getWorkId() {
  return location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : null;
}

/** @param {string} id */
export function goToWork(id) {
  if (id !== getWorkId()) history.pushState(null, "", PREFIX + id);
  arrive();
}

/** Go to the start, with a message if something has gone wrong. */
export function goHome(error = "", { canReturn = true } = {}) {
  const address = location.pathname + location.search;
  if (getWorkId() !== null) history[canReturn ? "pushState" : "replaceState"](null, "", address);
  byId("home-error").textContent = error;
  arrive();
}
