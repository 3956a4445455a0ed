// Starts Python, with the package and its stand-ins in place.

import { startNetworks } from "./networks.js";

const ARCHIVES = ["libraries.zip", "sudokulens.zip", "weights.zip"];

/** @param {string} name */
const locate = (name) => new URL(name, import.meta.url).href;

/**
 * Return Pyodide, ready to import sudokulens.
 * @param {Record<string, Function>} services What Python may ask of its host, besides OpenCV and the networks.
 */
export async function startPython(services) {
  // Left to itself, Pyodide would look for packages on a public host.
  const places = { indexURL: locate("pyodide/"), packageBaseUrl: locate("pyodide/") };
  const [pyodide, ort, opencv, ...archives] = await Promise.all([
    import(locate("pyodide/pyodide.js")).then((module) => module.loadPyodide(places)),
    import(locate("onnxruntime/runtime.js")).then((module) =>
      module.default({ numThreads: 1, locateFile: () => locate("onnxruntime/runtime.wasm") }),
    ),
    // OpenCV.js is no module: it leaves a promise of itself in a global.
    import(locate("opencv/opencv.js")).then(() => Reflect.get(globalThis, "cv")),
    ...ARCHIVES.map(load),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.registerJsModule("browser", { ...services, opencv, load_network: startNetworks(ort) });
  return pyodide;
}

/** @param {string} name */
async function load(name) {
  const response = await fetch(locate(name));
  if (!response.ok) throw new Error(`${name} cannot be fetched.`);
  return response.arrayBuffer();
}
