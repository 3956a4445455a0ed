// Has the service worker store the site on the first visit, and shows how that is going.

import { announce, html } from "./dom.js";

const RETRY_MILLISECONDS = 5000;
const PRAISE_MILLISECONDS = 4000;
const HOME = new URL("..", import.meta.url).href;

const words = html("span");
const bar = html("progress", { max: 1, value: 0, "aria-label": "Download" });
const banner = html("aside", { id: "installing", "aria-label": "Offline copy" }, words, bar);

/** Resolve once the site's files can be loaded: from the device, or from the network if it cannot keep them. */
export async function install() {
  if (navigator.serviceWorker?.controller) {
    // This looks for a newer release, which then waits until every page of this one is closed.
    (await navigator.serviceWorker.getRegistration())?.update().catch(() => {});
    return;
  }
  const isStored = "serviceWorker" in navigator && (await storeSite());
  say(isStored ? "Ready. sudokulens now works offline." : "This browser cannot keep sudokulens for use offline.");
  bar.hidden = true;
  setTimeout(() => banner.remove(), PRAISE_MILLISECONDS);
}

/** Try until the site is stored. Return false if the browser will not have that, or has no room. */
async function storeSite() {
  const progress = new BroadcastChannel(`sudokulens ${HOME}`);
  let isFull = false;
  progress.addEventListener("message", ({ data }) => {
    isFull ||= data.failure === "QuotaExceededError";
    if (data.share > bar.value) {
      bar.value = data.share;
      say("Downloading sudokulens, once, for use offline…");
    }
  });
  say("Downloading sudokulens, once, for use offline…");
  try {
    while (!isFull) {
      // The network's failures are TypeErrors. Any other is the browser's refusal.
      const registration = await navigator.serviceWorker.register(`${HOME}service-worker.js`).catch((error) => {
        if (error.name !== "TypeError") throw error;
      });
      if (registration && (await awaitActivation(registration))) return true;
      say("The download was interrupted. It carries on when the connection is back.");
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  } catch (error) {
    console.warn(error);
  } finally {
    progress.close();
  }
  return false;
}

/** @param {ServiceWorkerRegistration} registration */
async function awaitActivation(registration) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resume) => worker.addEventListener("statechange", resume, { once: true }));
  }
  return worker?.state === "activated";
}

/** @param {string} sentence */
function say(sentence) {
  if (sentence === words.textContent) return;
  words.textContent = sentence;
  document.body.append(banner);
  announce(sentence);
}
