// Spells corrections and reads them back, in the forms that Python defines.

import { PATTERNS, SPELLINGS } from "./shared.js";

/** @import {Kind} from "./types.js" */

const DIGIT = new RegExp(`^(?:${PATTERNS.digit})$`);

/** @param {string} cell @param {number} digit 0 empties the cell. @param {Kind} kind */
export function spellDigit(cell, digit, kind) {
  return fill(digit ? SPELLINGS.digit : SPELLINGS.empty, { cell, digit, kind });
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
export function parseDigit(spelling) {
  const [name, value] = spelling.split("=");
  const match = DIGIT.exec(value);
  return match && { name, digit: Number(match[1] ?? 0), kind: match[2] ?? "entry" };
}

/** @param {string} form @param {Record<string, string | number>} values */
function fill(form, values) {
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
