// What the site tells of itself: a banner that passes, and notices with a button that stay on the start screen.

import { announce, button, byId, html } from "./dom.js";
import { getWorkId } from "./places.js";

const BANNER_MILLISECONDS = 4000;

const words = html("span");
const banner = html("aside", { id: "banner", "aria-label": "About sudokulens" });
let hidingTimer = 0;

/** @param {string} sentence @param {HTMLElement} [progress] */
export function showBanner(sentence, progress) {
  clearTimeout(hidingTimer);
  if (banner.isConnected && sentence === words.textContent) return;
  words.textContent = sentence;
  banner.replaceChildren(words, progress ?? "");
  document.body.append(banner);
  announce(sentence);
}

/** Take the banner away, once there has been time to read it. */
export function hideBanner() {
  hidingTimer = setTimeout(() => banner.remove(), BANNER_MILLISECONDS);
}

/** @param {string} id @param {string} sentence @param {string} label @param {() => unknown} press */
export function showNotice(id, sentence, label, press) {
  removeNotice(id);
  const action = button(label, press, { class: "primary" });
  byId("home-error").before(html("div", { id, class: "site-notice" }, html("p", {}, sentence), action));
  if (getWorkId() === null) announce(sentence);
}

/** @param {string} id */
export function removeNotice(id) {
  document.getElementById(id)?.remove();
}
