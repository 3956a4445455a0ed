// Starts Python from the memory that the build saved, in which the package has been imported already.

import { loadInterpreter, provideModels, restoreMemory } from "./interpreter.js";
import { discard } from "./memory.js";
import { restoreNetworks } from "./networks.js";
import { restoreBodies } from "./webassembly.js";

/** @param {string} name */
const locate = (name) => new URL(name, import.meta.url).href;

/**
 * Return Pyodide, ready to import `host`.
 * @param {Record<string, Function>} services What Python may ask of its host, besides OpenCV and the networks.
 * @param {boolean} isWhole Whether those two are to have all their functions, and not only those that are usual here.
 */
export async function startPython(services, isWhole = false) {
  const [pyodide, getNetwork, opencv] = await Promise.all([
    restorePython(),
    startNetworks(isWhole),
    // OpenCV.js is no module: it leaves its function in a global.
    startLibrary("opencv/opencv", isWhole, (_, wasmBinary) => Reflect.get(globalThis, "cv")({ wasmBinary })),
  ]);
  pyodide.pyimport("browser").services = { ...services, opencv, get_network: getNetwork };
  return pyodide;
}

/** @param {boolean} isWhole */
async function startNetworks(isWhole) {
  const [ort, saved, layout] = await Promise.all([
    startLibrary("onnxruntime/runtime", isWhole, ({ default: start }, wasmBinary) =>
      start({ wasmBinary, numThreads: 1 }),
    ),
    loadStream("onnxruntime/networks.bin"),
    loadJson("onnxruntime/networks.json"),
  ]);
  return restoreNetworks(ort, saved, layout);
}

/**
 * @param {string} name
 * @param {boolean} isWhole
 * @param {(script: any, wasmBinary: Uint8Array) => Promise<any>} start
 */
async function startLibrary(name, isWhole, start) {
  const [script, trimmed] = await Promise.all([import(locate(`${name}.js`)), loadBytes(`${name}-trimmed.wasm`)]);
  const module = isWhole ? restoreBodies(trimmed, await loadBytes(`${name}-rest.wasm`)) : trimmed;
  // The script would hold on to the file for good.
  return start(script, module).finally(() => discard(module));
}

async function restorePython() {
  const [{ loadPyodide }, { default: createModule }, contents] = await Promise.all([
    import(locate("pyodide/pyodide.js")),
    import(locate("pyodide/pyodide.asm.js")),
    loadJson("python/contents.json"),
  ]);
  const paths = Object.keys(contents.extensions);
  const extensions = Object.fromEntries(paths.map((path) => [path, locate(`python/${contents.extensions[path]}`)]));
  const options = {
    indexURL: locate("pyodide/"),
    // Left to itself, Pyodide would look for packages on a public host.
    packageBaseUrl: locate("pyodide/"),
    stdLibURL: locate("python/library.zip"),
    // Pyodide is given only its own part of the snapshot, since it would hold a second copy of the memory.
    _loadSnapshot: await loadBytes("python/header.bin"),
  };
  return loadInterpreter({ ...contents, loadPyodide, createModule, extensions }, options, async (module) => {
    provideModels(module, contents.models);
    await restoreMemory(module, await loadStream("python/memory.bin"), contents.memory);
  });
}

/** @param {string} name */
async function loadBytes(name) {
  return new Uint8Array(await (await load(name)).arrayBuffer());
}

/** @param {string} name */
async function loadStream(name) {
  return /** @type {ReadableStream} */ ((await load(name)).body);
}

/** @param {string} name */
async function loadJson(name) {
  return (await load(name)).json();
}

/** @param {string} name */
async function load(name) {
  const response = await fetch(locate(name));
  if (!response.ok) throw new Error(`${name} cannot be fetched.`);
  return response;
}
