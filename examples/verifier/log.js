// log.md: "Verdicts".
import { bytesToHex } from "@noble/hashes/utils.js";
import { openFirstLineup, openSuccessor } from "./openings.js";
import { damaged, Records, readEntry, Stop } from "./records.js";

/** @import { Lineup } from "./lineup.js" */

/** @type {(lineup: Lineup | null, stop: Stop | null) => Record<string, unknown>} */
export const report = (lineup, stop) => ({
  verdict: stop?.verdict ?? "valid",
  culprit: stop?.blamed?.culprit ?? null,
  seat: stop?.blamed?.seat ?? null,
  reason: stop?.message ?? null,
  fingerprint: lineup ? bytesToHex(lineup.head) : "",
  hands: lineup?.match.results ?? [],
  totals: lineup?.match.totals ?? [],
});

/** @param {Uint8Array} file */
export function verifyLog(file) {
  let lineup = null;
  try {
    const records = new Records(file);
    const [firstKind, opening] = records.next();
    lineup = firstKind === "opening" ? openFirstLineup(opening, records.format) : damaged("no-opening");
    while (!lineup.sealed) {
      const [kind, signed] = records.next();
      const entries = signed.map(readEntry);
      if (kind === "entry") lineup.accept(entries[0]);
      else if (kind === "opening") lineup = openSuccessor(entries, lineup);
      else lineup.weighEvidence(entries);
    }
    if (records.unread.length > 0) damaged("after-the-seal");
    return report(lineup, null);
  } catch (error) {
    if (error instanceof Stop) return report(lineup, error);
    throw error;
  }
}
