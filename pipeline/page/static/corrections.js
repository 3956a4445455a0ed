// Spells corrections and reads them back, in the forms that Python defines.

import { PATTERNS, SPELLINGS } from "./shared.js";

/** @import {Kind} from "./types.js" */

const DIGIT = new RegExp(`^(?:${PATTERNS.digit})$`);
const NOTES = new RegExp(`^(?:${PATTERNS.notes})$`);

/** @param {string} cell @param {number} digit 0 empties the cell. @param {Kind} kind */
export function spellDigit(cell, digit, kind) {
  return fill(digit ? SPELLINGS.digit : SPELLINGS.empty, { cell, digit, kind });
}

/** @param {string} cell @param {string} marks */
export function spellNotes(cell, marks) {
  return fill(SPELLINGS.notes, { cell, marks });
}

/** @param {string} cell @param {number} total */
export function spellSum(cell, total) {
  return fill(SPELLINGS.sum, { cell, total });
}

/** @param {string} cell @param {string} neighbour @param {boolean} isWall @param {"cage" | "region"} group */
export function spellWall(cell, neighbour, isWall, group) {
  return fill(SPELLINGS.wall_of_group, { cell, neighbour, state: isWall ? "wall" : "open", group });
}

/**
 * Return what a correction says that a cell holds, or null if it is about something else.
 *
 * @param {string} spelling
 */
export function parseContent(spelling) {
  const [name, value] = spelling.split("=");
  const [digit, notes] = [DIGIT.exec(value), NOTES.exec(value)];
  if (notes) return { name, digit: 0, kind: "entry", notes: notes[1] ?? "" };
  return digit && { name, digit: Number(digit[1] ?? 0), kind: digit[2] ?? "entry", notes: "" };
}

/** @param {string} form @param {Record<string, string | number>} values */
function fill(form, values) {
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
