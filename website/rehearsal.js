// node rehearsal.js FOLDER: has Python read the pictures that rehearsal.py has put there, and splits the modules of
// OpenCV.js and ONNX Runtime by what that needed.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import createRuntime from "onnxruntime-web/ort-wasm-simd-threaded.mjs";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { loadInterpreter, provideModels, restoreMemory } from "./static/interpreter.js";
import { restoreNetworks } from "./static/networks.js";
import { startWatched } from "./trimming.js";

const locate = (name) => join(process.argv[2], name);
const read = (name) => new Uint8Array(readFileSync(locate(name)));
const stream = (name) => new Blob([read(name)]).stream();
const parse = (name) => JSON.parse(readFileSync(locate(name), "utf8"));
const contents = parse("python/contents.json");

const paths = Object.keys(contents.extensions);
const extensions = Object.fromEntries(paths.map((path) => [path, locate(`python/${contents.extensions[path]}`)]));
const parts = { ...contents, loadPyodide, createModule, extensions };
const options = { stdLibURL: locate("python/library.zip"), _loadSnapshot: read("python/header.bin") };
const pyodide = await loadInterpreter(parts, options, (module) =>
  restoreMemory(module, stream("python/memory.bin"), contents.memory),
);
provideModels(pyodide._module, contents.models);
pyodide.mountNodeFS("/pictures", locate("pictures"));

const createOpencv = createRequire(import.meta.url)(locate("opencv/opencv.cjs"));
const opencv = await startWatched(createOpencv, read("opencv/opencv.wasm"));
const runtime = await startWatched(
  (given) => createRuntime({ ...given, numThreads: 1 }),
  read("onnxruntime/runtime.wasm"),
);
const layout = parse("onnxruntime/networks.json");
const ignore = () => {};
const encoder = { make_canvas: ignore, put_rows: ignore, encode_later: ignore };
pyodide.pyimport("browser").services = {
  ...encoder,
  opencv: opencv.library,
  get_network: await restoreNetworks(runtime.library, stream("onnxruntime/networks.bin"), layout),
};
pyodide.runPython(readFileSync(locate("workload.py"), "utf8"));

for (const [name, { split }] of Object.entries({ "opencv/opencv": opencv, "onnxruntime/runtime": runtime })) {
  const { trimmed, rest } = split();
  writeFileSync(locate(`${name}-trimmed.wasm`), trimmed);
  writeFileSync(locate(`${name}-rest.wasm`), rest);
}
