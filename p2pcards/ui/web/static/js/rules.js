// How to play a game.

import { h } from "./dom.js";
import { gameCalled, t, titleOf } from "./texts.js";
import { openDialog } from "./widgets.js";

/** @param {string} game @param {string[]} houseRules @param {string[]} [rules] As the house rules make them. */
export function openRules(game, houseRules = [], rules) {
  openDialog(
    () => titleOf(game),
    () => [
      (rules ?? gameCalled(game)?.rules)?.map(paragraph),
      houseRules.length > 0 && [h("h3", {}, t("rules.house")), houseRules.map((rule) => h("p", {}, rule))],
    ],
  );
}

/** @param {string} text */
function paragraph(text) {
  const numbered = text.match(/^(\d+)[.)] (.*)/);
  return numbered ? h("p.numbered", {}, h("b", {}, numbered[1]), numbered[2]) : h("p", {}, text);
}
