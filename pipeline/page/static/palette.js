// Chooses the colours to paint with. A photo brings its own, which Python fits to its paper.

import { DARK, LIGHT } from "./shared.js";

/** @import {Palette, Photo} from "./types.js" */

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Return the colours for painting on a photo, or else on the clean grid.
 *
 * @param {Photo | null} photo
 * @returns {Palette}
 */
export function choosePalette(photo) {
  if (!photo) return prefersDark.matches ? DARK : LIGHT;
  const isDark = parseInt(photo.palette.given.slice(1, 3), 16) > 127;
  const plain = isDark ? DARK : LIGHT;
  return { ...plain, ...photo.palette, notes: photo.palette.entry, halo: plain.paper };
}
