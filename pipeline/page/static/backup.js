// Saves all puzzles to one file, and restores them from it.
//
// The file has a JSON value on each line: a heading, and then each work after the sources that it needs. So it is never
// one long string in memory, and a file that has been cut short still gives the works before the cut.

import { listWorks, loadSource, loadWork, saveSource, saveWork } from "./store.js";
import { countNoun } from "./speech.js";
import { drawThumbnail } from "./thumbnail.js";
import { VERSION, listSourceIds, writeRecord } from "./work.js";

/** @import {Source, Work} from "./types.js" */

const FORMAT = "sudokulens puzzles";
const HEADING_BYTES = 100;

/** Return a file of every work and its photos. */
export async function writeBackup() {
  const [works, written] = [await listWorks(), new Set()];
  const writeLine = (/** @type {object} */ value) => new Blob([JSON.stringify(value), "\n"]);
  const lines = [writeLine({ format: FORMAT, works: works.length })];
  for (const work of works) {
    for (const id of listSourceIds(work)) {
      const source = written.has(id) ? undefined : await loadSource(id);
      if (source) lines.push(writeLine({ source }));
      written.add(id);
    }
    lines.push(writeLine({ work }));
  }
  const day = new Date().toISOString().slice(0, "yyyy-mm-dd".length);
  return new File(lines, `sudokulens-${day}.jsonl`, { type: "application/jsonl" });
}

/** @param {Blob} file */
export async function isBackup(file) {
  return (await file.slice(0, HEADING_BYTES).text()).includes(`"${FORMAT}"`);
}

/**
 * Add a file's works to those that are stored, and return sentences on what was done.
 *
 * @param {Blob} file
 * @param {AbortSignal} cancel
 */
export async function restoreBackup(file, cancel) {
  const counts = { listed: 0, restored: 0, known: 0, damaged: 0 };
  for await (const line of readLines(file)) {
    if (cancel.aborted) return `Stopped after restoring ${countNoun(counts.restored, "puzzle")}.`;
    try {
      const { works, source, work } = JSON.parse(line);
      if (works) counts.listed = works;
      if (source) await restoreSource(source);
      if (work) counts[(await restoreWork(work)) ? "restored" : "known"]++;
    } catch {
      counts.damaged++;
    }
  }
  const missing = counts.listed - counts.restored - counts.known;
  const sentences = [`Restored ${countNoun(counts.restored, "puzzle")}.`];
  if (counts.known) sentences.push(`You had ${counts.known} already.`);
  if (missing > 0) sentences.push(`The file is damaged or cut short, and lacks ${countNoun(missing, "puzzle")}.`);
  else if (counts.damaged) sentences.push("The file is damaged, so a photo may be missing.");
  return sentences.join(" ");
}

/** @param {Source} source */
async function restoreSource(source) {
  if (typeof source.id !== "string" || !Array.isArray(source.puzzles)) throw new TypeError("This is no source.");
  if (!(await loadSource(source.id))) await saveSource(source);
}

/**
 * Store a work unless all that was done in it is stored already, and tell whether it was. Nothing that is stored is
 * lost or undone: where the two have gone different ways, both are kept.
 *
 * @param {Work} work
 * @returns {Promise<boolean>}
 */
async function restoreWork(work) {
  const { id, name, version, savedAt } = work;
  if (typeof id !== "string" || typeof name !== "string" || ![version, savedAt].every(Number.isFinite)) {
    throw new TypeError("This is no work.");
  }
  // These throw for a work that the start screen could not list.
  if (version <= VERSION) drawThumbnail(writeRecord(work));
  const stored = await loadWork(id);
  if (!stored) {
    await saveWork(work);
    return true;
  }
  const [isNewer, mayReplace] = [savedAt > stored.savedAt, continues(work, stored)];
  if (continues(stored, work) && !(isNewer && mayReplace)) return false;
  if (!mayReplace) return restoreWork({ ...work, id: `${id}-${savedAt}`, name: `${name} (restored)` });
  await saveWork({ ...work, name: isNewer ? name : stored.name });
  return true;
}

/**
 * Tell whether one work has all of another's acts and of its strokes on cages or regions, with no more of them undone.
 *
 * @param {Work} later
 * @param {Work} earlier
 */
function continues(later, earlier) {
  if (Math.max(later.version, earlier.version) > VERSION) return later.savedAt === earlier.savedAt;
  if (later.done < earlier.done || !beginsWith(later.acts, earlier.acts)) return false;
  if (!earlier.draft) return true;
  if (!later.draft) return false;
  return later.draft.done >= earlier.draft.done && beginsWith(later.draft.shapes, earlier.draft.shapes);
}

/** @param {object[]} steps @param {object[]} first */
function beginsWith(steps, first) {
  return JSON.stringify(steps.slice(0, first.length)) === JSON.stringify(first);
}

/** @param {Blob} file */
async function* readLines(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    yield* lines.filter((line) => line.trim());
  }
  if (begun.trim()) yield begun;
}
