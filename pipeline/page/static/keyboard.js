// The keys of an open puzzle. The help dialog in index.html lists them.

import { focusBoard } from "./board.js";
import * as commands from "./commands.js";
import { byId } from "./dom.js";
import { dropPick, eraseInDraft, extendPick, togglePick, typeInDraft } from "./draft.js";
import { climb, pressHint, toggleRemovals } from "./hinting.js";
import { LOOK } from "./session.js";
import { toggleZoom } from "./zoom.js";

/** @import {Session} from "./session.js" */
/** @import {Draft} from "./types.js" */

/** @type {Record<string, (session: Session) => unknown>} */
const LETTERS = {
  a: commands.fill,
  c: (session) => commands.ask(session, { ask: "check" }),
  f: (session) => commands.setMode(session, session.mode === "fix" ? "play" : "fix"),
  h: pressHint,
  n: commands.toggleNoting,
  r: toggleRemovals,
  z: (session) => toggleZoom(session.selected, session.size),
  "[": (session) => climb(session, -1),
  "]": (session) => climb(session, 1),
};

/**
 * Act on a key, and tell whether it was one of the puzzle's.
 *
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
export function pressKey(session, event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    commands.travel(session, key === "y" || event.shiftKey ? 1 : -1, event.repeat);
    return true;
  }
  if (event.altKey) return false;
  const isOnBoard = event.target === document.body || byId("grid").contains(/** @type {Node} */ (event.target));
  if (session.work.draft) return pressKeyInDraft(session, session.work.draft, event, isOnBoard);
  // On some keyboards digits need Shift, so Shift makes a pencil mark only where it does not make a digit.
  const shifted = event.shiftKey && !/^\d$/.test(key) ? /^Digit([1-9])$/.exec(event.code)?.[1] : undefined;
  const digit = Number(shifted ?? key);
  if (digit >= 1 && digit <= session.size) commands.pressDigit(session, digit, session.isNoting || Boolean(shifted));
  else if (["0", ".", "delete"].includes(key)) commands.pressDigit(session, 0);
  else if (key === " " && isOnBoard && session.isTyping) commands.pressDigit(session, 0);
  else if (key === "backspace") commands.backspace(session);
  else if (key === "escape") dismiss(session);
  else if (Object.hasOwn(LETTERS, key) && !event.repeat) LETTERS[key](session);
  else return event.target !== byId("message") && moveCursor(session, key);
  return true;
}

/** @param {Session} session @param {Draft} draft @param {KeyboardEvent} event @param {boolean} isOnBoard */
function pressKeyInDraft(session, draft, event, isOnBoard) {
  const [key, cursor] = [event.key.toLowerCase(), session.selected ?? 0];
  if (/^\d$/.test(key)) typeInDraft(session, draft, Number(key));
  else if (key === "delete" || key === "backspace") eraseInDraft(session, draft);
  else if ((key === " " || key === "enter") && isOnBoard) togglePick(session, draft, cursor);
  else if (key === "escape") dropPick(session);
  else if (event.target === byId("message") || !moveCursor(session, key)) return false;
  else if (event.shiftKey) extendPick(session, [cursor, session.selected ?? 0]);
  return true;
}

/** @param {Session} session */
function dismiss(session) {
  // Were Esc to end the typing of clues, the next clue would become a move.
  if (session.mode === "play" || session.isTyping) session.ask(LOOK);
  else commands.setMode(session, "play");
}

/** @param {Session} session @param {string} key */
function moveCursor(session, key) {
  const { size, selected } = session;
  const [row, column] = [Math.floor((selected ?? 0) / size), (selected ?? 0) % size];
  /** @type {Record<string, [number, number] | undefined>} */
  const places = {
    arrowup: [row - 1, column],
    arrowdown: [row + 1, column],
    arrowleft: [row, column - 1],
    arrowright: [row, column + 1],
    home: [row, 0],
    end: [row, size - 1],
    pageup: [0, column],
    pagedown: [size - 1, column],
  };
  const place = places[key]?.map((line) => (line + size) % size);
  if (!place) return false;
  commands.select(session, selected === null ? 0 : place[0] * size + place[1]);
  focusBoard();
  return true;
}
