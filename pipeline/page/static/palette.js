// The colour of each role that a mark can have. A photo brings colours of its own, which Python fits to its paper.

/** @import {Palette, Photo} from "./types.js" */

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} blue @param {string} purple @param {string} amber @param {string} red */
function colourCandidates(blue, purple, amber, red) {
  return {
    pattern: blue,
    "one case": blue,
    true: blue,
    needed: purple,
    "other case": purple,
    "other group": purple,
    "supposed false": purple,
    exception: amber,
    false: amber,
    removed: red,
    "supposed true": red,
    "one group": "#00807f",
    gone: "#7d7d7d",
  };
}

/** @type {Palette} */
export const LIGHT = {
  ...colourCandidates("#0f64cd", "#962daa", "#b85f00", "#d3202a"),
  paper: "#ffffff",
  given: "#1b2420",
  entry: "#2456c4",
  found: "#0b7a3e",
  wrong: "#d3202a",
  doubt: "#e07b00",
  repair: "#823cc8",
  evidence: "#1ea0eb",
  crossing: "#f0af28",
  link: "#28325f",
  bystander: "#4b4b4b",
  notes: "#56615b",
  thin: "#c9cfca",
  thick: "#2c3832",
  cursor: "#1d6b4f",
  lit: "#ffc83d",
  window: "#8a6fe0",
};

/** @type {Palette} */
const DARK = {
  ...LIGHT,
  ...colourCandidates("#2f7be0", "#a94cc0", "#c06a00", "#e5484d"),
  paper: "#1c2320",
  given: "#edf1ee",
  entry: "#8fb8ff",
  found: "#62e09a",
  wrong: "#ff6b6f",
  doubt: "#ffab40",
  repair: "#b98cf0",
  link: "#d7e1fa",
  bystander: "#c8c8c8",
  notes: "#aab5ae",
  thin: "#3a453f",
  thick: "#8f9d95",
  cursor: "#6fd3a6",
};

/**
 * Return the colours for painting on a photo, or else on the clean grid.
 *
 * @param {Photo | null} photo
 */
export function choosePalette(photo) {
  if (!photo) return prefersDark.matches ? DARK : LIGHT;
  const isDark = parseInt(photo.palette.given.slice(1, 3), 16) > 127;
  return { ...(isDark ? DARK : LIGHT), ...photo.palette, notes: photo.palette.entry };
}
