// Beside the table: what has happened.

import { withSuits } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../texts.js";
import { scroller } from "../widgets.js";

/** @import { Board } from "../messages.js" */

/** @param {Board} board */
export function story(board) {
  const lines = board.story.map((line) => h("li", { key: line }, withSuits(line)));
  return h("section.panel.story", {}, h("h2", {}, t("company.story")), scroller(t("company.story"), lines));
}
