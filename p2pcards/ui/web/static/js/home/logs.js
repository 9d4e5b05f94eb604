// Past matches, and checking a log from anywhere.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { send, upload } from "../link.js";
import { toast } from "../notices.js";
import { listed, t, when } from "../texts.js";

/** @import { Earlier, Home } from "../messages.js" */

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
export function pastMatches({ past }) {
  /** @param {Event} event */
  const onchange = (event) => check(/** @type {HTMLInputElement} */ (event.target).files?.[0]);
  return h(
    "section.panel.past",
    {},
    h("h2", {}, t("past.title")),
    past.length > 0 && h("ul.list.scroll", {}, past.map(pastMatch)),
    h("label.drop", {}, icon("file"), t("past.drop"), h("input.unseen", { type: "file", onchange })),
  );
}

/** @param {Earlier} match */
function pastMatch({ id, title, names, modified }) {
  const words = [h("b", {}, title), h("small", {}, `${when(modified)} · ${listed(names)}`)];
  const onclick = () => send("watch", { log: id });
  return h("li", { key: id }, h("button.entry", { onclick }, h("span.words", {}, words), icon("next")));
}
