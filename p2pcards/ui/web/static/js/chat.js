// The company's chat, in the lobby, at the table and between matches.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { send } from "./link.js";
import { announce } from "./notices.js";
import { sayUntilHeard } from "./phone/link.js";
import { isPhone } from "./phone/memory.js";
import { chime } from "./sound.js";
import { store } from "./store.js";
import { speak } from "./table/speech.js";
import { t } from "./texts.js";
import { readAloud } from "./voice.js";
import { lineForm, scroller } from "./widgets.js";

/** @import { Line } from "./messages.js" */

const MAX_CHAT = 200;

/** What is half typed, so that it outlasts the step from the lobby to the table. */
let draft = "";

/** @param {string} text */
function say(text) {
  draft = "";
  if (isPhone) sayUntilHeard(text);
  else send("say", { text });
}

/** @param {InputEvent} event */
function oninput(event) {
  draft = /** @type {HTMLInputElement} */ (event.target).value;
}

export function chat() {
  const heard = store.company?.chat;
  if (!heard) return null;
  const unsent = store.unsent.map((line) => ({ ...line, name: store.place?.name, isPending: true }));
  const lines = [...heard, ...unsent].map(({ number, name, text, isPending }) =>
    h(
      "li",
      { key: number },
      h("b", {}, h("bdi", {}, name)),
      " ",
      h("bdi", {}, text),
      isPending && h("small.pending", {}, " ", t("next.chat-pending")),
    ),
  );
  const field = { "aria-label": t("company.say"), placeholder: t("company.say"), maxlength: MAX_CHAT };
  const submit = h("button.button.round", { "aria-label": t("company.send") }, icon("send"));
  return h(
    "section.panel.chat",
    { key: "chat" },
    h("h2", {}, t("company.chat")),
    scroller(t("company.chat"), lines.length ? lines : h("li.note", {}, t("company.off-record"))),
    lineForm({ ...field, value: draft, oninput }, submit, say),
  );
}

/** Draws attention to the others' new lines. @param {Line[]} before @param {Line[]} lines */
export function alertToChat(before, lines) {
  const seats = store.scene?.screen === "table" ? store.scene.board.seats : [];
  for (const { number, name, text, isMine } of lines) {
    if (isMine || number <= (before.at(-1)?.number ?? 0)) continue;
    const seat = seats.findIndex(({ player }) => player === name);
    if (seat >= 0) speak(seat, text);
    announce(`${name}: ${text}`);
    readAloud(`${name}: ${text}`);
    chime("chat");
  }
}
