// proofs.md: "Hashes" and "Challenges".
import { createHash } from "node:crypto";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";

/** @typedef {Uint8Array | string} Part */

/** @param {number} n */
export const u32 = (n) => Uint8Array.of(n >>> 24, n >>> 16, n >>> 8, n);

/** @param {Part} part */
function item(part) {
  const bytes = typeof part === "string" ? Buffer.from(part) : part;
  return [u32(bytes.length), bytes];
}

/** @type {(label: string, ...parts: Part[]) => Uint8Array} */
export const labelled = (label, ...parts) => Buffer.concat([`p2pcards/1/${label}`, ...parts].flatMap(item));

/** @type {(label: string, ...parts: Part[]) => Uint8Array} */
export const digest = (label, ...parts) =>
  createHash("sha256")
    .update(labelled(label, ...parts))
    .digest();

/** @param {Uint8Array} bytes */
export const hashToScalar = (bytes) =>
  ed25519.Point.Fn.create(bytesToNumberLE(createHash("sha512").update(bytes).digest()));

/** @type {(kind: string, context: Part, ...parts: Part[]) => Uint8Array} */
export const begin = (kind, context, ...parts) => digest(`proof/${kind}`, context, ...parts);

/**
 * The specification's `then`. A module that exported that name would pass for a promise.
 * @type {(t: Uint8Array, ...parts: Part[]) => Uint8Array}
 */
export const extend = (t, ...parts) => digest("transcript", t, ...parts);

/** @type {(t: Uint8Array, name: string, i?: number) => bigint} */
export const challenge = (t, name, i = 0) => hashToScalar(labelled(`challenge/${name}`, t, u32(i)));

/** @type {(t: Uint8Array, n: number) => bigint[]} */
export const weights = (t, n) => Array.from({ length: n }, (_, i) => challenge(t, "weight", i));
