// The dialog that saves or shares a picture of the puzzle.

import { button, byId, html, showDialog } from "./dom.js";
import { download } from "./download.js";
import { paintGrid, paintPhoto } from "./picture.js";

/** @import {Session} from "./session.js" */

/** @type {Record<string, string>} */
const SUFFIXES = { solve: ".solved", check: ".checked", hint: ".hint" };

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
