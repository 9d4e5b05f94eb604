// games.md: the last paragraph of "holdem".
import { height, subsets, suitOf } from "../cards.js";

/** The kinds from the worst up. Those of equal ranks go by how often each rank occurs. */
const KINDS = ["11111", "2111", "221", "311", "straight", "flush", "32", "41", "straight flush"];

/** @param {string[]} five */
function strengthOfFive(five) {
  const heights = five.map(height);
  /** @param {number} rank */
  const often = (rank) => heights.filter((other) => other === rank).length;
  let ranks = [...new Set(heights)].sort((a, b) => often(b) - often(a) || b - a);
  const pattern = ranks.map(often).join("");
  if (ranks.join() === "12,3,2,1,0") ranks = [3, 2, 1, 0, -1];
  const straight = ranks.length === 5 && ranks[0] - ranks[4] === 4;
  const flush = new Set(five.map(suitOf)).size === 1;
  const kind = [straight && "straight", flush && "flush"].filter(Boolean).join(" ") || pattern;
  return ranks.reduce((total, rank, i) => total + (rank + 1) * 16 ** (4 - i), KINDS.indexOf(kind) * 16 ** 5);
}

/** @param {string[]} cards Five or more. The better hand has the greater number. */
export const strength = (cards) => Math.max(...subsets(cards, 5).map(strengthOfFive));
