// log.md: "Encoding". A shape is a type guard, and `read` accepts only the canonical bytes of one.
import { decode, encode } from "@msgpack/msgpack";
import { equalBytes } from "@noble/curves/utils.js";

/**
 * @template T
 * @typedef {(value: unknown) => value is T} Shape
 */

const OPTIONS = { useBigInt64: true, maxArrayLength: 1024, maxMapLength: 0, maxExtLength: 0 };
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * @template T
 * @param {(value: any) => boolean} test
 */
const shape = (test) => /** @type {Shape<T>} */ (test);

/** @type {(least: number, most: number) => Shape<number>} */
export const between = (least, most) =>
  shape((value) => Number.isInteger(value) && least <= value && value <= most);

/** @type {(least?: number, most?: number) => Shape<Uint8Array>} */
export const bin = (least = 0, most = Infinity) =>
  shape((value) => value instanceof Uint8Array && least <= value.length && value.length <= most);

/** @type {<const T extends (string | number | boolean)[]>(...values: T) => Shape<T[number]>} */
export const oneOf = (...values) => shape((value) => values.includes(value));

/** @type {<T>(item: Shape<T>) => Shape<T | null>} */
export const orNil = (item) => shape((value) => value === null || item(value));

/** @type {<T>(item: Shape<T>, least?: number, most?: number) => Shape<T[]>} */
export const list = (item, least = 0, most = Infinity) =>
  shape((value) => Array.isArray(value) && between(least, most)(value.length) && value.every(item));

/** @type {<T extends unknown[]>(...items: { [I in keyof T]: Shape<T[I]> }) => Shape<T>} */
export const tuple = (...items) =>
  shape(
    (value) =>
      Array.isArray(value) && value.length === items.length && items.every((item, i) => item(value[i])),
  );

/** @type {<A, B>(first: Shape<A>, second: Shape<B>) => Shape<A | B>} */
export const either = (first, second) => shape((value) => first(value) || second(value));

/** @type {Shape<string>} */
export const str = shape((value) => typeof value === "string");
export const bool = oneOf(true, false);
export const bin32 = bin(32, 32);
export const count = between(0, 2 ** 32 - 1);
export const seat = between(0, 7);

const short = between(-(2 ** 31), 2 ** 32 - 1);
/** @type {Shape<number | bigint>} The library gives a bigint for the 64-bit forms, and writes it back as one. */
export const int = shape((value) => (typeof value === "bigint" ? !short(Number(value)) : short(value)));

/**
 * The library lets bad UTF-8 through, so each string is decoded again from its bytes.
 * @type {(value: unknown, raw: any) => unknown}
 */
function withStrictText(value, raw) {
  if (Array.isArray(value)) return value.map((item, i) => withStrictText(item, raw[i]));
  return typeof value === "string" ? utf8.decode(raw) : value;
}

/** @param {unknown} value */
export const write = (value) => encode(value, OPTIONS);

/** @type {<T>(bytes: Uint8Array, fits: Shape<T>) => T | null} */
export function read(bytes, fits) {
  let value;
  try {
    value = withStrictText(decode(bytes, OPTIONS), decode(bytes, { ...OPTIONS, rawStrings: true }));
  } catch {
    return null;
  }
  return fits(value) && equalBytes(write(value), bytes) ? value : null;
}
