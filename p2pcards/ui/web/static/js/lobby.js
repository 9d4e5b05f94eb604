// A table that is filling up.

import { h } from "./dom.js";
import { gameArt } from "./home/games.js";
import { openHelp } from "./home/nearby.js";
import { icon } from "./icons.js";
import { send, sendOnce } from "./link.js";
import { doorCode, inviteButton } from "./phones.js";
import { openRules } from "./rules.js";
import { t } from "./texts.js";
import { avatar, button, iconButton } from "./widgets.js";

/** @import { Lobby } from "./messages.js" */

/** @param {Lobby} lobby */
export function lobbyScreen(lobby) {
  const { free } = lobby;
  const code = doorCode();
  const terms = [lobby.hands && t("lobby.hands", { count: lobby.hands }), ...lobby.houseRules];
  return h(
    "main.single",
    {},
    h(
      "section.panel.lobby",
      {},
      gameArt(lobby.game),
      h("h1", {}, lobby.table),
      h("p.note", {}, [lobby.title, ...terms].filter(Boolean).join(" · ")),
      h(
        "ul.chairs",
        {},
        lobby.seated.map((_, seat) => takenChair(lobby, seat)),
        Array.from({ length: free }, (_, index) => freeChair(lobby, index)),
      ),
      lobby.notices.map((notice) => h("p.banner", { role: "alert", key: notice }, icon("info"), notice)),
      lobby.removed &&
        h(
          "div.banner.removed",
          {},
          h("p.words", { role: "status" }, lobby.removed),
          button(t("lobby.readmit"), () => send("readmit")),
        ),
      h("p.waiting", { role: "status" }, lobby.waiting),
      lobby.patience && h("p.note", {}, lobby.patience),
      lobby.trust && h("p.note", {}, lobby.trust),
      lobby.addresses.length > 0 && invitation(lobby),
      h(
        "div.actions",
        {},
        button([icon("book"), t("rules.button")], () => openRules(lobby.game, lobby.houseRules, lobby.rules)),
        inviteButton(),
        lobby.hosting &&
          button(t("lobby.start"), () => send("begin"), ".primary", { disabled: !lobby.canStart }),
      ),
    ),
    code && h("section.panel.door-beside", {}, code),
  );
}

/** @param {Lobby} lobby @param {number} seat */
function takenChair(lobby, seat) {
  const { name, bot, away, role: runner, team } = lobby.seated[seat];
  const role = [team, seat === lobby.me ? t("you") : runner].filter(Boolean).join(" · ");
  const first = lobby.hosting && lobby.me !== null ? 1 : 0;
  const remove = sendOnce("remove", { seat, name });
  return h(
    "li",
    { key: name, class: { away } },
    avatar({ name, bot }, seat),
    h(
      "div.words",
      {},
      h("b", {}, h("bdi", {}, name)),
      (away || role) && h("small", {}, away ? t("lobby.away") : role),
    ),
    lobby.hosting &&
      seat > first &&
      iconButton("back", t("lobby.move-up", { name }), () => send("moveup", { seat }), {
        class: { up: true },
      }),
    lobby.hosting && seat !== lobby.me && iconButton("close", t("lobby.remove", { name }), remove),
  );
}

/** @param {Lobby} lobby @param {number} index */
function freeChair(lobby, index) {
  const addBot = lobby.hosting && button([icon("plus"), t("lobby.add-bot")], () => send("addbot"), ".quiet");
  return h(
    "li.free",
    { key: index },
    h("span.avatar"),
    h("div.words", {}, t("lobby.free")),
    !index && addBot,
  );
}

/** @param {Lobby} lobby */
function invitation({ code, addresses }) {
  return h(
    "div.invitation",
    {},
    code ? [h("p", {}, t("lobby.code")), h("p.words-aloud", {}, code)] : h("p", {}, t("lobby.how")),
    h("p.note", {}, t(code ? "lobby.address-and-code" : "lobby.address"), " ", h("code", {}, addresses[0])),
    addresses.length > 1 &&
      h(
        "p.note",
        {},
        addresses.slice(1).flatMap((a) => [h("code", {}, a), " "]),
      ),
    button(t("lobby.help"), openHelp, ".link"),
  );
}
