// Puts back a WebAssembly memory that the build has saved.

const PAGE = 2 ** 16;

/**
 * Copy the saved pages to their places.
 * @param {Uint8Array} memory
 * @param {ReadableStream} saved The content of those pages, one after another.
 * @param {number[]} pages Their numbers.
 */
export async function restorePages(memory, saved, pages) {
  const reader = saved.getReader();
  let count = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    for (let rest = chunk.value; rest.length;) {
      const piece = rest.subarray(0, PAGE - (count % PAGE));
      memory.set(piece, pages[Math.floor(count / PAGE)] * PAGE + (count % PAGE));
      count += piece.length;
      rest = rest.subarray(piece.length);
    }
  }
  if (count !== pages.length * PAGE) throw new Error("A saved memory has been cut short.");
}
