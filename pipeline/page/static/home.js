// The list of saved puzzles on the start screen, with saving them to a file and forgetting them.

import { writeBackup } from "./backup.js";
import { announce, button, byId, closeDialogs, html, icon, showDialog } from "./dom.js";
import { download } from "./download.js";
import { goHome, goToWork } from "./places.js";
import { forget, isProtected, isUnsaved, listWorks } from "./store.js";
import { drawThumbnail } from "./thumbnail.js";
import { VERSION, writeRecord } from "./work.js";

/** @import {Work} from "./types.js" */

const LISTED_AT_FIRST = 10;
let listed = LISTED_AT_FIRST;
/**
 * A format is slow to make and takes much memory, so one is made when it is first needed, and kept.
 * @type {Intl.DateTimeFormat | undefined}
 */
let timeFormat;

export async function renderHome() {
  const [works, isSafe] = await Promise.all([listWorks(), isProtected()]);
  byId("saved").hidden = !works.length;
  byId("home").classList.toggle("has-saved", works.length > 0);
  const [list, older, showOlder] = [byId("saved-list"), works.slice(listed), byId("show-older")];
  list.replaceChildren(...works.slice(0, listed).map(describeWork));
  showOlder.hidden = !older.length;
  showOlder.textContent = `Show ${older.length} older`;
  showOlder.onclick = async () => {
    listed = Infinity;
    await renderHome();
    list.children[LISTED_AT_FIRST]?.querySelector("button")?.focus();
  };
  byId("forget-all").onclick = () => confirmForgetting(works, "all your puzzles");
  byId("unprotected").hidden = isSafe || !works.length;
  byId("save-all").hidden = !works.length;
  byId("save-all").onclick = async () => download(await writeBackup());
}

/** @param {Work[]} works @param {string} name */
export function confirmForgetting(works, name) {
  byId("forget-title").textContent = `Forget ${name}?`;
  byId("forget-now").onclick = async () => {
    await forget(works);
    closeDialogs();
    goHome("", { canReturn: false });
    byId("take").focus();
    announce(`Forgot ${name}.`);
  };
  showDialog("confirm-forget");
}

/** @param {Work} work */
function describeWork(work) {
  const record = work.version > VERSION ? null : writeRecord(work);
  let progress = "Saved by a newer sudokulens";
  if (record) {
    const left = [...record.givens].filter((given, cell) => given === "." && record.entries[cell] === ".").length;
    progress = [...record.rules, left ? `${left} to go` : "all filled in"].join(", ");
  }
  const saved = isUnsaved(work) ? "Not stored: a reload will lose it" : describeTime(work.savedAt);
  const words = html("span", {}, html("strong", {}, work.name), html("span", {}, progress), html("span", {}, saved));
  // A printed solution's digits would be in view each time that its puzzle is picked from this list.
  const shown = record && work.isSolution ? { ...record, givens: "", entries: "" } : record;
  const opener = button(shown && drawThumbnail(shown), () => goToWork(work.id), { class: "saved-work" });
  opener.append(words);
  const label = { class: "square quiet", "aria-label": `Forget ${work.name}` };
  return html(
    "li",
    {},
    opener,
    button(icon("bin"), () => confirmForgetting([work], work.name), label),
  );
}

/** @param {number} time */
function describeTime(time) {
  timeFormat ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return timeFormat.format(time);
}
