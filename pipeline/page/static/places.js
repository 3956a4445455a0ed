// The page has two places, the start and a puzzle. The address says which, so Back and a reload do as expected.

import { byId, closeDialogs } from "./dom.js";

const PREFIX = "#puzzle=";
let showPlace = () => {};
let shownAddress = "";

/**
 * Call a function now, and whenever the place changes.
 *
 * @param {() => void} show
 */
export function watchPlace(show) {
  showPlace = () => {
    shownAddress = location.href;
    show();
  };
  addEventListener("popstate", followHistory);
  showPlace();
}

/** Back closes a dialog. If the dialog was closed in another way, its entry in the history is passed over. */
function followHistory() {
  const dialog = document.querySelector("dialog[open]");
  dialog?.dispatchEvent(new Event("cancel"));
  if (location.href !== shownAddress) showPlace();
  else if (dialog) closeDialogs();
  else if (!history.state?.isOfDialog) history.back();
}

/** Return the id of the work that the address names, or null at the start. */
export function getWorkId() {
  return location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : null;
}

/** @param {string} id */
export function goToWork(id) {
  if (id !== getWorkId()) setAddress(PREFIX + id, true);
  showPlace();
}

/** Go to the start, with a message if something has gone wrong. */
export function goHome(error = "", { canReturn = true } = {}) {
  const address = location.pathname + location.search;
  if (getWorkId() !== null) setAddress(address, canReturn);
  byId("home-error").textContent = error;
  showPlace();
}

/** @param {string} address @param {boolean} canReturn Whether Back leads to the place that is being left. */
function setAddress(address, canReturn) {
  if (canReturn && !history.state?.isOfDialog) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
