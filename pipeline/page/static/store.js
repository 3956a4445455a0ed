// Keeps works and their sources in the browser. A source is large and is written once; a work is written at each act.

import { listSourceIds } from "./work.js";

/** @import {SourceRef, Source, Work} from "./types.js" */

const WORKS = "works";
const SOURCES = "sources";
const otherTabs = new BroadcastChannel("sudokulens");

/** Where the browser refuses storage, or is full, the visit goes on from these. */
const unsaved = { [WORKS]: new Map(), [SOURCES]: new Map() };

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {Promise<unknown> | undefined} */
let requestToKeep;

// A browser holds on to all that it has read from its database until its next full collection, which comes to megabytes
// for each photo. So the works, and the source that was stored last, are not read again.
/** @type {Promise<Map<string, Work>> | null} */
let storedWorks = null;
/** @type {Source | undefined} */
let lastSource;
// A tab in the background may miss what others tell it.
document.addEventListener("visibilitychange", dropCopies);
otherTabs.addEventListener("message", dropCopies);

function dropCopies() {
  storedWorks = null;
  lastSource = undefined;
}

/**
 * Store a work, and with it whatever could not be stored before.
 *
 * @param {Work} work
 */
export async function saveWork(work) {
  if (!(await save(WORKS, work))) return;
  // Some browsers ask the user, so this waits until there is something to keep. Plain HTTP has no such request.
  requestToKeep ??= navigator.storage?.persist().catch(() => {});
  otherTabs.postMessage(work.id);
  for (const source of [...unsaved[SOURCES].values()]) await save(SOURCES, source);
  for (const other of [...unsaved[WORKS].values()]) if (await save(WORKS, other)) otherTabs.postMessage(other.id);
}

/**
 * Tell whether the last attempt to store a work, or its source, failed.
 *
 * @param {Work} work
 */
export function isUnsaved(work) {
  return unsaved[WORKS].has(work.id) || listSourceIds(work).some((id) => unsaved[SOURCES].has(id));
}

export function hasUnsaved() {
  return unsaved[WORKS].size > 0 || unsaved[SOURCES].size > 0;
}

/** Tell whether the browser has promised to keep what is stored, or this is an installed copy, which it spares. */
export async function isProtected() {
  if (matchMedia("(display-mode: standalone)").matches) return true;
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}

/** @param {Source} source */
export function saveSource(source) {
  lastSource = source;
  return save(SOURCES, source);
}

/** @param {string} id @returns {Promise<Work | undefined>} */
export function loadWork(id) {
  return load(WORKS, id);
}

/** @param {string} id @returns {Promise<Source | undefined>} */
export async function loadSource(id) {
  return lastSource?.id === id ? lastSource : load(SOURCES, id);
}

/** @param {SourceRef | null} ref */
export async function loadPuzzle(ref) {
  return ref ? (await loadSource(ref.id))?.puzzles[ref.index] : undefined;
}

/**
 * Return every work, the latest first. They are shared, so a caller copies one before changing it.
 *
 * @returns {Promise<Work[]>}
 */
export async function listWorks() {
  const stored = (await readStoredWorks()) ?? [];
  const works = [...stored.filter((work) => !unsaved[WORKS].has(work.id)), ...unsaved[WORKS].values()];
  return works.sort((first, second) => second.savedAt - first.savedAt);
}

/** Return the works that are in the database, or null if it cannot be read. */
async function readStoredWorks() {
  storedWorks ??= transact(WORKS, "readonly", (store) => store.getAll()).then(
    (/** @type {Work[]} */ all) => new Map(all.map((work) => [work.id, work])),
  );
  const works = await storedWorks.catch(dropCopies);
  return works ? [...works.values()] : null;
}

/**
 * Remove some works, and every photo that no other work needs.
 *
 * @param {Work[]} works
 */
export async function forget(works) {
  for (const work of works) await remove(WORKS, work.id).finally(dropCopies);
  const others = await readStoredWorks();
  const needed = [...(others ?? []), ...unsaved[WORKS].values()].flatMap(listSourceIds);
  const sourceIds = [...unsaved[SOURCES].keys()];
  // If the other works cannot be read, any stored photo may be one of theirs.
  if (others) sourceIds.push(...(await transact(SOURCES, "readonly", (store) => store.getAllKeys()).catch(() => [])));
  for (const id of sourceIds) if (!needed.includes(id)) await remove(SOURCES, id);
  for (const work of works) otherTabs.postMessage(work.id);
}

/**
 * Call a function with the id of each work that another tab saves or forgets.
 *
 * @param {(id: string) => void} listen
 */
export function watchOtherTabs(listen) {
  otherTabs.onmessage = (event) => listen(event.data);
}

/** @param {typeof WORKS | typeof SOURCES} name @param {{id: string}} value */
async function save(name, value) {
  try {
    await transact(name, "readwrite", (store) => store.put(value));
    if (name === WORKS) updateCopy(/** @type {Work} */ (structuredClone(value)));
    unsaved[name].delete(value.id);
    return true;
  } catch {
    unsaved[name].set(value.id, value);
    return false;
  }
}

/** @param {Work} work */
function updateCopy(work) {
  storedWorks?.then((works) => works.set(work.id, work), dropCopies);
}

/** @param {typeof WORKS | typeof SOURCES} name @param {string} id */
async function load(name, id) {
  return unsaved[name].get(id) ?? transact(name, "readonly", (store) => store.get(id)).catch(() => undefined);
}

/** @param {typeof WORKS | typeof SOURCES} name @param {string} id */
async function remove(name, id) {
  // What could not be saved last time may still have an earlier copy in the database.
  const wasUnsaved = unsaved[name].delete(id);
  try {
    await transact(name, "readwrite", (store) => store.delete(id));
  } catch (error) {
    if (!wasUnsaved) throw error;
  }
}

/**
 * Run one request. A browser may close the connection at any time, as Safari does in a tab that is in the background,
 * so a request that fails is tried once more on a new one.
 *
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>}
 */
async function transact(name, mode, act) {
  const used = (connection ??= connect());
  try {
    return await runTransaction(await used, name, mode, act);
  } catch {
    // Another request may have replaced the connection already.
    if (connection === used) {
      used.then((database) => database.close()).catch(() => {});
      connection = connect();
    }
    return runTransaction(await connection, name, mode, act);
  }
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("sudokulens");
    request.onupgradeneeded = () => {
      for (const name of [WORKS, SOURCES]) request.result.createObjectStore(name, { keyPath: "id" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBDatabase} database
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>}
 */
function runTransaction(database, name, mode, act) {
  const transaction = database.transaction(name, mode);
  const request = act(transaction.objectStore(name));
  // Without this a write waits for the page to be idle, and a reload could come first. A read must not be committed:
  // Chromium would then report it complete while a large value is still on its way from the disk.
  if (mode === "readwrite") transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}
