// A puzzle's figure: its one grid or its several that overlap, the cells that they cover, and the symbols in them.
//
// A digit is a value from 1 to the size. A record spells it as one character, and so does a string of pencil marks.
// The user sees only its symbol.

import { VALUE_CHARACTERS } from "./shared.js";

/** @import {PuzzleRecord} from "./types.js" */

/** @type {Map<string, Figure>} */
const known = new Map();

export class Figure {
  /** @type {Map<string, number>} */
  #cellsByName;

  /** @param {number} size One grid's side. @param {number[][]} origins @param {string[]} symbols */
  constructor(size, origins, symbols) {
    this.size = size;
    this.origins = origins;
    this.symbols = symbols;
    this.digits = symbols.map((_, index) => index + 1);
    this.height = Math.max(...origins.map(([top]) => top)) + size;
    this.width = Math.max(...origins.map(([, left]) => left)) + size;
    /** @type {[number, number][]} The row and the column of each cell, in reading order. Holes are skipped. */
    this.places = [];
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        if (this.listOriginsAround(row, column).length) this.places.push([row, column]);
      }
    }
    this.cells = [...this.places.keys()];
    this.#cellsByName = new Map(this.cells.map((cell) => [this.name(cell), cell]));
  }

  /** The side of the smallest square that holds the figure. */
  get side() {
    return Math.max(this.height, this.width);
  }

  get hasLetters() {
    return this.symbols.some((symbol) => /\D/.test(symbol));
  }

  get hasLongSymbols() {
    return this.symbols.some((symbol) => symbol.length > 1);
  }

  /**
   * Return the origins of the grids that cover a place.
   *
   * @param {number} row
   * @param {number} column
   */
  listOriginsAround(row, column) {
    const { origins, size } = this;
    return origins.filter(([top, left]) => row >= top && row < top + size && column >= left && column < left + size);
  }

  /**
   * Return the cell in a row and a column, or -1 for a hole or a place outside.
   *
   * @param {number} row
   * @param {number} column
   */
  cellAt(row, column) {
    return this.find(`r${row + 1}c${column + 1}`);
  }

  /**
   * Return the cells of a rectangle, in reading order.
   *
   * @param {number} top
   * @param {number} left
   * @param {number} height
   * @param {number} width
   */
  listBlock(top, left, height, width) {
    const steps = [...Array(height * width).keys()];
    return steps.map((step) => this.cellAt(top + Math.floor(step / width), left + (step % width)));
  }

  /** @param {number} cell */
  name(cell) {
    const [row, column] = this.places[cell];
    return `r${row + 1}c${column + 1}`;
  }

  /** @param {string} name */
  find(name) {
    return this.#cellsByName.get(name) ?? -1;
  }

  /**
   * Return what is printed for a digit, which for 0 is nothing.
   *
   * @param {number} digit
   */
  symbol(digit) {
    return this.symbols[digit - 1] ?? "";
  }

  /**
   * Return the digit that a symbol stands for, or 0 if it is none of the puzzle's.
   *
   * @param {string} symbol
   */
  digitOf(symbol) {
    return this.symbols.findIndex((each) => each.toUpperCase() === symbol.toUpperCase()) + 1;
  }

  /** @param {string} notes */
  listSymbols(notes) {
    return readMarks(notes).map((digit) => this.symbol(digit));
  }
}

/**
 * Return a record's figure. Records that have the same one get the same object.
 *
 * @param {Pick<PuzzleRecord, "size" | "origins" | "symbols">} record
 */
export function getFigure({ size, origins = [[0, 0]], symbols = listNumbers(size) }) {
  const key = JSON.stringify([origins, symbols]);
  const figure = known.get(key) ?? new Figure(size, origins, symbols);
  known.set(key, figure);
  return figure;
}

/** @param {number} size */
export function listNumbers(size) {
  return Array.from({ length: size }, (_, index) => String(index + 1));
}

/**
 * Return the digit that a character of a record stands for, or 0 for an empty cell.
 *
 * @param {string} character
 */
export function readDigit(character) {
  return VALUE_CHARACTERS.indexOf(character) + 1;
}

/** @param {number} digit */
export function writeDigit(digit) {
  return digit ? VALUE_CHARACTERS[digit - 1] : ".";
}

/** @param {string} notes */
export function readMarks(notes) {
  return [...notes].map(readDigit);
}

/**
 * Return pencil marks as they are stored: each once, in order.
 *
 * @param {Iterable<number>} digits
 */
export function writeMarks(digits) {
  return [...new Set(digits)].map(writeDigit).sort().join("");
}
