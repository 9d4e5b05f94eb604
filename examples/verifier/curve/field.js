// Integers modulo 2²⁵⁵ − 19, as ten signed limbs of 26 and 25 bits in turn, and the code that works on them.
//
// A product comes out carried, and sums are left as they are. If the factors are sums of j and k carried
// values, a limb of their product stays below jk · 2⁵⁹·², so jk may be up to 13.
import { and, constant, get, load, minus, plus, set, shiftRight, store, times } from "./wasm.js";

/** @import { Code } from "./wasm.js" */

export const PRIME = 2n ** 255n - 19n;
const LIMBS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const WIDTHS = LIMBS.map((i) => 26 - (i % 2));
const SHIFTS = LIMBS.map((i) => BigInt(Math.ceil(25.5 * i)));

/** @param {bigint} value From 0 to 2²⁵⁵ − 1. */
export const toLimbs = (value) => LIMBS.map((i) => Number(BigInt.asUintN(WIDTHS[i], value >> SHIFTS[i])));

/** @param {Int32Array} limbs */
export function fromLimbs(limbs) {
  const value = LIMBS.reduce((total, i) => total + (BigInt(limbs[i]) << SHIFTS[i]), 0n) % PRIME;
  return value < 0n ? value + PRIME : value;
}

// The addresses of the result and the operands, and the first locals of their limbs.
const [OUT, LEFT, RIGHT] = [0, 1, 2].map(get);
const [F, G, H] = [3, 13, 23];

/** @type {(value: Code, factor: number) => Code} */
const scaled = (value, factor) => (factor === 1 ? value : times(value, constant(factor)));

/** @param {number} i */
function carry(i) {
  const next = H + ((i + 1) % 10);
  return [
    set(next, plus(get(next), scaled(shiftRight(get(H + i), constant(WIDTHS[i])), i === 9 ? 19 : 1))),
    set(H + i, and(get(H + i), constant(2 ** WIDTHS[i] - 1))),
  ];
}

/** @param {boolean} squaring Then each cross term is taken once, and doubled. */
function product(squaring) {
  /** @type {(i: number, j: number) => Code[]} */
  function term(i, j) {
    if (squaring && i > j) return [];
    const doubling = (i & j & 1 ? 2 : 1) * (squaring && i < j ? 2 : 1);
    return [times(scaled(get(F + i), doubling), scaled(get((squaring ? F : G) + j), i + j > 9 ? 19 : 1))];
  }
  return [
    LIMBS.map((i) => [set(F + i, load(LEFT, i)), squaring ? [] : set(G + i, load(RIGHT, i))]),
    LIMBS.map((k) => set(H + k, LIMBS.flatMap((i) => term(i, (k + 10 - i) % 10)).reduce(plus))),
    [...LIMBS, 0].map(carry),
    LIMBS.map((i) => store(OUT, i, get(H + i))),
  ];
}

/** @param {typeof plus} operation */
const limbwise = (operation) => LIMBS.map((i) => store(OUT, i, operation(load(LEFT, i), load(RIGHT, i))));

export const FIELD_CODE = [product(false), product(true), limbwise(plus), limbwise(minus)];
/** The places in `FIELD_CODE`. */
export const [MULTIPLY, SQUARE, ADD, SUBTRACT] = [0, 1, 2, 3];
