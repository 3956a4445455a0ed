// The dialog that copies a puzzle as text.

import { Failure, listFormats } from "./client.js";
import { byId, find, html, showDialog } from "./dom.js";
import { writeRecord, writeRequest } from "./work.js";

/** @import {Session} from "./session.js" */
/** @import {Format} from "./types.js" */

/** This counts the times that the dialog was opened, so that a late reply cannot fill it with another puzzle. */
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
