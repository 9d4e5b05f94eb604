// Between matches: who proposes what, and agreeing on the next.

import { h } from "./dom.js";
import { gameArt } from "./home/games.js";
import { send, sendOnce } from "./link.js";
import { inviteButton } from "./phones.js";
import { chime } from "./sound.js";
import { redraw, store } from "./store.js";
import { t } from "./texts.js";
import { button } from "./widgets.js";

/** @import { Content } from "./dom.js" */
/** @import { Latecomer, Next, Proposal } from "./messages.js" */

/** @param {Next | null} next */
export function showNext(next) {
  const known = store.next?.proposals.map(({ id }) => id) ?? [];
  if (next?.proposals.some(({ id, isMine }) => !isMine && !known.includes(id))) chime("turn");
  redraw({ next });
}

/** @param {Content} beside What else can be done with the match that has ended. */
export function whatNext(beside) {
  const { next } = store;
  const again =
    next?.rematch && button(t("next.rematch"), () => send("again"), next.proposals.length ? "" : ".primary");
  return h(
    "div.next",
    {},
    next && proposals(next),
    h("div.actions", {}, again, beside),
    next && alternatives(next),
  );
}

/** @param {Latecomer} scene */
export function latecomerScreen({ table, game }) {
  const { next } = store;
  return h(
    "main.single",
    {},
    h(
      "section.panel.lobby",
      {},
      gameArt(game),
      h("h1", {}, table),
      h("p.note", {}, t("next.late")),
      next && h("div.next", {}, proposals(next), alternatives(next, next.rematch)),
    ),
  );
}

/** Over a replay, so that nobody misses the next match by looking at the last. */
export function proposalsBanner() {
  const open = store.next?.proposals.find(({ canAgree }) => canAgree);
  return h("div.aloft", { role: "status" }, open && button(open.text, () => send("back"), ".primary"));
}

/** @param {Next} next */
function proposals(next) {
  return h(
    "div.proposals",
    { role: "status" },
    next.news.length > 0 && h("p.note", {}, next.news.join(" ")),
    next.proposals.map((one) => proposal(one, next)),
  );
}

/** @param {Proposal} proposed @param {Next} next */
function proposal({ id, text, detail, isMine, canAgree }, { waiting, hurry }) {
  return h(
    "div.proposal",
    { key: id, class: { mine: isMine } },
    h(
      "div.words",
      {},
      h("b", {}, text),
      detail && h("small", {}, detail),
      isMine && waiting && h("span", {}, waiting),
    ),
    canAgree && button(t("next.agree"), sendOnce("agree", { proposal: id }), ".primary", { key: "agree" }),
    isMine && hurry && button(hurry, sendOnce("hurry"), "", { key: hurry }),
    isMine && button(t("cancel"), sendOnce("agree", { proposal: null }), ".quiet", { key: "cancel" }),
  );
}

/** @param {Next} next @param {string | null} first A game to offer ahead of the others. */
function alternatives({ otherGames, wayIn }, first = null) {
  const games = [
    ...store.welcome.games.filter(({ name }) => name === first).map((g) => [g.name, g.title]),
    ...otherGames,
  ];
  return [
    games.length > 0 &&
      h(
        "p.other-games",
        {},
        h("span.note", {}, t(first ? "next.propose" : "next.another")),
        games.map(([game, title]) => button(title, () => send("again", { game }), ".link", { key: game })),
      ),
    inviteButton(".link"),
    wayIn && h("p.note.way-in", {}, wayIn),
  ];
}
