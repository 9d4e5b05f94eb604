// log.md: "The file".
import { equalBytes } from "@noble/curves/utils.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { bin, bin32, count, either, list, oneOf, read, seat, tuple } from "./encoding.js";
import { digest } from "./hashes.js";

/** @typedef {[tag: string, content: Uint8Array, signature: Uint8Array]} Signed */
/** @typedef {ReturnType<typeof readEntry>} Entry */
/** @typedef {[tag: string, player: number, lineup: Uint8Array, round: number, head: Uint8Array, signature: Uint8Array]} Leave */
/** @typedef {[kind: "entry" | "opening" | "evidence", entries: Signed[], kept?: Signed[], leaves?: Leave[]]} LogRecord */

const HEADER = utf8ToBytes("p2pcards log\n");
const LONGEST_RECORD = 196_608;
const LEAST_ZEROS = 4;

const signed = tuple(oneOf("entry"), bin(0, 65_536), bin(64, 64));
const leave = tuple(oneOf("leave"), seat, bin32, count, bin32, bin(64, 64));
const [opens, some] = [oneOf("opening"), list(signed, 1, 8)];
const opening = either(
  either(tuple(opens, some), tuple(opens, some, some)),
  tuple(opens, some, list(signed, 0, 8), list(leave, 1, 8)),
);
const evidence = tuple(oneOf("evidence"), list(signed, 1, 2));
const fields = tuple(bin32, count, seat, bin32, bin());

/** The end of reading, with any verdict but `valid`. The message is the reason. */
export class Stop extends Error {
  /**
   * @param {"unreadable" | "damaged" | "cheated" | "unfinished" | "partly-signed"} verdict
   * @param {string} reason
   * @param {{ culprit: number, seat: number } | null} blamed
   */
  constructor(verdict, reason, blamed = null) {
    super(reason);
    this.verdict = verdict;
    this.blamed = blamed;
  }
}

/** @type {(reason: string) => never} */
export function damaged(reason) {
  throw new Stop("damaged", reason);
}

/** @param {Signed} record */
export function readEntry([, content, signature]) {
  const [lineup, round, seat, previous, body] = read(content, fields) ?? damaged("malformed-content");
  return { content, signature, lineup, round, seat, previous, body };
}

/** @param {Entry[]} entries In seat order. */
export const roundHash = (entries) => digest("round", ...entries.map(({ content }) => content));

export class Records {
  /** @param {Uint8Array} file */
  constructor(file) {
    if (!equalBytes(file.subarray(0, HEADER.length), HEADER)) throw new Stop("unreadable", "no-header");
    this.format = file[HEADER.length];
    if (![1, 2, 3].includes(this.format)) throw new Stop("unreadable", "unknown-format");
    this.file = file;
    this.unread = file.subarray(HEADER.length + 1);
  }

  /** Whether the record that was read last runs into a tail of zeros. */
  get endsInZeros() {
    const zeros = this.file.length - 1 - this.file.findLastIndex((byte) => byte !== 0);
    return zeros >= LEAST_ZEROS && zeros > this.unread.length;
  }

  /** @param {number} length */
  #take(length) {
    if (this.unread.length < length) throw new Stop("unfinished", "cut-short");
    const bytes = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return bytes;
  }

  /** @returns {LogRecord} */
  next() {
    const length = this.#take(4).reduce((value, byte) => value * 256 + byte);
    if (length > LONGEST_RECORD) damaged("record-too-long");
    const bytes = this.#take(length);
    const single = read(bytes, signed);
    if (single) return ["entry", [single]];
    return read(bytes, opening) ?? read(bytes, evidence) ?? damaged("malformed-record");
  }
}
