// How the pages meet: a match is a generator of rounds, and the log feeds it the entries of each.
import { read } from "./encoding.js";

/** @import { Shape } from "./encoding.js" */

/** @typedef {(name: string) => Uint8Array} Context */
/**
 * The generator gets the results of a round's checks, by seat and in seat order, once all are in.
 * @typedef {object} Round
 * @property {number[]} owed
 * @property {(body: Uint8Array, seat: number, context: Context) => unknown} check Changes nothing.
 * @property {boolean} survives If so, a successor may keep some entries, and the generator gets only theirs.
 */
/**
 * @template T
 * @typedef {Generator<Round, T, Map<number, any>>} Rounds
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
export function* round(seats, shape, check, { survives = false } = {}) {
  if (seats.length === 0) return new Map();
  return yield {
    owed: seats.toSorted((a, b) => a - b),
    survives,
    check: (body, seat, context) => check(read(body, shape) ?? cheat("malformed"), seat, context),
  };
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
