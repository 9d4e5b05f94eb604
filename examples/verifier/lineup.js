// log.md: "Rounds" and "Judging an entry".
import { equalBytes } from "@noble/curves/utils.js";
import { isSigned } from "./group.js";
import { digest, u32 } from "./hashes.js";
import { damaged, roundHash, Stop } from "./records.js";
import { Cheat } from "./rounds.js";

/** @import { Point } from "./group.js" */
/** @import { Match } from "./match.js" */
/** @import { Entry } from "./records.js" */
/** @import { Round } from "./rounds.js" */

/**
 * What an opening settles. `keys`, `owners` and `signers` have one item for each seat.
 * @typedef {object} Seating
 * @property {Uint8Array} id
 * @property {Point[]} keys
 * @property {number[]} owners
 * @property {number[]} signers
 * @property {number[]} absent
 */

export class Lineup {
  sealed = false;
  /** @type {Round[]} Each round that has begun, at its number less one. */
  #begun = [];
  /** @type {Map<number, { entry: Entry, result: unknown }>} The current round's entries, by seat. */
  #accepted = new Map();
  /** @type {Seating[]} The lineups whose entries count as evidence. */
  answerable = [];
  /** @type {Uint8Array} The hash that a successor names in format 1. */
  lastHand = new Uint8Array();
  #hashes;

  /**
   * @param {Match} match
   * @param {Seating} seating
   * @param {Lineup} [before]
   */
  constructor(match, seating, before) {
    this.match = match;
    this.seating = seating;
    this.answerable = before && match.format > 1 ? [...before.answerable, seating] : [seating];
    this.lastHand = before?.lastHand ?? seating.id;
    this.#hashes = [seating.id];
    this.#beginRound();
  }

  /** The number of the last complete round. */
  get height() {
    return this.#hashes.length - 1;
  }

  /** The hash of the last complete round. */
  get head() {
    return this.#hashes[this.height];
  }

  /** @param {Entry} entry */
  accept(entry) {
    this.#accepted.set(entry.seat, { entry, result: this.#judge(entry) });
    const { owed } = this.#begun[entry.round - 1];
    const all = owed.flatMap((seat) => this.#accepted.get(seat) ?? []);
    if (all.length < owed.length) return;
    this.#hashes.push(roundHash(all.map(({ entry }) => entry)));
    this.#accepted.clear();
    const before = this.match.completed;
    this.match.advance(all.map(({ result }) => result));
    if (this.match.completed > before) this.lastHand = this.head;
    this.#beginRound();
  }

  /**
   * @param {Entry[]} entries
   * @returns {never}
   */
  weighEvidence([first, second]) {
    if (second) {
      const seating = this.answerable.find(({ id }) => equalBytes(id, first.lineup)) ?? this.seating;
      this.#checkSigner(first, seating);
      this.#checkSigner(second, seating);
      const samePlace = first.round === second.round && first.seat === second.seat;
      if (samePlace && !equalBytes(first.content, second.content)) this.#blame(first, "two-entries", seating);
    } else {
      this.#judge(first);
    }
    return damaged("false-evidence");
  }

  #beginRound() {
    if (this.match.due) this.#begun.push(this.match.due);
    else this.sealed = true;
  }

  /**
   * @param {Entry} entry
   * @param {string} reason
   * @returns {never}
   */
  #blame({ seat }, reason, { signers } = this.seating) {
    throw new Stop("cheated", reason, { culprit: signers[seat], seat });
  }

  /**
   * Line 1.
   * @param {Entry} entry
   */
  #checkSigner({ lineup, round, seat, content, signature }, { id, keys, signers } = this.seating) {
    if (!equalBytes(lineup, id) || round === 0 || seat >= signers.length) damaged("out-of-place");
    if (!isSigned(keys[signers[seat]], "entry", content, signature)) damaged("bad-signature");
  }

  /**
   * Lines 1 to 7.
   * @param {Entry} entry
   */
  #judge(entry) {
    const { lineup, round, seat, previous, body, content } = entry;
    this.#checkSigner(entry);
    if (round > this.#begun.length || !equalBytes(previous, this.#hashes[round - 1])) damaged("out-of-place");
    const { owed, check } = this.#begun[round - 1];
    if (!owed.includes(seat)) this.#blame(entry, "out-of-turn");
    if (round < this.#begun.length) damaged("out-of-place");
    const earlier = this.#accepted.get(seat)?.entry;
    if (earlier && equalBytes(earlier.content, content)) damaged("out-of-place");
    if (earlier) this.#blame(entry, "two-entries");

    const place = [this.match.completed, round, seat].map(u32);
    try {
      return check(body, seat, (name) => digest("context", lineup, ...place, previous, name));
    } catch (error) {
      if (error instanceof Cheat) this.#blame(entry, error.message);
      throw error;
    }
  }
}
