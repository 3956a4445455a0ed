// The dialog in which one cell of a photo is compared with its crop and corrected.

import { placeOf } from "./board.js";

const dialog = document.getElementById("editor");
const form = dialog.querySelector("form");

dialog.addEventListener("keydown", (event) => {
  if (!/^[0-9]$/.test(event.key)) return;
  event.preventDefault();
  dialog.close(event.key);
});

/** Resolves to `{digit, kind}`, or to null if cancelled. `board` is the flattened grid that the server sent. */
export async function editCell(cell, { digit, kind }, board) {
  const picture = Object.assign(new Image(), { src: board.picture });
  await picture.decode();
  const crop = document.getElementById("crop");
  const side = board.cell + 2 * board.margin;
  const [left, top] = [(cell % 9) * board.cell, Math.floor(cell / 9) * board.cell];
  crop.getContext("2d").drawImage(picture, left, top, side, side, 0, 0, crop.width, crop.height);

  document.getElementById("editor-title").textContent = placeOf(cell);
  form.elements.kind.value = kind;
  for (const key of form.querySelectorAll("#keypad button")) key.setAttribute("aria-current", Number(key.value) === digit);
  document.getElementById("editor-keep").value = digit;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue ? { digit: Number(dialog.returnValue), kind: form.elements.kind.value } : null;
}
