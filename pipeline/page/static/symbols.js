// Takes a puzzle's symbols from a keyboard: figures, letters, and numbers of two figures.
//
// A 1 may be the start of 10 to 16. So it waits in its cell for a second figure, until a moment has passed or the user
// does anything else.

import { pressDigit } from "./commands.js";
import { byId } from "./dom.js";

/** @import {Session} from "./session.js" */

const PATIENCE_MILLISECONDS = 1500;

/** @type {{session: Session, start: string, isNote: boolean, cell: HTMLElement, timer: number} | null} */
let begun = null;

/**
 * Act on a key, and tell whether it was a symbol or a part of one. With Shift, the symbol is a pencil mark.
 *
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
export function typeSymbol(session, event) {
  const { figure } = session;
  // On some keyboards figures need Shift, so Shift makes a pencil mark only where it does not make a figure.
  const isShifted = event.shiftKey && !/^\d$/.test(event.key);
  const character = (isShifted && /^Digit(\d)$/.exec(event.code)?.[1]) || event.key;
  if (begun && (character === "Enter" || figure.digitOf(begun.start + character))) {
    finishNumber(character === "Enter" ? "" : character);
    return true;
  }
  if (begun && ["Backspace", "Escape"].includes(character)) {
    dropNumber();
    return true;
  }
  if (!figure.digitOf(character)) return false;
  finishNumber();
  const isNote = session.isNoting || isShifted;
  const mayGoOn = figure.symbols.some((symbol) => symbol.length > 1 && symbol.startsWith(character));
  if (mayGoOn && session.selected !== null) beginNumber(session, character, isNote);
  else pressDigit(session, figure.digitOf(character), isNote);
  return true;
}

/** Put in the number that has been begun, if there is one. */
export function finishNumber(rest = "") {
  if (!begun) return;
  const { session, start, isNote, cell } = begun;
  dropNumber();
  // A hint that has arrived meanwhile may have moved the cursor.
  if (session.selected !== Number(cell.dataset.cell)) session.moveCursor(Number(cell.dataset.cell));
  pressDigit(session, session.figure.digitOf(start + rest), isNote);
}

/** A number is put in before a tap moves the cursor, and before the puzzle is left. */
export function watchBegunNumbers() {
  for (const type of ["pointerdown", "click", "paste", "popstate", "pagehide"]) {
    addEventListener(type, () => finishNumber(), { capture: true });
  }
}

/** @param {Session} session @param {string} start @param {boolean} isNote */
function beginNumber(session, start, isNote) {
  const cell = byId(session.name(session.selected ?? 0));
  cell.dataset.begun = start;
  begun = { session, start, isNote, cell, timer: setTimeout(finishNumber, PATIENCE_MILLISECONDS) };
}

function dropNumber() {
  clearTimeout(begun?.timer);
  begun?.cell.removeAttribute("data-begun");
  begun = null;
}
