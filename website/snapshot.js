// node snapshot.js FOLDER: starts Python on the files that snapshot.py has put there, and saves its memory beside them.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { loadInterpreter, sumAddresses } from "./static/interpreter.js";

const require = createRequire(import.meta.url);
const locate = (name) => join(process.argv[2], name);
const contents = JSON.parse(readFileSync(locate("contents.json"), "utf8"));
const extensions = Object.fromEntries(Object.entries(contents.extensions).map(([path, name]) => [path, locate(name)]));

// Every address that a module imports is needed, and so are the extensions' own, by which Python imports them.
const compile = (path) => new WebAssembly.Module(readFileSync(path));
const [main, sides] = [compile(require.resolve("pyodide/pyodide.asm.wasm")), Object.values(extensions).map(compile)];
const imports = [main, ...sides].flatMap(WebAssembly.Module.imports).filter(({ module }) => module.startsWith("GOT."));
const symbols = [...new Set([...imports, ...sides.flatMap(WebAssembly.Module.exports)].map(({ name }) => name))];

// The linker makes room for one more function whenever it gives one a new number.
const [{ grow }, newNumbers] = [WebAssembly.Table.prototype, new Set()];
WebAssembly.Table.prototype.grow = function (count) {
  if (count === 1) newNumbers.add(this.length);
  return grow.call(this, count);
};

let functionCount;
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONOPTIMIZE: "2" };
const options = { _makeSnapshot: true, stdLibURL: locate("library.zip"), env };
const pyodide = await loadInterpreter({ loadPyodide, createModule, extensions, symbols }, options, (module) => {
  functionCount = module.wasmTable.length;
  writeFileSync(locate("before.bin"), module.HEAPU8);
  const addresses = Object.entries(module.GOT).map(([name, { value }]) => [name, value]);
  const numbers = addresses.filter(([, value]) => value > 0 && value < functionCount && !newNumbers.has(value));
  const links = { symbols, numbers: Object.fromEntries(numbers), addressSum: sumAddresses(module) };
  writeFileSync(locate("links.json"), JSON.stringify(links));
});

// Python could unpack these itself, but would leave their bytes lying in the memory that is saved.
const packages = readFileSync(locate("packages.bin"));
let start = 0;
for (const [path, size] of contents.packages) {
  pyodide.FS.mkdirTree(dirname(path));
  pyodide.FS.writeFile(path, packages.subarray(start, (start += size)));
}
const opencv = await require("@techstark/opencv-js");
const constants = Object.entries(opencv).filter(([, value]) => Number.isInteger(value));
pyodide.FS.writeFile("/tmp/constants.json", JSON.stringify(Object.fromEntries(constants)));
writeFileSync(locate("imported.json"), pyodide.runPython("import preload; preload.import_all('/tmp/constants.json')"));

const { HEAPU8, wasmTable } = pyodide._module;
for (let index = functionCount; index < wasmTable.length; index++) {
  if (wasmTable.get(index)) throw new Error("An import has linked code that the snapshot would lack.");
}
const snapshot = pyodide.makeMemorySnapshot();
writeFileSync(locate("header.bin"), snapshot.subarray(0, -HEAPU8.length));
writeFileSync(locate("after.bin"), snapshot.subarray(-HEAPU8.length));
