// games.md: "authors".
import { ofRank, rankOf, without } from "../cards.js";
import { choose, chooseAuto } from "../choices.js";
import { Books } from "./books.js";

/** @import { Move } from "../moves.js" */
/** @import { Rounds } from "../rounds.js" */

/** @type {import("./catalog.js").Rules} */
export const authors = {
  name: "authors",
  seats: (n) => n >= 3 && n <= 6,
  options: { ask: ["rank", "card"], give: ["one", "all"] },
  play: (hand, { options }) => new Books(hand, options).play(52, turn),
};

/** @type {(books: Books, seat: number) => Rounds<boolean>} */
function* turn(books, seat) {
  const { hand } = books;
  if (hand.count(seat) === 0) return false;
  if (books.options.ask === "rank") return (yield* books.ask(seat, "miss")) === null;

  const asks = books.ranks.flatMap(ofRank).flatMap((named) => {
    const conditions = [{ lacks: [named] }, { holds: without(ofRank(rankOf(named)), [named]) }];
    return books.targets(seat).map((target) => ({ verb: "ask", target, named, conditions }));
  });
  const move = yield* choose(hand, seat, [
    ...asks,
    ...books.moves.map((book) => ({ ...book, ifRedrawn: true })),
  ]);
  if (move.verb === "book") {
    books.score(seat, move);
    return true;
  }
  const { target, named } = /** @type {Required<Move>} */ (move);
  const { verb } = yield* chooseAuto(hand, target, [
    { verb: "give", cards: [named], target: seat, rank: rankOf(named), to: seat },
    { verb: "miss", target: seat, named, conditions: [{ lacks: [named] }] },
  ]);
  if (verb === "give") yield* books.lay(seat);
  return verb === "give";
}
