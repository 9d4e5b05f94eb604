// games.md: "go-fish".
import { ofRank } from "../cards.js";
import { chooseAuto } from "../choices.js";
import { deal } from "../stock.js";
import { Books } from "./books.js";

/** @import { Rounds } from "../rounds.js" */

/** @type {import("./catalog.js").Rules} */
export const goFish = {
  name: "go-fish",
  seats: () => true,
  options: { again: ["book", "asked"], give: ["one", "all"] },
  play: (hand, { options }) => new Books(hand, options).play(5 * hand.seats.length, turn),
};

/** @type {(books: Books, seat: number) => Rounds<boolean>} */
function* turn(books, seat) {
  const { hand, options } = books;
  if (hand.count(seat) === 0) {
    if (hand.stock.length === 0) return false;
    yield* deal(hand, [seat]);
  }
  let missed = null;
  if (books.targets(seat).length > 0) {
    missed = yield* books.ask(seat, "go-fish");
    if (missed === null) return true;
  }
  if (hand.stock.length === 0) return false;
  if (options.again === "asked" && missed !== null) return yield* fishFor(books, seat, missed);
  yield* deal(hand, [seat]);
  return (yield* books.lay(seat)) && options.again === "book";
}

/** @type {(books: Books, seat: number, rank: string) => Rounds<boolean>} Step 6: whether the seat drew that rank. */
function* fishFor(books, seat, rank) {
  const { hand } = books;
  yield* deal(hand, [seat], "aside");
  const { verb } = yield* chooseAuto(hand, seat, [
    ...ofRank(rank).map((card) => ({ verb: "catch", cards: [card], rank, aside: true })),
    { verb: "no-catch", rank, aside: true, conditions: [{ lacks: ofRank(rank) }] },
  ]);
  hand.pickUpAside(seat);
  yield* books.lay(seat);
  return verb === "catch";
}
