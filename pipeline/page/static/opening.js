// Starts work on a puzzle: from the camera, a file, the clipboard or an empty grid.

import { isBackup, restoreBackup } from "./backup.js";
import { watchBlankGrids } from "./blanks.js";
import { mayHaveCamera } from "./camera.js";
import { Failure, checkSize, openFile } from "./client.js";
import { button, byId, closeDialogs, find, html, onPress, showDialog } from "./dom.js";
import { isSolution, joinStoredWork } from "./joining.js";
import { openLiveView, watchLiveView } from "./live.js";
import { goHome, goToWork } from "./places.js";
import { RULES, askForRules } from "./rules.js";
import { listWorks, saveSource, saveWork } from "./store.js";
import { drawPhotoThumbnail, drawThumbnail } from "./thumbnail.js";
import { VERSION, makeId, startWork } from "./work.js";

/** @import {Act, Arrival, Puzzle, Source} from "./types.js" */

const NO_BACKUP = "“Save all to a file” did not make this file. To open a puzzle, use “Choose a file”.";
const NO_FILE = "Choose the file again for its other pages.";

/**
 * The file that was opened last, kept until the tab closes so that its other pages can be read.
 *
 * @type {{name: string, content: Blob, pages: Map<number, Source>} | null}
 */
let lastFile = null;

/** @type {Arrival | null} */
let arrival = null;

/**
 * Return what is to be told of a work that a puzzle has just been recognised as, once.
 *
 * @param {string} workId
 */
export function takeArrival(workId) {
  const taken = arrival?.workId === workId ? arrival : null;
  arrival = null;
  return taken;
}

export function watchOpening() {
  onPress("take", () => (mayHaveCamera() ? openLiveView() : byId("camera").click()));
  onPress("choose", () => byId("file").click());
  watchLiveView((opened) => choose({ ...opened, id: makeId(), name: "From the camera" }, 0));
  onPress("restore", () => byId("backup").click());
  for (const id of ["camera", "library", "file", "backup"]) {
    const input = find(id, HTMLInputElement);
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      if (file) await (id === "backup" ? openBackup(file) : openContent(file, file.name));
      input.value = "";
    });
  }
  onPress("start-paste", () => {
    find("paste-text", HTMLTextAreaElement).value = byId("paste-error").textContent = "";
    showDialog("paste");
  });
  byId("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    openText(find("paste-text", HTMLTextAreaElement).value);
  });
  watchBlankGrids();
  document.addEventListener("paste", (event) => {
    const isInField = event.target instanceof Element && event.target.matches("input, textarea");
    if (event.clipboardData && (event.clipboardData.files.length || !isInField)) receive(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) receive(event.dataTransfer);
  });
}

/**
 * Tell whether a source has other puzzles or pages to offer.
 *
 * @param {Source | undefined} source
 */
export function hasChoices(source) {
  return source !== undefined && (source.puzzles.length !== 1 || source.notices.length > 0 || source.pages > 1);
}

/**
 * Offer the puzzles of a source, and the other pages of its file.
 *
 * @param {Source} source
 */
export function showChoices(source) {
  const { puzzles, page, pages } = source;
  const tiles = puzzles.map((puzzle, index) => {
    const label = labelChoice(puzzle, puzzle.record.grid ?? index + 1);
    return html(
      "li",
      {},
      button(label, () => choose(source, index)),
    );
  });
  const count = puzzles.filter((puzzle) => !puzzle.is_solution).length;
  const found = `${count || "No"} ${count > 1 ? "puzzles" : "puzzle"}`;
  byId("choices-title").textContent = pages > 1 ? `${found} on page ${page}` : `${found} found`;
  const lacksFile = pages > 1 && !canTurnPages(source);
  byId("choices-notice").textContent = [...source.notices, ...(lacksFile ? [NO_FILE] : [])].join(" ");
  byId("name-page-rules").hidden = source.action !== "name_rules";
  byId("name-page-rules").onclick = () => askForRules([], RULES, (rules) => readPage(page, source, rules));
  byId("choices-list").replaceChildren(...tiles);
  const [form, number] = [find("pages", HTMLFormElement), find("page", HTMLInputElement)];
  form.hidden = !canTurnPages(source);
  Object.assign(number, { value: page, max: pages });
  byId("page-count").textContent = `of ${pages}`;
  form.onsubmit = (event) => {
    event.preventDefault();
    readPage(number.valueAsNumber, source);
  };
  byId("previous-page").onclick = () => readPage(page > 1 ? page - 1 : pages, source);
  byId("next-page").onclick = () => readPage(page < pages ? page + 1 : 1, source);
  showDialog("choices");
}

