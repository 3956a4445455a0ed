// Hands a file to the browser to save.

import { html } from "./dom.js";

const KEPT_MILLISECONDS = 60_000;

/** @param {File} file */
export function download(file) {
  const address = URL.createObjectURL(file);
  html("a", { href: address, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEPT_MILLISECONDS);
}
