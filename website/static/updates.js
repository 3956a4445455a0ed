// Looks for a newer release, and offers it once the service worker has stored all of it.

import { hideBanner, showBanner, showNotice } from "./notices.js";
import { getWorkId } from "./places.js";

/** @param {() => Promise<unknown>} awaitPython resolves once Python has started, or has failed to. */
export async function watchUpdates(awaitPython) {
  const registration = await navigator.serviceWorker.ready;
  // Chromium may put off the change for half a minute if the old service worker is still giving Python its files.
  const takeOver = () => awaitPython().then(() => registration.waiting?.postMessage("take over"));
  const offerIfStored = () => registration.waiting && offer(takeOver);
  const watchDownload = () => registration.installing?.addEventListener("statechange", offerIfStored);
  const look = () => document.hidden || registration.update().catch(() => {});
  offerIfStored();
  watchDownload();
  registration.addEventListener("updatefound", watchDownload);
  // An installed site may stay open for weeks, so it looks again whenever it comes to the front.
  document.addEventListener("visibilitychange", look);
  look();

  // The release that this page belongs to is then gone, whichever tab asked for that.
  const own = registration.active;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (navigator.serviceWorker.controller !== own) location.reload();
  });
}

/** @param {() => unknown} takeOver */
function offer(takeOver) {
  showNotice("update", "A new version of sudokulens is ready. Your puzzles are kept.", "Update now", takeOver);
  // The address is asked, because an update that was stored earlier is offered before either screen is shown.
  if (getWorkId() === null) return;
  showBanner("A new version of sudokulens is ready. The start screen has a button for it.");
  hideBanner();
}
