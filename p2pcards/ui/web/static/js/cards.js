// Drawing cards. The figures are in art/cards.svg, which is served inside the page.

import { h } from "./dom.js";
import { store } from "./store.js";

/** @import { Tree } from "./dom.js" */
/** @import { Card } from "./messages.js" */

const BOX = { viewBox: "-50 -70 100 140", "aria-hidden": true };

/** Each suit's code, by its sign. @type {Record<string, string>} */
export const SUITS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/** For each rank, the heights of the pips in the two side columns, and in the middle one. */
const PIPS = /** @type {Record<string, number[][]>} */ ({
  2: [[], [-42, 42]],
  3: [[], [-42, 0, 42]],
  4: [[-42, 42], []],
  5: [[-42, 42], [0]],
  6: [[-42, 0, 42], []],
  7: [[-42, 0, 42], [-21]],
  8: [
    [-42, 0, 42],
    [-21, 21],
  ],
  9: [[-42, -14, 14, 42], [0]],
  10: [
    [-42, -14, 14, 42],
    [-28, 28],
  ],
});

/** @param {string} code */
export const rankOf = (code) => code.slice(0, -1);

/** A rank as this language prints it on a card. @param {string} rank */
export const indexOf = (rank) => store.welcome.indices[rank];

/** A card's name in words. @param {string} code */
export const nameOf = (code) => store.welcome.cards[code];

/** A tree that hasn't changed costs a redraw nothing. @type {Map<string, Tree>} */
const drawn = new Map();

/** A card, or its back. A `small` one has a big index in place of pips. @param {Card} code */
export function card(code, small = false) {
  const key = `${store.welcome.language} ${code} ${small}`;
  const tree = drawn.get(key) ?? draw(code, small);
  drawn.set(key, tree);
  return tree;
}

/** @param {Card} code @param {boolean} small */
function draw(code, small) {
  const paper = h("rect.paper", { x: -49.5, y: -69.5, width: 99, height: 139, rx: 8 });
  if (!code) return h("svg.card", { ...BOX, key: "back" }, paper, h("use", { href: "#back" }));
  const [rank, suit] = [rankOf(code), code.slice(-1)];
  const face = small ? smallFace(rank, suit) : fullFace(rank, suit);
  return h(`svg.card.suit-${suit}`, { ...BOX, key: code, "data-card": code }, paper, face);
}

/** A card with its name for a screen reader. @param {string} code */
export function namedCard(code, small = false) {
  return [card(code, small), h("span.unseen", {}, nameOf(code))];
}

/** A suit's sign, to stand in a line of text. @param {string} suit */
export function suitSign(suit) {
  return h(`svg.sign.suit-${suit}`, { viewBox: "-55 -55 110 110", "aria-hidden": true }, pip(suit, 0, 0, 1));
}

/** A sentence with its suits in their colours. @param {string} text */
export function withSuits(text) {
  return text.split(/(\S*[♣♦♥♠]\S*)/).map((word) => {
    const [index, sign, rest] = word.split(/([♣♦♥♠])(.*)/);
    if (!sign) return word;
    const name = h("span.unseen", {}, ` ${store.welcome.suits[SUITS[sign]]}`);
    return h("span.unbroken", {}, index, suitSign(SUITS[sign]), name, rest);
  });
}

/** @param {string} rank @param {string} suit @returns {Tree[]} */
function fullFace(rank, suit) {
  const corner = [index(rank, -38.5, -48, 20), pip(suit, -38.5, -37, 0.135)];
  const corners = [h("g", {}, corner), h("g", { transform: "rotate(180)" }, corner)];
  if (rank === "A") return [...corners, h("use", { href: "#wreath" }), pip(suit, 0, 0, 0.42)];
  if (!PIPS[rank]) {
    const figure = h("use", { href: `#${rank}`, transform: "scale(.94 .98)" });
    return [figure, ...corners, pip(suit, -20.5, -42, 0.11), pip(suit, 20.5, 42, 0.11)];
  }
  const [sides, middle] = PIPS[rank];
  const spots = [...sides.flatMap((y) => [-17, 17].map((x) => [x, y])), ...middle.map((y) => [0, y])];
  return [...corners, ...spots.map(([x, y]) => pip(suit, x, y, 0.215))];
}

/** @param {string} rank @param {string} suit */
function smallFace(rank, suit) {
  return [index(rank, -24, -22, 48), pip(suit, -24, 8, 0.36), pip(suit, 21, 41, 0.42, false)];
}

/** @param {string} rank @param {number} x @param {number} y @param {number} size */
function index(rank, x, y, size) {
  const squeeze = rank === "10" && { textLength: size * 0.92, lengthAdjust: "spacingAndGlyphs" };
  return h("text", { x, y, "font-size": size, ...squeeze }, indexOf(rank));
}

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function pip(suit, x, y, scale, upsideDown = y > 10) {
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return h("use", { href: `#${suit}`, transform });
}
