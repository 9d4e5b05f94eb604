// dealing.md: the rounds of "Keys", "Shuffle" and "Deal and turn up". A recovery uses them too, so they change no state.
import { bin, oneOf, tuple } from "./encoding.js";
import { sum } from "./group.js";
import { inTheClear, seatsOf } from "./hand.js";
import { checkKey, checkShares } from "./proofs.js";
import { proven } from "./proven.js";
import { cheat, round, turn } from "./rounds.js";
import { checkShuffle } from "./shuffle.js";

/** @import { Ciphertext } from "./group.js" */
/** @import { Keys } from "./hand.js" */
/** @import { Rounds } from "./rounds.js" */

/** @param {string} step */
export const proofOf = (step) => tuple(oneOf(step), bin());

/**
 * @param {number[]} seats
 * @param {Keys} current
 * @returns {Rounds<Keys>} The current keys, with new ones for those seats.
 */
export function* freshKeys(seats, current) {
  const [keys, taken] = [{ ...current }, Object.values(current)];
  for (const seat of seats) {
    keys[seat] = yield* turn(seat, proofOf("key"), ([, proof], context) => {
      const X = proven("bad-key", checkKey, context("key"), proof);
      return taken.some((earlier) => earlier.equals(X)) ? cheat("copied-key") : X;
    });
    taken.push(keys[seat]);
  }
  return keys;
}

/** @type {(cards: string[], keys: Keys) => Rounds<Ciphertext[]>} The cards are in order. */
export function* shuffled(cards, keys) {
  let deck = cards.map(inTheClear);
  if (deck.length < 2) return deck;
  for (const seat of seatsOf(keys)) {
    deck = yield* turn(seat, proofOf("shuffle"), ([, proof], context) =>
      proven("bad-shuffle", checkShuffle, context("shuffle"), proof, sum(Object.values(keys)), deck),
    );
  }
  return [...deck];
}

/**
 * Takes off each card the layers of all seats but its holder.
 * @type {(cards: Ciphertext[], holders: (number | null)[], keys: Keys) => Rounds<Ciphertext[]>}
 */
export function* dealt(cards, holders, keys) {
  /** @param {number} seat */
  const notHeldBy = (seat) => cards.filter((_, i) => holders[i] !== seat);
  const owed = seatsOf(keys).filter((seat) => notHeldBy(seat).length > 0);
  const shares = yield* round(owed, proofOf("shares"), ([, proof], seat, context) => [
    ...proven("bad-share", checkShares, context("shares"), proof, keys[seat], notHeldBy(seat)),
  ]);
  return cards.map(([A, B], i) => {
    const layers = [...shares].flatMap(([seat, unused]) => (seat === holders[i] ? [] : unused.splice(0, 1)));
    return [A, B.subtract(sum(layers))];
  });
}
