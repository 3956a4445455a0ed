// Runs the networks with ONNX Runtime, and returns at once.
//
// Python cannot wait for a promise, and the library's JavaScript interface gives nothing else. The WebAssembly module
// beneath that interface is synchronous, so it is called directly. Its functions are those of wasm-types.ts in the
// pinned release of onnxruntime-web.

import { restorePages } from "./saved-memory.js";

const FLOAT = 1;
const IN_MEMORY = 1;
export const WORD = 4;

/**
 * @typedef {{values: Float32Array, shape: number[]}} Tensor
 * @typedef {(values: Float32Array, shape: number[]) => Tensor} Network
 * @typedef {{session: number, inputName: number, outputName: number}} Session The addresses of a loaded network.
 */

/**
 * Put back the memory in which the build has loaded the networks. Return a function that gives each by its file's name.
 * @param {any} ort The WebAssembly module, which has not been used yet.
 * @param {ReadableStream} saved
 * @param {{size: number, pages: number[], sessions: Record<string, Session>}} layout
 * @returns {Promise<(name: string) => Network>}
 */
export async function restoreNetworks(ort, saved, { size, pages, sessions }) {
  // The module has no other way to enlarge its memory. The allocator's own records are replaced with the rest.
  if (!ort._malloc(size)) throw new RangeError("There is no memory for the networks.");
  await restorePages(ort.HEAPU8, saved, pages);
  return (name) => (values, shape) => runSession(ort, sessions[name], { values, shape });
}

/** @param {any} ort @param {Session} session @param {Tensor} tensor */
function runSession(ort, { session, inputName, outputName }, { values, shape }) {
  return withMemory(ort, (store) => {
    const input = ort._OrtCreateTensor(FLOAT, store(values), values.byteLength, store(shape), shape.length, IN_MEMORY);
    if (!input) throw describeFailure(ort);
    const outputs = store([0]);
    try {
      const status = ort._OrtRun(session, store([inputName]), store([input]), 1, store([outputName]), 1, outputs, 0);
      if (status) throw describeFailure(ort);
      return readTensor(ort, readWord(ort, outputs));
    } finally {
      for (const tensor of [input, readWord(ort, outputs)]) if (tensor) ort._OrtReleaseTensor(tensor);
    }
  });
}

/**
 * @param {any} ort
 * @param {number} tensor
 * @returns {Tensor}
 */
function readTensor(ort, tensor) {
  return withMemory(ort, (store) => {
    const fields = store([0, 0, 0, 0]);
    const status = ort._OrtGetTensorData(tensor, fields, fields + WORD, fields + 2 * WORD, fields + 3 * WORD);
    if (status) throw describeFailure(ort);
    const [data, sides, rank] = [1, 2, 3].map((index) => readWord(ort, fields + index * WORD));
    const shape = Array.from({ length: rank }, (_, axis) => readWord(ort, sides + axis * WORD));
    ort._OrtFree(sides);
    const count = shape.reduce((product, side) => product * side, 1);
    return { values: new Float32Array(ort.HEAPU8.slice(data, data + count * WORD).buffer), shape };
  });
}

/** @param {any} ort @param {number} address */
export function readWord(ort, address) {
  return ort.HEAPU32[address / WORD];
}

/**
 * Run some work with memory that is freed afterwards.
 * @template T
 * @param {any} ort
 * @param {(store: (content: ArrayBufferView | number[]) => number) => T} work
 */
export function withMemory(ort, work) {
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

/** @param {any} ort */
export function describeFailure(ort) {
  return withMemory(ort, (store) => {
    const error = store([0, 0]);
    ort._OrtGetLastError(error, error + WORD);
    return new Error(`ONNX Runtime failed: ${ort.UTF8ToString(readWord(ort, error + WORD))}`);
  });
}
