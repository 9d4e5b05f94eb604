// A question that the table can't go on without.

import { h } from "../dom.js";
import { send } from "../link.js";
import { button } from "../widgets.js";

/** @import { Offer } from "../messages.js" */

/** @param {Offer} offer */
export function offerPanel({ title, paragraphs, choices }) {
  const buttons = choices.map(({ choice, label, chosen }, index) =>
    button(label, () => send("decide", { choice }), index ? "" : ".primary", { "aria-pressed": chosen }),
  );
  const notes = paragraphs.map((text) => h("p.note", {}, text));
  return h(
    "section.panel.notice.offer",
    { "data-start": true, tabindex: -1 },
    h("h2", {}, title),
    h("div", { role: "status" }, notes),
    h("div.actions", {}, buttons),
  );
}
