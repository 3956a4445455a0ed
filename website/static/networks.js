// Runs the networks with ONNX Runtime, and returns at once.
//
// Python cannot wait for a promise, and the library's JavaScript interface gives nothing else. The WebAssembly module
// beneath that interface is synchronous, so it is called directly. Its functions are those of wasm-types.ts in the
// pinned release of onnxruntime-web.

import { discard } from "./memory.js";
import { takeWeights } from "./models.js";

const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;
const FLOAT = 1;
const IN_MEMORY = 1;
const WORD = 4;
/** Each of these spares a further copy of the weights, which takes megabytes and makes a run no faster. */
const SETTINGS = { "optimization.disable_specified_optimizers": "ConstantFolding", "session.disable_prepacking": "1" };

/**
 * @typedef {{values: Float32Array, shape: number[]}} Tensor
 * @typedef {(values: Float32Array, shape: number[]) => Tensor} Network
 */

/**
 * Return the function that loads a network by its file's name. A network has one input and one output.
 * @param {any} ort The WebAssembly module.
 * @returns {(name: string) => Network}
 */
export function startNetworks(ort) {
  /** @param {number} address */
  const readWord = (address) => ort.HEAPU32[address / WORD];

  /**
   * Run some work with memory that is freed afterwards.
   * @template T
   * @param {(store: (content: ArrayBufferView | number[]) => number) => T} work
   */
  function withMemory(work) {
    /** @type {number[]} */
    const addresses = [];
    try {
      return work((content) => {
        const view = Array.isArray(content) ? Uint32Array.from(content) : content;
        const address = ort._malloc(view.byteLength);
        addresses.push(address);
        ort.HEAPU8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), address);
        return address;
      });
    } finally {
      addresses.forEach((address) => ort._free(address));
    }
  }

  /** @returns {never} */
  function fail() {
    throw withMemory((store) => {
      const error = store([0, 0]);
      ort._OrtGetLastError(error, error + WORD);
      return new Error(`ONNX Runtime failed: ${ort.UTF8ToString(readWord(error + WORD))}`);
    });
  }

  /**
   * @param {number} tensor
   * @returns {Tensor}
   */
  function readTensor(tensor) {
    return withMemory((store) => {
      const fields = store([0, 0, 0, 0]);
      if (ort._OrtGetTensorData(tensor, fields, fields + WORD, fields + 2 * WORD, fields + 3 * WORD)) fail();
      const [data, sides, rank] = [1, 2, 3].map((index) => readWord(fields + index * WORD));
      const shape = Array.from({ length: rank }, (_, axis) => readWord(sides + axis * WORD));
      ort._OrtFree(sides);
      const count = shape.reduce((product, side) => product * side, 1);
      return { values: new Float32Array(ort.HEAPU8.slice(data, data + count * WORD).buffer), shape };
    });
  }

  if (ort._OrtInit(1, ERRORS_ONLY)) fail();
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
  for (const setting of Object.entries(SETTINGS)) {
    const [key, value] = setting.map((text) => new TextEncoder().encode(`${text}\0`));
    if (withMemory((store) => ort._OrtAddSessionConfigEntry(options, store(key), store(value)))) fail();
  }

  return (name) => {
    const file = takeWeights(name);
    const session = withMemory((store) => ort._OrtCreateSession(store(file), file.length, options)) || fail();
    discard(file);
    const [inputName, outputName] = [0, 1].map((index) =>
      withMemory((store) => {
        const fields = store([0, 0]);
        if (ort._OrtGetInputOutputMetadata(session, index, fields, fields + WORD)) fail();
        ort._OrtFree(readWord(fields + WORD));
        return readWord(fields);
      }),
    );
    return (values, shape) =>
      withMemory((store) => {
        const input =
          ort._OrtCreateTensor(FLOAT, store(values), values.byteLength, store(shape), shape.length, IN_MEMORY) ||
          fail();
        const outputs = store([0]);
        try {
          if (ort._OrtRun(session, store([inputName]), store([input]), 1, store([outputName]), 1, outputs, 0)) fail();
          return readTensor(readWord(outputs));
        } finally {
          for (const tensor of [input, readWord(outputs)]) if (tensor) ort._OrtReleaseTensor(tensor);
        }
      });
  };
}
