// Starts Python from the memory that the build saved, in which the package has been imported already.

import { loadInterpreter, restoreMemory } from "./interpreter.js";
import { startNetworks } from "./networks.js";

/** @param {string} name */
const locate = (name) => new URL(name, import.meta.url).href;

/**
 * Return Pyodide, ready to import `host`.
 * @param {Record<string, Function>} services What Python may ask of its host, besides OpenCV and the networks.
 */
export async function startPython(services) {
  const [pyodide, ort, opencv] = await Promise.all([
    restorePython(),
    import(locate("onnxruntime/runtime.js")).then((module) =>
      module.default({ numThreads: 1, locateFile: () => locate("onnxruntime/runtime.wasm") }),
    ),
    // OpenCV.js is no module: it leaves a promise of itself in a global.
    import(locate("opencv/opencv.js")).then(() => Reflect.get(globalThis, "cv")),
  ]);
  pyodide.pyimport("browser").services = { ...services, opencv, load_network: startNetworks(ort) };
  return pyodide;
}

async function restorePython() {
  const [{ loadPyodide }, { default: createModule }, contents] = await Promise.all([
    import(locate("pyodide/pyodide.js")),
    import(locate("pyodide/pyodide.asm.js")),
    load("python/contents.json").then((response) => response.json()),
  ]);
  const paths = Object.keys(contents.extensions);
  const extensions = Object.fromEntries(paths.map((path) => [path, locate(`python/${contents.extensions[path]}`)]));
  const options = {
    indexURL: locate("pyodide/"),
    // Left to itself, Pyodide would look for packages on a public host.
    packageBaseUrl: locate("pyodide/"),
    stdLibURL: locate("python/library.zip"),
    // Pyodide is given only its own part of the snapshot, since it would hold a second copy of the memory.
    _loadSnapshot: await (await load("python/header.bin")).arrayBuffer(),
  };
  return loadInterpreter(
    { loadPyodide, createModule, extensions, numbers: contents.numbers },
    options,
    async (module) => {
      const packed = /** @type {ReadableStream} */ ((await load("python/memory.bin")).body);
      const memory = packed.pipeThrough(new DecompressionStream("gzip"));
      await Promise.all([restoreMemory(module, memory, contents.memory), writeModels(module, contents.models)]);
    },
  );
}

/**
 * Give Python the weights as files in memory. Blobs would stay on the disk, but while a worker waits for one, WebKit
 * runs finalisers, and those of Python's objects then crash it.
 * @param {any} module
 * @param {string[]} names
 */
async function writeModels({ FS, API }, names) {
  const folder = `${API.sitePackages}/sudokulens/models`;
  FS.mkdirTree(folder);
  const writeModel = async (/** @type {string} */ name) => {
    const content = await (await load(`python/models/${name}`)).arrayBuffer();
    FS.writeFile(`${folder}/${name}`, new Uint8Array(content), { canOwn: true });
  };
  await Promise.all(names.map(writeModel));
}

/** @param {string} name */
async function load(name) {
  const response = await fetch(locate(name));
  if (!response.ok) throw new Error(`${name} cannot be fetched.`);
  return response;
}
