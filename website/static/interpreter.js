// Loads Pyodide in the one way that lets its memory be saved by the build and put back in a browser.
//
// That memory points into NumPy's extension modules, and holds the numbers of functions, so all must be linked in the
// same way both times. The modules are linked first of all, before Python has started. The linker gives a function a
// new number unless it finds one that it has already, which in WebKit it never does, so it is told those of the build.

import { restorePages } from "./saved-memory.js";

/**
 * @typedef {object} Parts
 * @property {(options: object) => Promise<any>} loadPyodide
 * @property {(settings: object) => Promise<any>} createModule What pyodide.asm.mjs exports.
 * @property {Record<string, string>} extensions The address of each extension module, by its path within Python.
 * @property {string[]} symbols The symbols that need an address. Pyodide exports ten times as many.
 * @property {Record<string, number>} [numbers] Those of the exported functions that needed no new one in the build.
 */

/**
 * Return Pyodide.
 * @param {Parts} parts
 * @param {object} options Further options of `loadPyodide`.
 * @param {(module: any) => unknown} prepare is awaited once the WebAssembly is linked.
 */
export function loadInterpreter({ loadPyodide, createModule, extensions, symbols, numbers = {} }, options, prepare) {
  /** @param {any} module Its settings, to which Emscripten adds the rest. */
  async function createPyodideModule(module) {
    const { instantiateWasm } = module;
    module.dynamicLibraries = Object.keys(extensions);
    module.locateFile = (/** @type {string} */ path) => extensions[path];
    module.instantiateWasm = (/** @type {unknown[]} */ ...given) => {
      // The linker passes over a symbol that seems to have an address already.
      const [needed, linked] = [new Set(symbols), { value: 0 }];
      const others = new Proxy({}, { get: (_, name) => (needed.has(String(name)) ? undefined : linked) });
      Object.setPrototypeOf(module.GOT, others);
      for (const [name, number] of Object.entries(numbers)) {
        module.GOT[name] = new WebAssembly.Global({ value: "i32", mutable: true }, number);
      }
      return instantiateWasm(...given);
    };
    await createModule(module);
    await prepare(module);
    return module;
  }
  return loadPyodide({ ...options, createPyodideModule });
}

/**
 * Give Python the files of models/.
 * @param {any} module
 * @param {Record<string, string>} models The text of each, by its name.
 */
export function provideModels({ FS, API }, models) {
  const folder = `${API.sitePackages}/sudokulens/models`;
  FS.mkdirTree(folder);
  for (const [name, text] of Object.entries(models)) FS.writeFile(`${folder}/${name}`, text);
}

/**
 * Return a number that changes with the address of any symbol.
 * @param {any} module
 */
export function sumAddresses(module) {
  const names = Object.keys(module.GOT).sort();
  return names.reduce((sum, name) => (Math.imul(sum, 31) + module.GOT[name].value) | 0, 0);
}

/**
 * Fill the memory of a module that has not run any Python with that of one which has.
 * @param {any} module
 * @param {ReadableStream} saved It is compressed with gzip.
 * @param {{size: number, pages: number[], addressSum: number}} layout Only the listed pages of the memory are saved.
 */
export async function restoreMemory(module, saved, { size, pages, addressSum }) {
  if (sumAddresses(module) !== addressSum) throw new Error("This browser has linked Python unlike the build.");
  // Pyodide has just chosen how to call C functions in this browser, and on iOS any other way would crash.
  const place = (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  const trampoline = module.HEAP32[place];
  if (size > module.HEAPU8.length && !module.growMemory(size)) throw new RangeError("There is no memory for Python.");
  await restorePages(module.HEAPU8, saved.pipeThrough(new DecompressionStream("gzip")), pages);
  module.HEAP32[place] = trampoline;
}
