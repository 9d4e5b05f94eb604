// The games on offer.

import { card } from "../cards.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { send } from "../link.js";
import { openRules } from "../rules.js";
import { store } from "../store.js";
import { gameCalled, t } from "../texts.js";
import { button, toolButton } from "../widgets.js";
import { lastSetup, openSetup } from "./setup.js";

/** @import { Game } from "../messages.js" */

/** @param {string} game */
export function gameArt(game) {
  const cards = gameCalled(game)?.picture ?? [null];
  return h(
    "div.art",
    {},
    cards.map((code) => card(code)),
  );
}

export function gameTiles() {
  const tiles = store.welcome.games.map(tile);
  return h("section.games", { "aria-label": t("home.games") }, tiles);
}

/** @param {Game} game */
function tile(game) {
  const [fewest, most] = game.seats;
  const playAlone = () => send("open", { ...lastSetup(game), alone: true });
  const described = { "aria-describedby": `title-${game.name}` };
  return h(
    "article.panel.game",
    { key: game.name, "data-game": game.name },
    gameArt(game.name),
    h(
      "div.words",
      {},
      h(
        "div.title",
        {},
        h("h2", { id: `title-${game.name}` }, game.title),
        h("small", { title: t("setup.seats") }, icon("people"), fewest < most ? `${fewest}–${most}` : most),
        toolButton("book", t("rules.button"), () => openRules(game.name), "", described),
      ),
      h("p.note", {}, game.blurb, game.facts.length > 0 && [" ", h("b.facts", {}, game.facts.join(" · "))]),
    ),
    h(
      "div.actions",
      {},
      button(t("home.play"), playAlone, "", described),
      button(t("home.host"), () => openSetup(game), ".primary", described),
    ),
  );
}
