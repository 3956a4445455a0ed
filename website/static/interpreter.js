// Loads Pyodide in the one way that lets its memory be saved by the build and put back in a browser.
//
// That memory points into NumPy's extension modules, so these must lie at the same addresses both times. They do if
// they are linked first of all, before Python has started.

const PAGE = 2 ** 16;

/**
 * @typedef {object} Parts
 * @property {(options: object) => Promise<any>} loadPyodide
 * @property {(settings: object) => Promise<any>} createModule What pyodide.asm.mjs exports.
 * @property {Record<string, string>} extensions The address of each extension module, by its path within Python.
 */

/**
 * Return Pyodide.
 * @param {Parts} parts
 * @param {object} options Further options of `loadPyodide`.
 * @param {(module: any) => unknown} prepare is awaited once the WebAssembly is linked.
 */
export function loadInterpreter({ loadPyodide, createModule, extensions }, options, prepare) {
  /** @param {object} settings */
  async function createPyodideModule(settings) {
    const locateFile = (/** @type {string} */ path) => extensions[path];
    const module = await createModule(
      Object.assign(settings, { dynamicLibraries: Object.keys(extensions), locateFile }),
    );
    await prepare(module);
    return module;
  }
  return loadPyodide({ ...options, createPyodideModule });
}

/**
 * Fill the memory of a module that has not run any Python with that of one which has.
 * @param {any} module
 * @param {ReadableStream<Uint8Array>} saved
 * @param {{size: number, pages: number[]}} layout The memory's bytes, and the numbers of the pages that are saved.
 */
export async function restoreMemory(module, saved, { size, pages }) {
  // Pyodide has just chosen how to call C functions in this browser, and on iOS any other way would crash.
  const place = (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  const trampoline = module.HEAP32[place];
  if (size > module.HEAPU8.length && !module.growMemory(size)) throw new RangeError("There is no memory for Python.");
  const reader = saved.getReader();
  let count = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    for (let rest = chunk.value; rest.length;) {
      const piece = rest.subarray(0, PAGE - (count % PAGE));
      module.HEAPU8.set(piece, pages[Math.floor(count / PAGE)] * PAGE + (count % PAGE));
      count += piece.length;
      rest = rest.subarray(piece.length);
    }
  }
  module.HEAP32[place] = trampoline;
}
