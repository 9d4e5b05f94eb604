// Past matches, and checking a log from anywhere.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { send, upload } from "../link.js";
import { toast } from "../notices.js";
import { listed, t, when } from "../texts.js";
import { button } from "../widgets.js";
import { openScores } from "./scores.js";

/** @import { Home, Past } from "../messages.js" */

/** @param {File | undefined} file */
async function check(file) {
  const refusal = file && (await upload(file).catch(() => t("past.unreadable")));
  if (refusal) toast(refusal);
}

export function acceptDroppedLogs() {
  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Left to itself, the browser would leave the table to open the file.
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") check(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, follow);
}

/** @param {Home} home */
export function pastMatches({ past, earlier }) {
  /** @param {Event} event */
  const onchange = (event) => check(/** @type {HTMLInputElement} */ (event.target).files?.[0]);
  const more =
    earlier > 0 &&
    h(
      "li.more",
      {},
      button(t("past.more", { count: earlier }), () => send("more"), ".link"),
    );
  return h(
    "section.panel.past",
    {},
    h(
      "div.title",
      {},
      h("h2", {}, t("past.title")),
      past.length > 0 && button(t("scores.title"), openScores, ".link"),
    ),
    past.length > 0 && h("ul.list.scroll", {}, past.map(pastMatch), more),
    h("label.drop", {}, icon("file"), t("past.drop"), h("input.unseen", { type: "file", onchange })),
  );
}

/** @param {Past} match */
function pastMatch({ id, title, outcome, isBad, names, modified }) {
  const words = [
    h("span.line", {}, h("b", {}, title), " ", h("span.outcome", { class: { bad: isBad } }, outcome)),
    h("small", {}, [when(modified), listed(names)].filter(Boolean).join(" · ")),
  ];
  const onclick = () => send("watch", { log: id });
  return h("li", { key: id }, h("button.entry", { onclick }, h("span.words", {}, words), icon("next")));
}
