// Has the service worker store the site on the first visit, and shows how that is going.

import { html } from "./dom.js";
import { hideBanner, showBanner } from "./notices.js";
import { watchUpdates } from "./updates.js";

const RETRY_MILLISECONDS = 5000;
const DOWNLOADING = "Downloading sudokulens, once, for use offline…";
export const HOME = new URL("..", import.meta.url).href;

const bar = html("progress", { max: 1, value: 0, "aria-label": "Download" });

/**
 * Resolve once the site's files can be loaded: from the device, or from the network if it cannot keep them.
 * @param {() => Promise<unknown>} awaitPython resolves once Python has started, or has failed to.
 */
export async function install(awaitPython) {
  let isStored = Boolean(navigator.serviceWorker?.controller);
  if (!isStored) {
    isStored = "serviceWorker" in navigator && (await storeSite());
    // The host may have replaced this page's release meanwhile, and then Python's files are nowhere to be had.
    if (isStored && (await hasOtherRelease())) return new Promise(() => location.reload());
    showBanner(
      isStored ? "Ready. sudokulens now works offline." : "This browser cannot keep sudokulens for use offline.",
    );
    hideBanner();
  }
  if (!isStored) return;
  watchUpdates(awaitPython);
  // The address without its last slash is out of the service worker's reach. A host answers it with a permanent
  // redirect, which the browser then remembers and follows offline.
  if (new URL(HOME).pathname !== "/") fetch(HOME.slice(0, -1)).catch(() => {});
}

/** Tell whether the page that a reload would bring takes its scripts from another folder than this one. */
async function hasOtherRelease() {
  const folder = new URL(".", import.meta.url).href.slice(HOME.length);
  const response = await fetch(HOME).catch(() => null);
  return response?.ok && !(await response.text()).includes(folder);
}

/** Try until the site is stored. Return false if the browser will not have that, or has no room. */
async function storeSite() {
  const progress = new BroadcastChannel(`sudokulens ${HOME}`);
  let isFull = false;
  progress.addEventListener("message", ({ data }) => {
    isFull ||= data.failure === "QuotaExceededError";
    if (data.share > bar.value) {
      bar.value = data.share;
      showBanner(DOWNLOADING, bar);
    }
  });
  showBanner(DOWNLOADING, bar);
  try {
    while (!isFull) {
      // The network's failures are TypeErrors. Any other is the browser's refusal.
      const registration = await navigator.serviceWorker.register(`${HOME}service-worker.js`).catch((error) => {
        if (error.name !== "TypeError") throw error;
      });
      if (registration && (await awaitActivation(registration))) return true;
      showBanner("The download was interrupted. It carries on when the connection is back.", bar);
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
