// The dialogs that take a puzzle out of the page: as text to copy, and as a picture to save or share.

import { Failure, listFormats } from "./client.js";
import { button, byId, find, html, showDialog } from "./dom.js";
import { download } from "./download.js";
import { paintGrid, paintPhoto } from "./picture.js";
import { writeRecord, writeRequest } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Format} from "./types.js" */

/** @type {Record<string, string>} */
const SUFFIXES = { solve: ".solved", check: ".checked", hint: ".hint" };
let latestCopying = 0;

/**
 * Offer the puzzle in each format. The text is on show first, so copying needs nothing more.
 *
 * @param {Session} session
 */
export async function showCopying(session) {
  const turn = ++latestCopying;
  const own = listOwnFormats(session);
  offerFormats(own);
  byId("copy").setAttribute("aria-busy", "true");
  showDialog("copy");
  let formats = own;
  try {
    formats = await listFormats(writeRequest(session.work, session.puzzle, { ask: "copy" }));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  if (turn !== latestCopying) return;
  offerFormats(formats);
  if (formats === own) byId("copied").textContent = "The other formats need sudokulens, which did not answer.";
  byId("copy").setAttribute("aria-busy", "false");
}

/** @param {Session} session */
export async function showSharing(session) {
  const stem = session.work.name.replace(/\.\w+(?=$|,)/, "").replace(/[^\p{L}\p{N}_]+/gu, "-");
  const name = stem + (SUFFIXES[session.answered.ask] ?? ".progress");
  const list = byId("pictures");
  list.replaceChildren();
  showDialog("share");
  const offers = [
    offerPicture("Clean grid", new File([await paintGrid(session)], `${name}.png`, { type: "image/png" })),
  ];
  if (session.photo && session.source?.whole) {
    const file = new File([await paintPhoto(session)], `${name}.jpg`, { type: "image/jpeg" });
    offers.unshift(offerPicture("On the photo", file));
  }
  list.replaceChildren(...(await Promise.all(offers)));
}

/**
 * Return the formats that the page can write without Python.
 *
 * @param {Session} session
 * @returns {Format[]}
 */
function listOwnFormats(session) {
  const record = writeRecord(session.work);
  const isPlain = session.figure.origins.length === 1 && !session.figure.hasLetters && !record.rules.length;
  const hasMore = /[^.]/.test(record.entries) || Object.keys(record.notes).length > 0 || !isPlain;
  const losses = hasMore ? ["This holds the clues alone. To keep everything, use the JSON record."] : [];
  const formats = [
    { name: "json", label: "JSON record", text: JSON.stringify(record), losses: [] },
    { name: "line", label: "Clues on one line", text: record.givens, losses },
  ];
  return hasMore ? formats : formats.reverse();
}

/** @param {Format[]} formats */
function offerFormats(formats) {
  const [choice, text] = [find("format", HTMLSelectElement), find("copy-text", HTMLTextAreaElement)];
  const show = () => {
    const format = formats[choice.selectedIndex];
    text.value = format.text;
    byId("losses").textContent = format.losses.join(" ") || "This keeps the clues and all your work.";
    byId("losses").classList.toggle("notice", format.losses.length > 0);
    byId("copied").textContent = "";
  };
  choice.replaceChildren(...formats.map((format) => html("option", { value: format.name }, format.label)));
  choice.onchange = show;
  byId("copy-now").onclick = async () => {
    byId("copied").textContent = (await copy(text)) ? "Copied." : "The browser would not copy. The text is selected.";
  };
  show();
}

/**
 * Copy a box's text, and tell whether that worked.
 *
 * @param {HTMLTextAreaElement} box
 */
async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard object, and only the older way works.
    box.select();
    return document.execCommand("copy");
  }
}

/** @param {string} label @param {File} file */
async function offerPicture(label, file) {
  const bitmap = await createImageBitmap(file);
  const [width, height] = [400, Math.round((400 * bitmap.height) / bitmap.width)];
  const preview = html("canvas", { width, height, role: "img", "aria-label": "Preview" });
  preview.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const save = () => download(file);
  // Closing the system's sheet without sharing counts as an error, and is none.
  const share = () => navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save());
  return html(
    "li",
    {},
    preview,
    html("h3", {}, label),
    button("Save", save, { class: "primary", "aria-label": `Save: ${label}` }),
    navigator.canShare?.({ files: [file] }) && button("Share", share, { "aria-label": `Share: ${label}` }),
  );
}
