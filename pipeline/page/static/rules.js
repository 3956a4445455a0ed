// The dialog that asks which rules a puzzle has.

import { byId, find, showDialog } from "./dom.js";

export const RULES = ["diagonal", "jigsaw", "killer", "windoku"];

/**
 * @param {string[]} current The rules that are ticked at first.
 * @param {string[]} possible The rules that are offered.
 * @param {(chosen: string[]) => void} use
 */
export function askForRules(current, possible, use) {
  const boxes = [...byId("rules-form").querySelectorAll("input")];
  for (const box of boxes) {
    box.checked = current.includes(box.value);
    box.closest("label")?.toggleAttribute("hidden", !possible.includes(box.value));
  }
  find("rules-form", HTMLFormElement).onsubmit = () => use(boxes.filter((box) => box.checked).map((box) => box.value));
  showDialog("rules");
}
