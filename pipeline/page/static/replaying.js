// The player need not wait for Python's reply to a correction, and cannot while the server is away. An act stores whole
// cells, so those made meanwhile have their pencil marks worked out again, as if the reply had come first.

import { planDigit, planFill, readPosition, reviseMarks } from "./candidates.js";
import { readMarks, writeMarks } from "./figure.js";

/** @import {Position} from "./candidates.js" */
/** @import {Act, Content, Work} from "./types.js" */

/**
 * Work out the cells of some acts again, even if they have been undone. The next act that has a record is the last,
 * since those after it were made in the light of that record.
 *
 * @param {Work} work
 * @param {number} first The index of the first act, or -1 for none.
 */
export function replayActs(work, first) {
  if (first < 0) return;
  for (let done = first; done < work.acts.length; done++) {
    const act = work.acts[done];
    act.cells = planAgain(readPosition({ ...work, done }), act);
    if (done > first && act.kind !== "move" && act.record) return;
  }
}

/**
 * @param {Position} position The position before the act.
 * @param {Act} act
 * @returns {Record<string, Content>}
 */
function planAgain(position, act) {
  const { figure, cells } = position;
  if (act.kind !== "move") return reviseMarks(position, { ...act, cells: {} });
  if (act.isFill) return planFill(position).cells;
  if (act.playedAt) return planDigit(position, figure.find(act.playedAt), act.cells[act.playedAt].digit);
  if (!act.toggled) return act.cells;
  const { cell: name, digit } = act.toggled;
  const others = readMarks(cells[figure.find(name)].notes).filter((mark) => mark !== digit);
  const wasAdded = readMarks(act.cells[name].notes).includes(digit);
  return { [name]: { digit: 0, notes: writeMarks(wasAdded ? [...others, digit] : others) } };
}
