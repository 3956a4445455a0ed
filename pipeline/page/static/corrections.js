// Spells corrections and reads them back, in the forms that Python defines.

import { writeMarks } from "./figure.js";
import { PATTERNS, SPELLINGS } from "./shared.js";

/** @import {Figure} from "./figure.js" */
/** @import {Kind} from "./types.js" */

const DIGIT = new RegExp(`^(?:${PATTERNS.digit})$`);
const NOTES = new RegExp(`^(?:${PATTERNS.notes})$`);

/** @param {Figure} figure @param {number} cell @param {number} digit 0 empties the cell. @param {Kind} kind */
export function spellDigit(figure, cell, digit, kind) {
  const values = { cell: figure.name(cell), digit: figure.symbol(digit), kind };
  return fill(digit ? SPELLINGS.digit : SPELLINGS.empty, values);
}

/** @param {Figure} figure @param {number} cell @param {string} notes */
export function spellNotes(figure, cell, notes) {
  const marks = figure.listSymbols(notes).join(getSeparator(figure));
  return fill(SPELLINGS.notes, { cell: figure.name(cell), marks });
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
 * @param {Figure} figure
 * @param {string} spelling
 */
export function parseContent(figure, spelling) {
  const [name, value] = spelling.split("=");
  const [digit, notes] = [DIGIT.exec(value), NOTES.exec(value)];
  if (notes) {
    const marks = notes[1]?.split(getSeparator(figure)).map((symbol) => figure.digitOf(symbol));
    return { name, digit: 0, kind: "entry", notes: writeMarks(marks ?? []) };
  }
  return digit && { name, digit: figure.digitOf(digit[1] ?? ""), kind: digit[2] ?? "entry", notes: "" };
}

/** @param {Figure} figure */
function getSeparator({ hasLongSymbols }) {
  return hasLongSymbols ? "+" : "";
}

/** @param {string} form @param {Record<string, string | number>} values */
function fill(form, values) {
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
