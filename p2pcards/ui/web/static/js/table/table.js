// The screen of a match.

import { chat } from "../chat.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { store } from "../store.js";
import { felt } from "./felt.js";
import { ownPlace } from "./hand.js";
import { gestureButtons, noteBanners, offerPanel } from "./offer.js";
import { endingPanel, resultPanel, standings } from "./outcome.js";
import { story } from "./story.js";

/** @import { Table } from "../messages.js" */

/** @param {Table} table */
export function tableScreen(table) {
  const latest = store.latest?.screen === "table" ? store.latest : table;
  const isOnlooker = table.board.me === null;
  return h(
    "main.table",
    { "data-stage": table.stage, class: { onlooker: isOnlooker } },
    h(
      "div.stage",
      {},
      h("div.table-notes", {}, noteBanners(latest.notes)),
      felt(table.board, table, cover(table), isOnlooker ? undefined : ownPlace(table)),
    ),
    h(
      "aside.side",
      {},
      gestureButtons(latest.gestures),
      latest.watchers && h("p.note.watchers", {}, latest.watchers),
      isOnlooker && standings(table.board),
      story(table.board),
      chat(),
    ),
  );
}

/** What lies over the middle of the felt, if anything does. @param {Table} table */
function cover(table) {
  if (table.ending) return endingPanel(table, table.ending);
  if (table.trouble) {
    return h("div.panel.notice", {}, h("p.banner.bad", { role: "alert" }, icon("warning"), table.trouble));
  }
  if (table.offer) return offerPanel(table.offer);
  return table.board.result && resultPanel(table);
}
