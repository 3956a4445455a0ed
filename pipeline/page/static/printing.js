// Prints a clean copy of the puzzle, through the browser's own printing.

import { byId, html, showDialog } from "./dom.js";
import { drawBoard } from "./drawing.js";
import { LIGHT } from "./shared.js";

/** @import {Session} from "./session.js" */

/** The clues are black and the lines darker than on a screen, since a printer loses pale grey. */
const INKS = { ...LIGHT, given: "#000000", thick: "#000000", thin: "#777777" };

/**
 * Put the puzzle on the sheet that print.css shows in place of the page. No answer's marks are on it.
 *
 * @param {Session} session
 * @param {boolean} hasWork Whether the player's digits and pencil marks are printed too.
 */
function layOutSheet({ work, layout, cells }, hasWork) {
  const shown = cells.map((cell) => (hasWork || cell.kind === "given" ? cell : { ...cell, digit: 0, notes: "" }));
  const board = drawBoard({ layout, cells: shown, marks: [], palette: INKS, photo: null });
  // A letter may be missing from the clues, and could then not be known from the paper.
  const letters = layout.figure.hasLetters ? `. Fill in ${layout.figure.symbols.join(" ")}.` : "";
  byId("printout").replaceChildren(html("h1", {}, work.name), html("p", {}, layout.name, letters), board);
}

/** @param {Session} session */
export function showPrinting(session) {
  byId("print-doubts").hidden = !session.reply?.doubts.length;
  showDialog("print");
}

/** @param {Session} session @param {boolean} hasWork */
export function printPuzzle(session, hasWork) {
  layOutSheet(session, hasWork);
  print();
}

/**
 * Make the browser's own Print give the grid as it stands, unless the page has just laid a sheet out.
 *
 * @param {() => Session | null} getSession
 */
export function watchPrinting(getSession) {
  addEventListener("beforeprint", () => {
    const session = getSession();
    if (session && !byId("printout").children.length) layOutSheet(session, true);
  });
  // A phone may lay the page out again long after `print` has returned, so the sheet stays until the user is back.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => byId("printout").replaceChildren());
}
