// Looks for a newer release, and offers it once the service worker has stored all of it.

import { hideBanner, showBanner, showNotice } from "./notices.js";
import { getWorkId } from "./places.js";

export async function watchUpdates() {
  const registration = await navigator.serviceWorker.ready;
  const offerIfStored = () => registration.waiting && offer(registration);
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

/** @param {ServiceWorkerRegistration} registration */
function offer(registration) {
  const takeOver = () => registration.waiting?.postMessage("take over");
  showNotice("update", "A new version of sudokulens is ready. Your puzzles are kept.", "Update now", takeOver);
  // The address is asked, because an update that was stored earlier is offered before either screen is shown.
  if (getWorkId() === null) return;
  showBanner("A new version of sudokulens is ready. The start screen has a button for it.");
  hideBanner();
}
