// games.md: what "go-fish" and "authors" share.
import { DECK, ofRank, RANKS, subsets, without } from "../cards.js";
import { choose, chooseAuto } from "../choices.js";
import { deal, shuffle } from "../stock.js";
import { played } from "./results.js";

/** @import { Hand } from "../hand.js" */
/** @import { Move } from "../moves.js" */
/** @import { Rounds } from "../rounds.js" */
/** @import { Options } from "./catalog.js" */
/** @import { Result } from "./results.js" */

export class Books {
  ranks = RANKS;

  /**
   * @param {Hand} hand
   * @param {Options} options
   */
  constructor(hand, options) {
    this.hand = hand;
    this.options = options;
    this.laid = hand.seats.map(() => 0);
  }

  /**
   * @param {number} dealt How many cards.
   * @param {(books: Books, seat: number) => Rounds<boolean>} turn Gives whether the seat keeps the turn.
   * @returns {Rounds<Result>}
   */
  *play(dealt, turn) {
    const { hand } = this;
    yield* shuffle(hand, DECK);
    yield* deal(hand, hand.inTurn(dealt));
    for (const seat of hand.inTurn()) yield* this.lay(seat);
    const seen = hand.seats.map(() => 0);
    let seat = hand.left(hand.dealer);
    while (this.ranks.length > 0) {
      const redrawn = hand.seats.find((s) => hand.redraws[s] > seen[s]);
      if (redrawn !== undefined) {
        seen[redrawn] = hand.redraws[redrawn];
        yield* this.lay(redrawn);
      } else if (!(yield* turn(this, seat))) {
        seat = hand.left(seat);
      }
    }
    return played(this.laid);
  }

  /** @returns {Move[]} */
  get moves() {
    return this.ranks.map((rank) => ({ verb: "book", cards: ofRank(rank), rank, to: null }));
  }

  /**
   * @param {number} seat
   * @param {Move} book
   */
  score(seat, book) {
    this.ranks = this.ranks.filter((rank) => rank !== book.rank);
    this.laid[seat]++;
  }

  /** @param {number} seat */
  targets(seat) {
    return this.hand.withCards().filter((other) => other !== seat);
  }

  /**
   * @param {number} seat
   * @returns {Rounds<boolean>} Whether the seat laid a book.
   */
  *lay(seat) {
    const before = this.laid[seat];
    while (this.ranks.length > 0) {
      const none = { verb: "no-book", conditions: [{ lacksOneOf: this.ranks.map(ofRank) }] };
      const move = yield* chooseAuto(this.hand, seat, [...this.moves, none]);
      if (move.verb === "no-book") break;
      this.score(seat, move);
    }
    return this.laid[seat] > before;
  }

  /**
   * @param {number} seat
   * @param {string} missVerb
   * @returns {Rounds<string | null>} The rank that was missed, or null after a hit.
   */
  *ask(seat, missVerb) {
    const asks = this.targets(seat).flatMap((target) =>
      this.ranks.map((rank) => ({ verb: "ask", target, rank, conditions: [{ holds: ofRank(rank) }] })),
    );
    const { target, rank } = /** @type {Required<Move>} */ (yield* choose(this.hand, seat, asks));
    const four = ofRank(rank);
    const give = { verb: "give", target: seat, rank, to: seat };
    const some = [1, 2, 3].flatMap((size) => subsets(four, size));
    const gives =
      this.options.give === "one"
        ? four.map((card) => ({ ...give, cards: [card] }))
        : [
            ...some.map((cards) => ({ ...give, cards, conditions: [{ lacks: without(four, cards) }] })),
            { ...give, cards: four, ifRedrawn: true },
          ];
    const miss = { verb: missVerb, target: seat, rank, conditions: [{ lacks: four }] };
    if ((yield* chooseAuto(this.hand, target, [...gives, miss])).verb === missVerb) return rank;
    yield* this.lay(seat);
    return null;
  }
}
