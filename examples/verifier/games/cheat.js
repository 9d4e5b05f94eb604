// games.md: "cheat".
import { DECK, RANKS, rankOf } from "../cards.js";
import { choose } from "../choices.js";
import { openWindow } from "../commitments.js";
import { show, take } from "../passing.js";
import { deal, shuffle } from "../stock.js";
import { pointFor } from "./results.js";

/** @type {import("./catalog.js").Rules} */
export const cheat = {
  name: "cheat",
  seats: (n) => n >= 3,
  options: {},
  *play(hand) {
    yield* shuffle(hand, DECK);
    yield* deal(hand, hand.inTurn(52));
    for (let seat = hand.left(hand.dealer), i = RANKS.indexOf("A"); ; seat = hand.left(seat), i++) {
      const rank = RANKS[i % RANKS.length];
      const { number } = yield* choose(hand, seat, [
        { verb: "claim", rank, number: 1, upTo: 4, faceDown: true },
      ]);
      const redrawn = hand.watchRedraws();
      const call = yield* openWindow(hand, hand.around(seat).slice(1), [{ verb: "call", target: seat }]);
      if (call) {
        const shown = redrawn(seat) ? [] : yield* show(hand, number);
        const taker = !redrawn(seat) && shown.every((card) => rankOf(card) === rank) ? call.seat : seat;
        hand.putFaceUp(shown, taker);
        yield* take(hand, taker);
      }
      if (hand.count(seat) === 0) return pointFor(hand, [seat]);
    }
  },
};
