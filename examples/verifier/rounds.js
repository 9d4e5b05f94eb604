// How the pages meet: a match is a generator of rounds, and the log feeds it the entries of each.
import { read } from "./encoding.js";

/** @import { Shape } from "./encoding.js" */

/** @typedef {(name: string) => Uint8Array} Context */
/**
 * `check` judges one body and changes nothing. The generator gets its results, in seat order, once all are in.
 * @typedef {{ owed: number[], check: (body: Uint8Array, seat: number, context: Context) => unknown }} Round
 */
/**
 * @template T
 * @typedef {Generator<Round, T, any[]>} Rounds
 */

/** A signed entry that no honest player would sign. The message is the specification's reason. */
export class Cheat extends Error {}

/** @type {(reason: string) => never} */
export function cheat(reason) {
  throw new Cheat(reason);
}

/**
 * A round that nobody owes is left out.
 * @template Body, Result
 * @param {number[]} seats
 * @param {Shape<Body>} shape
 * @param {(body: Body, seat: number, context: Context) => Result} check
 * @returns {Rounds<Map<number, Result>>} In seat order.
 */
export function* round(seats, shape, check) {
  if (seats.length === 0) return new Map();
  const owed = seats.toSorted((a, b) => a - b);
  const results = yield {
    owed,
    check: (body, seat, context) => check(read(body, shape) ?? cheat("malformed"), seat, context),
  };
  return new Map(owed.map((seat, i) => [seat, results[i]]));
}

/**
 * A round that one seat owes.
 * @template Body, Result
 * @param {number} seat
 * @param {Shape<Body>} shape
 * @param {(body: Body, context: Context) => Result} check
 * @returns {Rounds<Result>}
 */
export function* turn(seat, shape, check) {
  const [result] = (yield* round([seat], shape, (body, _, context) => check(body, context))).values();
  return result;
}
