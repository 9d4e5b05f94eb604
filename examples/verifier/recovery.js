// recovery.md.
import { inOrder, without } from "./cards.js";
import { dealt, freshKeys, shuffled } from "./dealing.js";
import { bin, oneOf, tuple } from "./encoding.js";
import { cardWith, O } from "./group.js";
import { inPairs } from "./message.js";
import { checkKey, checkShares } from "./proofs.js";
import { proven } from "./proven.js";
import { turn } from "./rounds.js";

/** @import { Ciphertext, Point } from "./group.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Rounds } from "./rounds.js" */

/** @typedef {{ card: Ciphertext, holder: number | null, replace: (card: Ciphertext) => void }} Place */

/** Thrown into a hand, at its unfinished round, when it is to be finished without somebody. */
export class Departure extends Error {}

/**
 * Runs `attempt` until it gets through, with a recovery after each departure. What stands of an
 * attempt that was broken off is whatever it stored outside itself.
 * @template T
 * @param {Hand} hand
 * @param {() => Rounds<T>} attempt
 * @returns {Rounds<T>}
 */
export function* served(hand, attempt) {
  for (let broken = false; ; broken = true) {
    try {
      if (broken) yield* recover(hand);
      return yield* attempt();
    } catch (error) {
      if (!(error instanceof Departure)) throw error;
    }
  }
}

/** @type {(hand: Hand) => Place[]} */
function places({ held, pile, stock }) {
  /** @type {(list: Ciphertext[], holder: number | null) => Place[]} */
  const within = (list, holder) =>
    list.map((card, i) => ({ card, holder, replace: (next) => list.splice(i, 1, next) }));
  /** @type {Place[]} */
  const piled = pile.map(({ card, owner }, i) => ({
    card,
    holder: owner,
    replace: (next) => pile.splice(i, 1, { owner, card: next }),
  }));
  // The cards of an unfinished deal are still the top of the stock.
  return [
    ...held.flatMap(({ hidden, aside }, seat) => [...within(hidden, seat), ...within(aside, seat)]),
    ...piled,
    ...within(stock, null),
  ];
}

const sift = tuple(oneOf("sift"), bin(), bin(), bin());

/** @type {(E: Ciphertext[], held: Place[], keys: Point[]) => Rounds<Ciphertext[]>} Steps 3 and 4. */
function* sifted(E, held, keys) {
  if (held.length === 0) return E;
  let rows = [...E, ...held.map(({ card }) => card)];
  for (const [seat, X] of keys.entries()) {
    rows = yield* turn(seat, sift, ([, key, blind, peel], context) => {
      const K = proven("bad-sift", checkKey, context("blinder"), key);
      const halves = rows.flat().map((point) => /** @type {Ciphertext} */ ([point, O]));
      const blinded = inPairs(proven("bad-sift", checkShares, context("blind"), blind, K, halves));
      const own = blinded.filter((_, i) => i < E.length || held[i - E.length].holder === seat);
      const shares = proven("bad-sift", checkShares, context("peel"), peel, X, own);
      for (const [i, row] of own.entries()) row[1] = row[1].subtract(shares[i]);
      return blinded;
    });
  }
  const tags = rows.map(([, tag]) => tag);
  return E.filter((_, i) => !tags.slice(E.length).some((tag) => tag.equals(tags[i])));
}

/** @type {(hand: Hand) => Rounds<void>} */
function* recover(hand) {
  // Nobody returns to a hand in play, so a seat's signer changes only by leaving.
  const lost = hand.seats.filter((seat) => hand.signers[seat] !== hand.keyedBy[seat]);
  const all = places(hand);
  const known = all.filter(({ card: [A] }) => A.is0());
  const unknown = all.filter((place) => !known.includes(place));
  const held = unknown.filter(({ holder }) => holder !== null && !lost.includes(holder));
  const gaps = unknown.filter((place) => !held.includes(place));

  const keys = yield* freshKeys(lost, hand.keys);
  if (gaps.length > 0) {
    const pool = without(
      inOrder([...hand.faceDown]),
      known.map(({ card: [, M] }) => cardWith(M)),
    );
    const spare = yield* sifted(yield* shuffled(pool, keys), held, keys);
    // The gaps with a holder come first.
    const holders = gaps.flatMap(({ holder }) => holder ?? []);
    const cards = [
      ...(yield* dealt(spare.slice(0, holders.length), holders, keys)),
      ...spare.slice(holders.length),
    ];
    for (const [i, gap] of gaps.entries()) gap.replace(cards[i]);
  }
  hand.keys = keys;
  hand.keyedBy = hand.signers;
  for (const seat of lost) hand.redraws[seat]++;
}
