// Just enough of WebAssembly's binary format for straight-line arithmetic, so that there is nothing to build.

/** @typedef {number | Code[]} Code Bytes, in lists to any depth. */

/** @type {(n: number) => number[]} */
const unsigned = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >> 7)]);
/** @type {(n: number) => number[]} For n ≥ 0. */
const signed = (n) => (n < 64 ? [n] : [(n & 127) | 128, ...signed(n >> 7)]);
/** @param {Code[]} items */
const vector = (items) => [unsigned(items.length), items];
/** @param {Code} code */
const bytesOf = (code) => /** @type {number[]} */ (/** @type {any[]} */ ([code]).flat(Infinity));
/** @param {Code} code */
const sized = (code) => vector(bytesOf(code));
/** @type {(id: number, items: Code[]) => Code} */
const section = (id, items) => [id, sized(vector(items))];
/** @type {(opcode: number) => (a: Code, b: Code) => Code} */
const binary = (opcode) => (a, b) => [a, b, opcode];

// Values have 64 bits in locals, and 32 in memory. Addresses have 32.
export const [plus, minus, times, and, shiftRight] = [0x7c, 0x7d, 0x7e, 0x83, 0x87].map(binary);
export const offset = binary(0x6a);
/** @param {number} n */
export const address = (n) => [0x41, signed(n)];
/** @param {number} n */
export const constant = (n) => [0x42, signed(n)];
/** @param {number} local */
export const get = (local) => [0x20, local];
/** @type {(local: number, value: Code) => Code} */
export const set = (local, value) => [value, 0x21, local];
/** @type {(array: Code, i: number) => Code} */
export const load = (array, i) => [array, 0x34, 2, unsigned(4 * i)];
/** @type {(array: Code, i: number, value: Code) => Code} */
export const store = (array, i, value) => [array, value, 0x3e, 2, unsigned(4 * i)];
/** @type {(index: number, ...addresses: Code[]) => Code} */
export const call = (index, ...addresses) => [addresses, 0x10, index];

/**
 * Each function takes three addresses, as locals 0 to 2, and has values in locals 3 to 32.
 * @param {Code[]} bodies
 * @param {number} pages Of memory, at 64 KiB each.
 * @returns {{ functions: ((a?: number, b?: number, c?: number) => void)[], memory: Int32Array }}
 */
export function assemble(bodies, pages) {
  /** @param {string | number} text */
  const name = (text) => vector([...Buffer.from(String(text))]);
  const binaryModule = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, [[0x60, vector([0x7f, 0x7f, 0x7f]), 0]]),
    section(3, Array(bodies.length).fill(0)),
    section(5, [[0, unsigned(pages)]]),
    section(7, [[name("memory"), 2, 0], ...bodies.map((_, i) => [name(i), 0, i])]),
    section(
      10,
      bodies.map((body) => sized([vector([[30, 0x7e]]), body, 0x0b])),
    ),
  ];
  const { Instance, Module } = /** @type {any} */ (globalThis).WebAssembly;
  const { exports } = new Instance(new Module(Uint8Array.from(bytesOf(binaryModule))));
  return { functions: bodies.map((_, i) => exports[i]), memory: new Int32Array(exports.memory.buffer) };
}
