// The dialog that offers empty grids and figures to type a puzzle into.

import { button, byId, find, html, onPress, showDialog } from "./dom.js";
import { getFigure, listNumbers } from "./figure.js";
import { goToWork } from "./places.js";
import { BOX_SHAPES, FIGURES } from "./shared.js";
import { countNoun } from "./speech.js";
import { saveWork } from "./store.js";
import { drawThumbnail } from "./thumbnail.js";
import { makeId, startWork } from "./work.js";

const USUAL_BOX = BOX_SHAPES[9][0];
/** @type {Record<string, string>} */
const ALPHABETS = { "from-one": "123456789ABCDEFG", "from-zero": "0123456789ABCDEF", "from-a": "ABCDEFGHIJKLMNOP" };

export function watchBlankGrids() {
  const boxes = Object.values(BOX_SHAPES).flat();
  const grids = [USUAL_BOX, ...boxes.filter((box) => box !== USUAL_BOX)].map(offerGrid);
  const figures = Object.entries(FIGURES).map(([name, origins]) => offerFigure(name, origins));
  byId("blanks").replaceChildren(...grids, ...figures);
  byId("alphabet").addEventListener("change", showLettersField);
  onPress("start-typing", () => {
    showLettersField();
    showDialog("sizes");
    byId("blanks").querySelector("button")?.focus();
  });
}

function showLettersField() {
  byId("letters-field").hidden = find("alphabet", HTMLSelectElement).value !== "other";
  byId("letters-error").textContent = "";
}

/** @param {number[]} box The rows and columns of a box. */
function offerGrid(box) {
  const [height, width] = box;
  const size = height * width;
  const choice = button(`${size} × ${size}`, () => startTyping(box), { class: box === USUAL_BOX && "primary" });
  if (height !== width) choice.append(" ", html("small", {}, height < width ? "wide boxes" : "tall boxes"));
  return choice;
}

/** @param {string} name @param {number[][]} origins */
function offerFigure(name, origins) {
  const choice = button(drawThumbnail(writeBlank(USUAL_BOX, origins)), () => startTyping(USUAL_BOX, origins));
  choice.append(name[0].toUpperCase() + name.slice(1));
  return choice;
}

/** @param {number[]} box @param {number[][]} [origins] */
async function startTyping(box, origins = [[0, 0]]) {
  const size = box[0] * box[1];
  const symbols = listChosenSymbols(size);
  if (symbols.length !== size) {
    const count = countNoun(symbols.length, "different letter");
    byId("letters-error").textContent = `That grid needs ${size} letters from A to Z, and you have typed ${count}.`;
    return byId("letters").focus();
  }
  const work = startWork(makeId(), "Typed puzzle", { ...writeBlank(box, origins), symbols }, null);
  await saveWork(work);
  goToWork(work.id);
}

/** @param {number} size */
function listChosenSymbols(size) {
  const alphabet = find("alphabet", HTMLSelectElement).value;
  if (alphabet === "numbers") return listNumbers(size);
  if (alphabet !== "other") return [...ALPHABETS[alphabet].slice(0, size)];
  const typed = find("letters", HTMLInputElement).value.toUpperCase();
  return [...new Set(typed.match(/[A-Z]/g))].sort();
}

/** @param {number[]} box @param {number[][]} origins */
function writeBlank(box, origins) {
  const size = box[0] * box[1];
  const blank = ".".repeat(getFigure({ size, origins }).cells.length);
  return { schema: 1, size, box, origins, rules: [], givens: blank, entries: blank, notes: {} };
}
