// games.md: "last-in".
import { DECK, suitOf } from "../cards.js";
import { deal, shuffle, turnUp } from "../stock.js";
import { pointFor } from "./results.js";
import { followSuit, plays, trick } from "./tricks.js";

/** @type {import("./catalog.js").Rules} */
export const lastIn = {
  name: "last-in",
  seats: (n) => n >= 3 && n <= 6,
  options: {},
  *play(hand) {
    const n = hand.seats.length;
    yield* shuffle(hand, DECK);
    yield* deal(hand, hand.inTurn((10 - n) * n - 1));
    const [turned] = yield* turnUp(hand, [hand.dealer]);
    const leads = plays(() => []);
    let playing = hand.inTurn();
    while (playing.length > 1) {
      const { winner } = yield* trick(hand, playing, leads, followSuit, suitOf(turned));
      yield* deal(hand, [winner]);
      hand.retireEmptyHands();
      playing = hand.withCards(hand.around(winner));
    }
    return pointFor(hand, playing);
  },
};
