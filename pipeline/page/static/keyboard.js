// The keys of an open puzzle. The help dialog in index.html lists them.

import { focusBoard } from "./board.js";
import * as commands from "./commands.js";
import { byId } from "./dom.js";
import { dropPick, eraseInDraft, extendPick, togglePick, typeInDraft } from "./draft.js";
import { climb, pressHint, toggleRemovals } from "./hinting.js";
import { LOOK } from "./session.js";
import { finishNumber, typeSymbol } from "./symbols.js";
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
  z: (session) => toggleZoom(session.selected),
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
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (key === "shift") return false;
  if (isPlain && !session.work.draft && typeSymbol(session, event)) return true;
  finishNumber();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    commands.undoOrRedo(session, key === "y" || event.shiftKey ? 1 : -1, event.repeat);
    return true;
  }
  if (event.altKey) return pressKeyWithAlt(session, event);
  const isOnBoard = event.target === document.body || byId("grid").contains(/** @type {Node} */ (event.target));
  if (session.work.draft) return pressKeyInDraft(session, session.work.draft, event, isOnBoard);
  if (["0", ".", "delete"].includes(key)) commands.pressDigit(session, 0);
  else if (key === " " && isOnBoard && session.isTyping) commands.pressDigit(session, 0);
  else if (key === "backspace") commands.backspace(session);
  else if (key === "escape") dismiss(session);
  else if (session.figure.hasLetters && /^[a-z]$/.test(key)) session.remark(describeStrayLetter(key));
  else if (Object.hasOwn(LETTERS, key) && !event.repeat) LETTERS[key](session);
  else return event.target !== byId("message") && moveCursor(session, key);
  return true;
}

/**
 * In a puzzle of letters, a command's letter needs Alt. On a Mac, Alt makes another character of it.
 *
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
function pressKeyWithAlt(session, event) {
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (!session.figure.hasLetters || session.work.draft || !Object.hasOwn(LETTERS, letter)) return false;
  if (!event.repeat) LETTERS[letter](session);
  return true;
}

/** @param {string} key */
function describeStrayLetter(key) {
  const remedy = Object.hasOwn(LETTERS, key) ? " For its command, hold Alt." : "";
  return `This puzzle has no ${key.toUpperCase()}.${remedy}`;
}

/** @param {Session} session @param {Draft} draft @param {KeyboardEvent} event @param {boolean} isOnBoard */
function pressKeyInDraft(session, draft, event, isOnBoard) {
  const [key, cursor] = [event.key.toLowerCase(), session.selected ?? 0];
  if (/^\d$/.test(key)) typeInDraft(session, draft, Number(key));
  else if (key === "delete" || key === "backspace") eraseInDraft(session, draft);
  else if (key === "enter" && isOnBoard && session.pick.sum) dropPick(session);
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

/**
 * Move along the cursor's row or column, over any hole, and round from one end to the other.
 *
 * @param {Session} session
 * @param {string} key
 */
function moveCursor(session, key) {
  const { figure, selected } = session;
  const cursor = selected ?? 0;
  const [row, column] = [0, 1].map((axis) => {
    return figure.cells.filter((cell) => figure.places[cell][axis] === figure.places[cursor][axis]);
  });
  /** @param {number[]} line @param {number} direction */
  const step = (line, direction) => line.at((line.indexOf(cursor) + direction) % line.length);
  /** @type {Record<string, number | undefined>} */
  const targets = {
    arrowup: step(column, -1),
    arrowdown: step(column, 1),
    arrowleft: step(row, -1),
    arrowright: step(row, 1),
    home: row[0],
    end: row.at(-1),
    pageup: column[0],
    pagedown: column.at(-1),
  };
  const target = targets[key];
  if (target === undefined) return false;
  commands.select(session, selected === null ? 0 : target);
  focusBoard();
  return true;
}
