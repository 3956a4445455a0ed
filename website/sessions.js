// node sessions.js FOLDER: has ONNX Runtime load the networks that sessions.py has put there, and saves its memory.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import createRuntime from "onnxruntime-web/ort-wasm-simd-threaded.mjs";
import { WORD, describeFailure, readWord, withMemory } from "./static/networks.js";

const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;
/** Each of these spares a further copy of the weights, which takes megabytes and makes a run no faster. */
const SETTINGS = { "optimization.disable_specified_optimizers": "ConstantFolding", "session.disable_prepacking": "1" };
const BLOCK_SIZES = [2 ** 20, 2 ** 16, 2 ** 12, 2 ** 8, 2 ** 4];

const locate = (name) => join(process.argv[2], name);
const ort = await createRuntime({ numThreads: 1, instantiateWasm });

/** Save the memory before the runtime starts. Its start differs a little in a browser, so that is replaced too. */
async function instantiateWasm(imports, receive) {
  const { instance, module } = await WebAssembly.instantiate(readFileSync(locate("runtime.wasm")), imports);
  const memory = Object.values(imports.a).find((each) => each instanceof WebAssembly.Memory);
  writeFileSync(locate("before.bin"), new Uint8Array(memory.buffer));
  receive(instance, module);
}

function createOptions() {
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
  for (const setting of Object.entries(SETTINGS)) {
    const [key, value] = setting.map((text) => new TextEncoder().encode(`${text}\0`));
    const status = withMemory(ort, (store) => ort._OrtAddSessionConfigEntry(options, store(key), store(value)));
    if (status) throw describeFailure(ort);
  }
  return options;
}

/** Load a network that has one input and one output. */
function createSession(file, options) {
  const session = withMemory(ort, (store) => ort._OrtCreateSession(store(file), file.length, options));
  if (!session) throw describeFailure(ort);
  const [inputName, outputName] = [0, 1].map((index) =>
    withMemory(ort, (store) => {
      const fields = store([0, 0]);
      if (ort._OrtGetInputOutputMetadata(session, index, fields, fields + WORD)) throw describeFailure(ort);
      ort._OrtFree(readWord(ort, fields + WORD));
      return readWord(ort, fields);
    }),
  );
  return { session, inputName, outputName };
}

/** Loading leaves copies of the weights in memory that it has freed, and every visitor would download them. */
function clearFreeMemory() {
  const [end, blocks] = [ort.HEAPU8.length, []];
  // The allocator leaves a mark beside each block, so the large gaps are filled with large ones.
  for (const size of BLOCK_SIZES) {
    let block;
    do {
      block = ort._malloc(size);
      ort.HEAPU8.fill(0, block, block + size);
      blocks.push(block);
    } while (block < end);
  }
  for (const block of blocks) ort._free(block);
}

if (ort._OrtInit(1, ERRORS_ONLY)) throw describeFailure(ort);
const [options, sessions] = [createOptions(), {}];
for (const name of readdirSync(locate("networks")).sort()) {
  sessions[name] = createSession(readFileSync(locate(`networks/${name}`)), options);
}
clearFreeMemory();
writeFileSync(locate("sessions.json"), JSON.stringify(sessions));
writeFileSync(locate("after.bin"), ort.HEAPU8);
