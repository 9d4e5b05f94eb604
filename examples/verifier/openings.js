// log.md: the openings of "The first lineup" and "Successor lineups".
import { equalBytes } from "@noble/curves/utils.js";
import { bool, count, int, list, oneOf, read, seat, tuple } from "./encoding.js";
import { findRules } from "./games/catalog.js";
import { isSigned } from "./group.js";
import { Lineup } from "./lineup.js";
import { Match } from "./match.js";
import { damaged, readEntry, roundHash, Stop } from "./records.js";
import { readTerms } from "./terms.js";

/** @import { Point } from "./group.js" */
/** @import { Plan } from "./match.js" */
/** @import { Entry, Signed } from "./records.js" */

/** @typedef {{ hands: number, totals: unknown[], absent: number[], plan: Plan, previous: Uint8Array }} Successor */

const successor1 = tuple(oneOf("successor"), count, list(int), list(seat), bool);
const successor2 = tuple(
  oneOf("successor"),
  count,
  count,
  list(int),
  list(seat),
  oneOf("finish", "redeal", "end"),
);
const NOTHING = new Uint8Array(32);

/** @type {(entries: Entry[], lineup: Uint8Array, previous: Uint8Array, signers: Point[]) => void} */
function checkOpening(entries, lineup, previous, signers) {
  if (entries.length !== signers.length) damaged("bad-opening");
  for (const [seat, entry] of entries.entries()) {
    const inPlace =
      equalBytes(entry.lineup, lineup) && equalBytes(entry.previous, previous) && entry.round === 0;
    if (!inPlace || entry.seat !== seat || !equalBytes(entry.body, entries[0].body)) damaged("bad-opening");
    if (!isSigned(signers[seat], "entry", entry.content, entry.signature)) damaged("bad-signature");
  }
}

/** @type {(opening: Signed[], format: number) => Lineup} */
export function openFirstLineup(opening, format) {
  const first = readEntry(opening[0]);
  const terms = readTerms(first.body, format);
  const { keys, owners } = terms;
  if (!isSigned(keys[0], "entry", first.content, first.signature)) damaged("bad-signature");
  const rules = findRules(terms);
  if (!rules) throw new Stop("unreadable", "unknown-rules");

  const entries = opening.map(readEntry);
  checkOpening(entries, NOTHING, NOTHING, keys);
  const match = new Match(terms, rules);
  return new Lineup(match, { id: roundHash(entries), keys, owners, signers: owners, absent: [] });
}

/** @type {(body: Uint8Array, old: Lineup) => Successor} */
function readFormat1(body, { match, lastHand }) {
  const [, hands, totals, absent, final] = read(body, successor1) ?? damaged("bad-successor");
  if (match.ended && !final) damaged("after-the-end");
  return { hands, totals, absent, plan: final ? "end" : "redeal", previous: lastHand };
}

/** @type {(body: Uint8Array, old: Lineup) => Successor} */
function readFormat2(body, { match, seating, head, height }) {
  const [, round, hands, totals, absent, plan] = read(body, successor2) ?? damaged("bad-successor");
  if (round !== height) damaged("wrong-round-cited");
  if (match.ended && plan === "redeal") damaged("after-the-end");
  const barred = match.hand?.inPlay ? seating.absent : match.leavers;
  if (!barred.every((player) => absent.includes(player))) damaged("seated-too-soon");
  return { hands, totals, absent, plan, previous: head };
}

/** @type {(entries: Entry[], old: Lineup) => Lineup} */
export function openSuccessor(entries, old) {
  const { match, seating } = old;
  const readBody = match.format === 1 ? readFormat1 : readFormat2;
  const { hands, totals, absent, plan, previous } = readBody(entries[0].body, old);
  if (!match.standsAt(hands, totals)) damaged("wrong-round-cited");
  const { keys, owners } = seating;
  const players = match.seats.filter((seat) => owners[seat] === seat);
  const standIn = players.find((player) => !absent.includes(player)) ?? damaged("bad-successor");
  const rising = absent.every((seat, i) => players.includes(seat) && (i === 0 || absent[i - 1] < seat));
  if (!rising) damaged("bad-successor");
  const signers = owners.map((owner) => (absent.includes(owner) ? standIn : owner));
  checkOpening(
    entries,
    seating.id,
    previous,
    signers.map((signer) => keys[signer]),
  );

  match.goOn(
    plan,
    signers,
    absent.filter((player) => !seating.absent.includes(player)),
  );
  return new Lineup(match, { id: roundHash(entries), keys, owners, signers, absent }, old);
}
