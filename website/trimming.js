// Splits a WebAssembly module into the functions that some work needs, and the rest.

import { SECTION, TRAP, concatenate, readBodies, readNumber, readSection } from "./static/webassembly.js";
import { replaceSection, writeBodies, writeNumber } from "./static/webassembly.js";

const [END, CALL, GLOBAL_SET, I32_CONST, I32, MUTABLE, GLOBAL_EXPORT] = [0x0b, 0x10, 0x24, 0x41, 0x7f, 1, 3];

/**
 * Start a library with a copy of its module that notes each function that runs. Return the library, and a function that
 * gives the module's two parts, by what has run until then.
 * @param {(options: {wasmBinary: Uint8Array}) => Promise<object>} start The library's Emscripten factory.
 * @param {Uint8Array} module
 */
export async function startWatched(start, module) {
  const bodies = readBodies(readSection(module, SECTION.code));
  let exports, importCount;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    WebAssembly.instantiate = instantiate;
    const result = await instantiate(...given);
    exports = result.instance.exports;
    importCount = WebAssembly.Module.imports(result.module).filter(({ kind }) => kind === "function").length;
    return result;
  };
  const library = await start({ wasmBinary: addFlags(module, bodies) });

  function split() {
    const kept = new Set([...bodies.keys()].filter((index) => exports[`ran ${index}`].value));
    // Iterating over a set also visits what is added on the way.
    for (const index of kept) {
      for (const callee of listCallees(bodies[index])) if (bodies[callee - importCount]) kept.add(callee - importCount);
    }
    const code = writeBodies(bodies.map((body, index) => (kept.has(index) ? body : TRAP)));
    const rest = writeBodies(bodies.map((body, index) => (kept.has(index) ? new Uint8Array() : body)));
    return { trimmed: replaceSection(module, SECTION.code, code), rest };
  }
  return { library, split };
}

/** Give each function an exported global variable, which it sets first of all. */
function addFlags(module, bodies) {
  const [first] = readNumber(readSection(module, SECTION.global), 0);
  const variables = bodies.map(() => [I32, MUTABLE, I32_CONST, 0, END]);
  const exports = bodies.map((_, index) => {
    const name = new TextEncoder().encode(`ran ${index}`);
    return [name.length, ...name, GLOBAL_EXPORT, ...writeNumber(first + index)];
  });
  const flagged = bodies.map((body, index) => {
    const start = skipLocals(body);
    const setFlag = [I32_CONST, 1, GLOBAL_SET, ...writeNumber(first + index)];
    return concatenate([body.subarray(0, start), setFlag, body.subarray(start)]);
  });
  const extended = appendEntries(appendEntries(module, SECTION.global, variables), SECTION.export, exports);
  return replaceSection(extended, SECTION.code, writeBodies(flagged));
}

function appendEntries(module, id, entries) {
  const content = readSection(module, id);
  const [count, start] = readNumber(content, 0);
  const longer = concatenate([writeNumber(count + entries.length), content.subarray(start), ...entries]);
  return replaceSection(module, id, longer);
}

/** A body begins with groups of local variables, each a count and a type of one byte. */
function skipLocals(body) {
  let [groups, position] = readNumber(body, 0);
  while (groups--) position = readNumber(body, position)[1] + 1;
  return position;
}

/** Return every function that a body calls directly. A byte that only looks like a call adds one more, harmlessly. */
function listCallees(body) {
  const callees = [];
  for (let position = body.indexOf(CALL); position >= 0; position = body.indexOf(CALL, position + 1)) {
    callees.push(readNumber(body, position + 1)[0]);
  }
  return callees;
}
