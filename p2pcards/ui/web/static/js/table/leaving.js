// Leaving a match that isn't over: for a while, or for good.

import { h } from "../dom.js";
import { send } from "../link.js";
import { t } from "../texts.js";
import { button, closeDialog, confirmFirst, openDialog } from "../widgets.js";

/** @import { Table } from "../messages.js" */

/** @param {Table} table */
export function openLeaving({ leaving, sitting }) {
  const stepAway = () => {
    closeDialog();
    send("leave");
  };
  const forGood = () => confirmFirst("resign", () => send("resign", { sitting }));
  openDialog(
    () => t("leaving.title"),
    () => [
      way(leaving.stepAway, button(t("leaving.step-away"), stepAway, ".primary")),
      leaving.forGood && way(leaving.forGood, button(t("leaving.for-good"), forGood)),
      h("div.actions", {}, button(t("leaving.stay"), closeDialog, ".quiet")),
    ],
  );
}

/** @param {string} consequence @param {ReturnType<typeof button>} choice */
function way(consequence, choice) {
  return h("div.way-out", {}, choice, h("p", {}, consequence));
}