/**
 * A printed solution has no picture, which would give its digits away.
 *
 * @param {Puzzle} puzzle
 * @param {number} number
 */
function labelChoice({ record, photo, is_solution }, number) {
  if (is_solution) return html("span", {}, `Show solution ${number}`);
  return html("span", {}, photo ? drawPhotoThumbnail(photo.picture) : drawThumbnail(record), `Puzzle ${number}`);
}

/**
 * A file that is chosen again is known by its name and size.
 *
 * @param {Source} source
 */
function canTurnPages({ pages, name, bytes }) {
  return pages > 1 && lastFile?.name === name && lastFile.content.size === bytes;
}

/** @param {DataTransfer} transfer */
function receive(transfer) {
  const [file, text] = [transfer.files[0], transfer.getData("text/plain")];
  // A spreadsheet puts a picture of its cells beside their text, and the text is exact.
  if (file && !text.includes("\t")) openContent(file, file.name);
  else if (text.trim()) openText(text);
}

/**
 * Open a text. If that fails, it stays in the paste box to be mended.
 *
 * @param {string} text
 */
export function openText(text) {
  return openContent(new Blob([text]), "Pasted puzzle", (message) => {
    find("paste-text", HTMLTextAreaElement).value = text;
    showDialog("paste");
    byId("paste-error").textContent = message;
  });
}

/** @param {Blob} file @param {string} name @param {(message: string) => void} [report] */
export function openContent(file, name, report) {
  return whileReading(name, report, async (cancel) => {
    if (await isBackup(file).catch(failToRead)) return restore(file, cancel);
    checkSize(file.size);
    // A phone may take a picked file away again, so its bytes are copied at once.
    const bytes = await file.arrayBuffer().catch(failToRead);
    await readFile(new Blob([bytes]), name, undefined, cancel);
  });
}

/** @param {File} file */
function openBackup(file) {
  return whileReading(file.name, undefined, async (cancel) => {
    if (await isBackup(file).catch(failToRead)) return restore(file, cancel);
    throw new Failure("unreadable", NO_BACKUP);
  });
}

/** @param {Blob} file @param {AbortSignal} cancel */
async function restore(file, cancel) {
  byId("home-news").textContent = await restoreBackup(file, cancel).catch(failToRead);
  goHome();
}

/** @returns {never} */
function failToRead() {
  throw new Failure("unreadable", "The browser cannot read this file. Choose it again.");
}

/** @param {Blob} content @param {string} name @param {string[] | undefined} rules @param {AbortSignal} cancel */
async function readFile(content, name, rules, cancel) {
  // Rules that the puzzle does not show are refused too, and the user may then name others.
  const offerAgain = (/** @type {string} */ why) => {
    goHome(`${name}: ${why}`);
    byId("name-rules").hidden = false;
  };
  byId("name-rules").onclick = () =>
    askForRules(rules ?? [], RULES, (chosen) => {
      whileReading(name, offerAgain, (signal) => readFile(content, name, chosen, signal));
    });
  const source = await readSource(content, name, { rules }, cancel);
  lastFile = source.pages > 1 ? { name, content, pages: new Map([[source.page, source]]) } : null;
  if (hasChoices(source)) showChoices(source);
  else await goToPuzzle(source, 0, cancel);
}

