// Keeps small writing legible on the paper of a photo.

/** The contrast that WCAG asks of small text. */
const MIN_CONTRAST = 4.5;
/** The share of clean paper is raised in so many steps. */
const STEPS = 20;

/**
 * Return a photo's paper, mixed with as little clean paper as lets small writing in an ink be read on it.
 *
 * @param {string} paper
 * @param {string} clean
 * @param {string} ink
 */
export function cleanPaperFor(paper, clean, ink) {
  for (let step = 0; step < STEPS; step++) {
    const mixed = mixColours(paper, clean, step / STEPS);
    if (measureContrast(mixed, ink) >= MIN_CONTRAST) return mixed;
  }
  return clean;
}

/** @param {string} first @param {string} second @param {number} share That of the second colour. */
function mixColours(first, second, share) {
  const [from, to] = [first, second].map(readChannels);
  const mixed = from.map((value, channel) => Math.round(value + (to[channel] - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {string} first @param {string} second */
function measureContrast(first, second) {
  const levels = [first, second].map((colour) => measureLuminance(colour) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

/**
 * Return a colour's relative luminance, as WCAG defines it.
 *
 * @param {string} colour
 */
function measureLuminance(colour) {
  const [red, green, blue] = readChannels(colour)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {string} colour It is written as #rrggbb. */
function readChannels(colour) {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}
