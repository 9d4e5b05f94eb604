// games.md: "Notation". A card is its code.
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/** @param {string} rank */
export const ofRank = (rank) => ["C", "D", "H", "S"].map((suit) => rank + suit);
/** @param {string} suit */
export const ofSuit = (suit) => RANKS.map((rank) => rank + suit);
/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);
/** @param {string} card */
export const suitOf = (card) => card.slice(-1);
/** @param {string} card */
export const height = (card) => RANKS.indexOf(rankOf(card));
/** @param {string} lowest */
export const deckFrom = (lowest) => RANKS.slice(RANKS.indexOf(lowest)).flatMap(ofRank);

export const DECK = deckFrom("2");

/** @param {string[]} cards */
export const inOrder = (cards) => DECK.filter((card) => cards.includes(card));
/** @type {(cards: string[], others: string[]) => string[]} */
export const without = (cards, others) => cards.filter((card) => !others.includes(card));

/** @type {(cards: string[], size: number) => string[][]} */
export const subsets = (cards, size) =>
  size === 0
    ? [[]]
    : cards.flatMap((card, i) => subsets(cards.slice(i + 1), size - 1).map((rest) => [card, ...rest]));

/** @type {(card: string, other: string, trumps?: string) => boolean} */
export const beats = (card, other, trumps) =>
  suitOf(card) === suitOf(other) ? height(card) > height(other) : suitOf(card) === trumps;
