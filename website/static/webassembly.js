// Takes a WebAssembly module's file apart into its sections and its functions' bodies, and puts it together again.

const HEADER_BYTES = 8;
export const SECTION = { global: 6, export: 7, code: 10 };
/** The body of a function that has been left out: no locals, `unreachable`, `end`. */
export const TRAP = Uint8Array.of(0, 0, 11);

/**
 * Return an unsigned LEB128 number, and the position after it.
 * @param {Uint8Array} bytes
 * @param {number} position
 */
export function readNumber(bytes, position) {
  let number = 0;
  for (let weight = 1; ; weight *= 128) {
    const byte = bytes[position++];
    number += (byte & 127) * weight;
    if (!(byte & 128)) return [number, position];
  }
}

/** @param {number} number @returns {number[]} */
export function writeNumber(number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...writeNumber(number >>> 7)];
}

/** @param {ArrayLike<number>[]} parts */
export function concatenate(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let position = 0;
  for (const part of parts) {
    whole.set(part, position);
    position += part.length;
  }
  return whole;
}

/** @param {Uint8Array} module @param {number} id */
export function readSection(module, id) {
  const { start, end } = findSection(module, id);
  return module.subarray(start, end);
}

/** @param {Uint8Array} module @param {number} id @param {Uint8Array} content */
export function replaceSection(module, id, content) {
  const { heading, end } = findSection(module, id);
  return concatenate([
    module.subarray(0, heading),
    [id, ...writeNumber(content.length)],
    content,
    module.subarray(end),
  ]);
}

/** @param {Uint8Array} module @param {number} id */
function findSection(module, id) {
  for (let heading = HEADER_BYTES; heading < module.length;) {
    const [size, start] = readNumber(module, heading + 1);
    if (module[heading] === id) return { heading, start, end: start + size };
    heading = start + size;
  }
  throw new Error(`The WebAssembly module has no section ${id}.`);
}

/** @param {Uint8Array} code The content of a code section. */
export function readBodies(code) {
  const bodies = [];
  for (let [, position] = readNumber(code, 0); position < code.length;) {
    const [size, start] = readNumber(code, position);
    position = start + size;
    bodies.push(code.subarray(start, position));
  }
  return bodies;
}

/** @param {Uint8Array[]} bodies */
export function writeBodies(bodies) {
  return concatenate([writeNumber(bodies.length), ...bodies.flatMap((body) => [writeNumber(body.length), body])]);
}

/**
 * Return the whole module that trimming.js has split.
 * @param {Uint8Array} trimmed
 * @param {Uint8Array} rest A code section with each body that was left out, and an empty one for every other.
 */
export function restoreBodies(trimmed, rest) {
  const [kept, leftOut] = [readBodies(readSection(trimmed, SECTION.code)), readBodies(rest)];
  const bodies = kept.map((body, index) => (leftOut[index].length ? leftOut[index] : body));
  return replaceSection(trimmed, SECTION.code, writeBodies(bodies));
}
