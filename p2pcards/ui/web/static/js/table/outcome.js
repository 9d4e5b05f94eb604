// How a hand or the match ended, and what to play next.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { send } from "../link.js";
import { whatNext } from "../next.js";
import { store } from "../store.js";
import { t } from "../texts.js";
import { avatar, button } from "../widgets.js";
import { letters } from "./seat.js";

/** @import { Board, Ending, Table } from "../messages.js" */

/** @param {Board} board */
export function handResult(board) {
  return [h("h2", {}, board.result?.text), scores(board)];
}

/** @param {Board} board @param {number[]} crowned */
function scores(board, isFinal = false, crowned = []) {
  const times = board.result?.times ?? {};
  // A hand's race is told quickest first, and anything else best score first.
  const byScore = isFinal || !Object.keys(times).length;
  /** @param {number} seat */
  const points = (seat) => (byScore ? board.seats[seat].total * (board.lowestWins ? 1 : -1) : 0);
  /** @param {number} seat */
  const time = (seat) => (seat in times ? (times[seat] ?? Number.MAX_VALUE) : 0);
  const rows = [...board.seats.keys()]
    .sort((a, b) => points(a) - points(b) || time(a) - time(b))
    .map((seat) => {
      const player = board.seats[seat];
      const crown = h("span.crown", { role: "img", "aria-label": t("end.winner") }, icon("crown"));
      return h(
        "li",
        { key: seat, class: { me: seat === board.me } },
        avatar(player, seat),
        h("bdi", {}, player.name),
        crowned.includes(seat) && crown,
        h("span.time", {}, seat in times && reaction(times[seat])),
        board.word ? letters(board.word, player.total, player.score) : h("b", {}, player.score),
      );
    });
  return h("ol.scores", { "aria-label": board.scoreName, class: { long: rows.length > 5 } }, rows);
}

/** @param {number | null} milliseconds */
function reaction(milliseconds) {
  if (milliseconds === null) return t("race.early");
  const seconds = (milliseconds / 1000).toLocaleString(store.welcome.language, { minimumFractionDigits: 3 });
  return t("race.seconds", { seconds });
}

/** @param {Table} table @param {Ending} ending */
export function endingPanel(table, ending) {
  const isBad = ending.kind === "cheated" || ending.kind === "failed";
  return h(
    "section.panel.notice.ending",
    { "data-ending": ending.kind, "data-start": true, tabindex: -1 },
    h("h2", {}, ending.cutShort || ending.outcome),
    ending.cutShort && ending.outcome && h("p", {}, ending.outcome),
    ending.detail &&
      h("p.banner", { class: { bad: isBad } }, icon(isBad ? "warning" : "info"), ending.detail),
    ending.notes.map((note) => h("p.note", {}, note)),
    scores(table.board, true, table.board.lowestWins ? [] : ending.winners),
    whatNext(button(t("end.watch"), () => send("watch"))),
  );
}
