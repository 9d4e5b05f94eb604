// Other people's tables: those found nearby, joining by address or code, and help when none shows up.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { send } from "../link.js";
import { redraw, store } from "../store.js";
import { t } from "../texts.js";
import { button, lineForm, openDialog, progress } from "../widgets.js";

/** @import { Finding, Home, Nearby } from "../messages.js" */

/** Still there after a refusal, so that a slip is quick to mend. */
const lastTyped = /** @type {Map<string | null, string>} */ (new Map());

/** @param {Home} home */
export function nearbyTables({ nearby, blindness }) {
  const field = {
    "aria-label": t("nearby.typed"),
    placeholder: t("nearby.typed"),
    maxlength: 300,
  };
  return h(
    "section.panel.nearby",
    {},
    h("h2", {}, t("nearby.title")),
    h(
      "div",
      { "aria-live": "polite" },
      nearby.length
        ? h("ul.list", {}, nearby.map(table))
        : blindness
          ? h("p.finding", {}, icon("info"), blindness)
          : h("div.searching", {}, icon("waves"), h("p.note", {}, t("nearby.none"))),
    ),
    joinForm(field, null),
    button(t("nearby.help"), openHelp, ".link"),
  );
}

/** @param {Record<string, unknown>} field @param {string | null} table */
function joinForm(field, table) {
  /** @param {string} typed */
  const enter = (typed) => {
    lastTyped.set(table, typed);
    send("enter", { typed, table });
  };
  const submit = h("button.button", {}, t("nearby.join"));
  const plain = { spellcheck: "false", autocapitalize: "off", value: lastTyped.get(table) ?? "", ...field };
  return lineForm(plain, submit, enter, true);
}

/** @param {Nearby} found */
function table(found) {
  const field = { "aria-label": t("nearby.code"), autofocus: true, maxlength: 300 };
  const askForCode = () =>
    openDialog(
      () => found.table,
      () => [h("p", {}, t("nearby.ask-code")), joinForm(field, found.id)],
      { isForm: true },
    );
  const join = found.private ? askForCode : () => send("enter", { table: found.id });
  return h(
    "li",
    { key: found.id, class: { playing: found.inPlay } },
    h(
      "div.words",
      {},
      h("b", {}, found.private && icon("lock"), h("bdi", {}, found.table)),
      h("small", {}, found.about),
    ),
    !found.inPlay &&
      button(t("nearby.join"), join, ".primary", { "aria-label": `${t("nearby.join")}: ${found.table}` }),
  );
}

export function openHelp() {
  redraw({ findings: null });
  send("examine");
  openDialog(
    () => t("help.title"),
    () => [
      ["same-network", "host-first", "address"].map((key, index) =>
        h("p.numbered", {}, h("b", {}, index + 1), t(`help.${key}`)),
      ),
      h("h3", {}, t("help.findings")),
      h("div.stack", { role: "status" }, store.findings?.map(finding) ?? progress(t("help.findings"), 0, 0)),
    ],
  );
}

/** @param {Finding} found */
function finding({ ok, text }) {
  const sign = ok === null ? "info" : ok ? "check" : "warning";
  return h("p.finding", { class: { good: ok, bad: ok === false } }, icon(sign), text);
}
