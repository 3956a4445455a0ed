// Written by `python -m sudokulens.page.shared`. Change the Python that it names, and run it again.

/** @type {Record<string, string>} */
// prettier-ignore
export const LIGHT = {
  "pattern": "#0f64cd",
  "one case": "#0f64cd",
  "true": "#0f64cd",
  "needed": "#962daa",
  "other case": "#962daa",
  "other group": "#962daa",
  "supposed false": "#962daa",
  "exception": "#b85f00",
  "false": "#b85f00",
  "removed": "#d3202a",
  "supposed true": "#d3202a",
  "one group": "#00807f",
  "gone": "#7d7d7d",
  "paper": "#ffffff",
  "given": "#1b2420",
  "entry": "#2456c4",
  "found": "#0b7a3e",
  "wrong": "#d3202a",
  "doubt": "#e07b00",
  "repair": "#823cc8",
  "evidence": "#1ea0eb",
  "crossing": "#f0af28",
  "heading": "#555f73",
  "link": "#28325f",
  "bystander": "#4b4b4b",
  "notes": "#56615b",
  "thin": "#c9cfca",
  "thick": "#2c3832",
  "cursor": "#1d6b4f",
  "lit": "#ffc83d",
  "window": "#8a6fe0"
};

/** @type {Record<string, string>} */
// prettier-ignore
export const DARK = {
  "pattern": "#2f7be0",
  "one case": "#2f7be0",
  "true": "#2f7be0",
  "needed": "#a94cc0",
  "other case": "#a94cc0",
  "other group": "#a94cc0",
  "supposed false": "#a94cc0",
  "exception": "#c06a00",
  "false": "#c06a00",
  "removed": "#e5484d",
  "supposed true": "#e5484d",
  "one group": "#00807f",
  "gone": "#7d7d7d",
  "paper": "#1c2320",
  "given": "#edf1ee",
  "entry": "#8fb8ff",
  "found": "#62e09a",
  "wrong": "#ff6b6f",
  "doubt": "#ffab40",
  "repair": "#b98cf0",
  "evidence": "#1ea0eb",
  "crossing": "#f0af28",
  "heading": "#555f73",
  "link": "#d7e1fa",
  "bystander": "#c8c8c8",
  "notes": "#aab5ae",
  "thin": "#3a453f",
  "thick": "#8f9d95",
  "cursor": "#6fd3a6",
  "lit": "#ffc83d",
  "window": "#8a6fe0"
};

/** @type {Record<string, string>} */
// prettier-ignore
export const SPELLINGS = {
  "digit": "{cell}={digit}:{kind}",
  "empty": "{cell}=.",
  "notes": "{cell}={marks}:notes",
  "sum": "{cell}={total}:cage",
  "wall": "{cell}-{neighbour}={state}",
  "wall_of_group": "{cell}-{neighbour}={state}:{group}"
};

/** @type {Record<string, string>} */
// prettier-ignore
export const PATTERNS = {
  "digit": "(1[0-6]|[0-9A-Za-z])(?::(given|entry))?|[.]",
  "notes": "(?:([0-9A-Za-z]+(?:[+][0-9A-Za-z]+)*)|[.]?):notes",
  "sum": "([1-9][0-9]?):cage",
  "wall": "(wall|open)(?::(cage|region))?"
};

/** @type {Record<number, number[][]>} */
// prettier-ignore
export const BOX_SHAPES = {
  "4": [[2, 2]],
  "6": [[2, 3], [3, 2]],
  "8": [[2, 4], [4, 2]],
  "9": [[3, 3]],
  "12": [[3, 4], [4, 3]],
  "16": [[4, 4]]
};

/** @type {number[]} */
// prettier-ignore
export const WINDOKU_SIZES = [9, 16];

/** @type {Record<string, number[][]>} */
// prettier-ignore
export const FIGURES = {
  "samurai": [[0, 0], [0, 12], [6, 6], [12, 0], [12, 12]],
  "sohei": [[0, 6], [6, 0], [6, 12], [12, 6]],
  "flower": [[0, 3], [3, 0], [3, 3], [3, 6], [6, 3]],
  "butterfly": [[0, 0], [0, 3], [3, 0], [3, 3]],
  "gattai-3": [[0, 3], [3, 6], [6, 0]],
  "twodoku": [[0, 0], [6, 6]]
};

/** @type {string} */
// prettier-ignore
export const VALUE_CHARACTERS = "123456789ABCDEFG";
