// Who has won what.

import { h } from "../dom.js";
import { store } from "../store.js";
import { t, titleOf } from "../texts.js";
import { openDialog, progress } from "../widgets.js";

/** @import { Standing } from "../messages.js" */

export function openScores() {
  openDialog(() => t("scores.title"), scoreboard);
}

function scoreboard() {
  if (store.scene?.screen !== "home") return null;
  const { scores, unchecked } = store.scene;
  const keys = ["player", "wins", "matches", "left"];
  const heads = keys.map((key) => h("th", { scope: "col" }, t(`scores.${key}`)));
  return [
    scores.length > 0 &&
      h("table.scoreboard", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, scores.map(row))),
    unchecked > 0 && h("p", { role: "status" }, t("scores.unchecked", { count: unchecked })),
    unchecked > 0 && progress(t("busy.checking"), 0, 0),
    !scores.length && !unchecked && h("p", {}, t("scores.none")),
    h("p.note", {}, t("scores.how")),
  ];
}

/** @param {Standing} standing */
function row({ name, wins, matches, left, walkovers, games }) {
  const parts = Object.entries(games).map(([game, tally]) =>
    t("scores.game", { game: titleOf(game), ...tally }),
  );
  if (walkovers) parts.push(t("scores.walkovers", { count: walkovers }));
  return h(
    "tr",
    { key: name },
    h("th", { scope: "row" }, h("bdi", {}, name), h("small", {}, parts.join(" · "))),
    h("td", {}, h("b", {}, wins)),
    h("td", {}, matches),
    h("td", {}, left),
  );
}
