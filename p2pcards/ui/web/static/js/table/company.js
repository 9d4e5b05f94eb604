// Beside the table: what has happened, and the chat.

import { withSuits } from "../cards.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { send } from "../link.js";
import { t } from "../texts.js";
import { lineForm } from "../widgets.js";

/** @import { Content } from "../dom.js" */
/** @import { Board, Table } from "../messages.js" */

const MAX_CHAT = 200;

/** A list that stays scrolled to its newest line. @param {string} label @param {Content} lines */
function scroller(label, lines) {
  return h("div.lines", { tabindex: 0, role: "group", "aria-label": label }, h("ol", {}, lines));
}

/** @param {Board} board */
export function story(board) {
  const lines = board.story.map((line) => h("li", { key: line }, withSuits(line)));
  return h("section.panel.story", {}, h("h2", {}, t("company.story")), scroller(t("company.story"), lines));
}

/** @param {Table} table */
export function chat({ chat, board }) {
  if (!chat) return null;
  const lines = chat.map(({ number, seat, text, isPending }) =>
    h(
      "li",
      { key: number },
      h("b", {}, h("bdi", {}, board.seats[seat].player)),
      " ",
      h("bdi", {}, text),
      isPending && h("small.pending", {}, " ", t("next.chat-pending")),
    ),
  );
  const field = { "aria-label": t("company.say"), placeholder: t("company.say"), maxlength: MAX_CHAT };
  const submit = h("button.button.round", { "aria-label": t("company.send") }, icon("send"));
  return h(
    "section.panel.chat",
    {},
    h("h2", {}, t("company.chat")),
    scroller(t("company.chat"), lines.length ? lines : h("li.note", {}, t("company.off-record"))),
    lineForm(field, submit, (text) => send("say", { text })),
  );
}