/**
 * @param {Blob} content
 * @param {string} name
 * @param {{page?: number, rules?: string[]}} wanted
 * @param {AbortSignal} cancel
 * @returns {Promise<Source>}
 */
async function readSource(content, name, wanted, cancel) {
  return { ...(await openFile(content, wanted, cancel)), id: makeId(), name, bytes: content.size };
}

/**
 * Offer a page of the last file. If it cannot be read, the page that was on show comes back.
 *
 * @param {number} page
 * @param {Source} shown
 * @param {string[]} [rules] The rules that the user has named for a page that was refused.
 */
function readPage(page, shown, rules) {
  const file = lastFile;
  if (!file) return;
  const report = (/** @type {string} */ why) => showChoices({ ...shown, notices: [`Page ${page}: ${why}`] });
  whileReading(`page ${page}`, report, async (cancel) => {
    const { name, content, pages } = file;
    // A file whose puzzles were all refused is shown at its first page, which may be only a cover.
    const wanted = rules && page === 1 ? { rules } : { page, rules };
    const known = rules ? undefined : pages.get(page);
    const source = known ?? (await readSource(content, name, wanted, cancel));
    pages.set(source.page, source);
    showChoices(source);
  });
}

/**
 * Keep the last puzzle out of reach while another is read. A failure leaves it too, so that none of its verdicts can be
 * taken for the new one's.
 *
 * @param {string} name
 * @param {((message: string) => void) | undefined} report
 * @param {(cancel: AbortSignal) => Promise<void>} read
 */
async function whileReading(name, report, read) {
  const [dialog, stopper] = [find("reading", HTMLDialogElement), new AbortController()];
  dialog.dispatchEvent(new Event("cancel"));
  dialog.oncancel = byId("cancel-reading").onclick = () => stopper.abort();
  byId("reading-name").textContent = name;
  byId("home-error").textContent = byId("home-news").textContent = "";
  byId("name-rules").hidden = true;
  showDialog("reading");
  try {
    await read(stopper.signal);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.code === "cancelled") return;
    closeDialogs();
    const wantsRules = error.action === "name_rules";
    byId("name-rules").hidden = !wantsRules;
    if (report && !wantsRules) report(error.message);
    else goHome(`${name}: ${error.message}`);
  }
}

/** @param {Source} source @param {number} index */
function choose(source, index) {
  return whileReading(source.name, undefined, (cancel) => goToPuzzle(source, index, cancel));
}

/**
 * Go to the work on a puzzle, which is begun if there is none.
 *
 * @param {Source} source
 * @param {number} index
 * @param {AbortSignal} cancel
 */
async function goToPuzzle(source, index, cancel) {
  const id = `${source.id}-${index}`;
  const isIt = (/** @type {Act} */ act) => act.kind === "join" && `${act.source.id}-${act.source.index}` === id;
  const works = (await listWorks()).filter((work) => work.version <= VERSION);
  const begun = works.find((work) => work.id === id || work.acts.slice(0, work.done).some(isIt));
  if (begun) return goToWork(begun.id);
  arrival = await joinStoredWork(source, index, cancel);
  if (arrival) goToWork(arrival.workId);
  else await startAfresh(source, index);
}

/**
 * Begin a new work on a puzzle, whether or not there is one already.
 *
 * @param {Source} source
 * @param {number} index
 */
export async function startAfresh(source, index) {
  const [id, { record }] = [`${source.id}-${index}`, source.puzzles[index]];
  const page = source.pages > 1 ? `, page ${source.page}` : "";
  const number = source.puzzles.length > 1 ? `, no. ${record.grid ?? index + 1}` : "";
  const work = startWork(id, source.name + page + number, record, { id: source.id, index });
  if (isSolution(source, index)) work.isSolution = true;
  await saveSource(source);
  await saveWork(work);
  goToWork(id);
}
