// Keeps one release of the site on the device, and serves it from there.
//
// The build puts `RELEASE` above this code, so every release has a service worker of its own. That is installed only
// once all its files are stored, and takes over when the user agrees or no page of the release before it is open.

/**
 * @typedef {{path: string, digest: string, size: number, type: string}} ReleaseFile
 * @typedef {{page: string, files: ReleaseFile[]}} Release
 */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {Release} */
const release = Reflect.get(scope, "RELEASE");
const home = scope.registration.scope;
// Sites under one host share their storage.
const CACHE = `sudokulens ${home}`;
const STALL_MILLISECONDS = 30_000;

scope.addEventListener("install", (event) => event.waitUntil(storeAll()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases().then(() => scope.clients.claim())));
scope.addEventListener("message", (event) => event.data === "take over" && scope.skipWaiting());
scope.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).startsWith(home) ? (origin + pathname).slice(home.length) : null;
  const file = release.files.find((each) => each.path === path);
  if (path === "share" && event.request.method === "POST") {
    event.respondWith(keepShared(event.request));
  } else if (path === "" || path === "index.html") {
    event.respondWith(new Response(release.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (file) {
    event.respondWith(obtain(file, () => {}));
  }
});

/**
 * Keep what another app has shared, and go to the page, whose inbox.js takes it from there.
 * @param {Request} request
 */
async function keepShared(request) {
  const inbox = await caches.open(`${CACHE} shared`);
  const headers = { "Content-Type": request.headers.get("Content-Type") ?? "" };
  await inbox.put(home, new Response(await request.blob(), { headers }));
  return Response.redirect(`${home}?shared`, 303);
}

/**
 * A file is stored under its digest, so a later release downloads only what has changed.
 * @param {ReleaseFile} file
 */
const keyOf = (file) => home + file.digest;

async function storeAll() {
  const progress = new BroadcastChannel(CACHE);
  const total = release.files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  try {
    for (const file of release.files) {
      await obtain(file, (bytes) => progress.postMessage({ share: (done + bytes) / total }));
      done += file.size;
    }
  } catch (error) {
    progress.postMessage({ failure: error instanceof Error ? error.name : "" });
    throw error;
  } finally {
    progress.close();
  }
}

/**
 * Return a file from the store, and download it first if it is not there.
 * @param {ReleaseFile} file
 * @param {(bytes: number) => void} report
 */
async function obtain(file, report) {
  const stored = await caches.match(keyOf(file), { cacheName: CACHE });
  if (stored) return stored;
  const content = await download(file, report);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== file.digest) {
    throw new Error(`${file.path} is not this release's.`);
  }
  // The type is the build's, since hosts differ in what they call WebAssembly. The policy binds the worker.
  const headers = {
    "Content-Type": file.type,
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-eval'",
  };
  // WebKit would not copy a bare array into the response, and would store nothing once that had been freed.
  const response = new Response(new Blob([content]), { headers });
  discard(content);
  await (await caches.open(CACHE)).put(keyOf(file), response.clone());
  return response;
}

/**
 * @param {ReleaseFile} file
 * @param {(bytes: number) => void} report
 */
async function download(file, report) {
  // In a tunnel a connection neither fails nor goes on, so one that stays silent is given up.
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  try {
    const response = await fetch(home + file.path, { cache: "no-cache", signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`${file.path} cannot be fetched.`);
    const content = new Uint8Array(file.size);
    const reader = response.body.getReader();
    let filled = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
      content.set(chunk.value, filled);
      filled += chunk.value.length;
      discard(chunk.value);
      report(filled);
    }
    return content;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Free an array's memory now, as memory.js does. An idle worker collects no garbage, and shares the page's process.
 * @param {Uint8Array} array
 */
function discard({ buffer }) {
  const { port1, port2 } = new MessageChannel();
  port2.close(); // This comes first, or Firefox keeps the message for good.
  port1.postMessage(null, [buffer]);
  port1.close();
}

async function dropOtherReleases() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(release.files.map(keyOf));
  for (const request of await cache.keys()) {
    // A later release keeps its files here too. It will drop the others when it takes over.
    if (scope.registration.installing || scope.registration.waiting) return;
    if (!wanted.has(request.url)) await cache.delete(request);
  }
}
