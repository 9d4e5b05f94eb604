// Building a move from clicks. Each legal move comes as a path of steps; this follows the paths that fit.

import { send } from "../link.js";
import { announce } from "../notices.js";
import { redraw, redrawSoon, store } from "../store.js";
import { t } from "../texts.js";

/** @import { Prompt, Step, Table } from "../messages.js" */

/** What the player has done about one prompt. */
let draft = blank("");

/** @param {string} turn */
function blank(turn) {
  return { turn, chosen: /** @type {Step[]} */ ([]), sent: false, hint: -1, remark: "", pointed: "" };
}

/** The prompt on screen, unless it has been answered. @returns {Prompt | null} */
export function openPrompt() {
  const prompt = store.scene?.screen === "table" ? store.scene.prompt : null;
  if (prompt && prompt.turn !== draft.turn) draft = blank(prompt.turn);
  return draft.sent ? null : prompt;
}

/** @param {Table} table */
export const isMyTurn = (table) => Boolean(table.prompt && openPrompt());

/** @param {Step | undefined} a @param {Step} b */
const same = (a, b) => a?.[0] === b[0] && a[1] === b[1];

/** @param {Step[]} chosen */
function fitting(chosen) {
  const prompt = openPrompt();
  // Reacting has a button of its own, which is timed.
  const moves = prompt?.moves.filter((move) => move.verb !== "react" || !hasReactButton()) ?? [];
  return moves.filter((move) => chosen.every((step, index) => same(move.path[index], step)));
}

function hasReactButton() {
  return store.scene?.screen === "table" && (store.scene.canReact || store.scene.prompt?.kind === "race");
}

export const chosenSteps = () => (openPrompt() ? draft.chosen : []);

/** The steps that can follow, each once. */
export function nextSteps(chosen = chosenSteps()) {
  const steps = fitting(chosen).map((move) => move.path[chosen.length]);
  return [...new Map(steps.map((step) => [String(step), step])).values()];
}

/** The whole move's name, if this step would complete one. @param {Step} step */
export function completedBy(step) {
  const moves = fitting([...chosenSteps(), step]);
  return moves.length === 1 ? moves[0].label : null;
}

/** What makes a button show, while it is pointed at, which cards its move would take. @param {Step} step */
export function pointing(step) {
  const point = () => {
    draft.pointed = String(step);
    // Not at once: a redraw may be what has just moved the focus.
    redrawSoon();
  };
  return { onpointerenter: point, onfocus: point };
}

/** The cards of a pile that the player is about to take: by the only such move, or the last one pointed at. */
export function cardsToTake() {
  const takers = fitting(chosenSteps()).filter((move) => move.takes.length);
  return (
    takers.find((move) => takers.length === 1 || String(move.path.at(-1)) === draft.pointed)?.takes ?? []
  );
}

/** What makes a button take a step. @param {Step} step */
export function stepProps(step) {
  const chosen = chosenSteps();
  const hinted = openPrompt()?.moves[draft.hint]?.path ?? [];
  const path = [...chosen, step];
  return {
    type: "button",
    "data-move": step.join(":"),
    "data-hinted": path.every((taken, index) => same(hinted[index], taken)),
    onclick: follower(path),
  };
}

/** A click handler that makes these the steps taken so far. @param {Step[]} path */
export function follower(path) {
  const turn = draft.turn;
  return (/** @type {MouseEvent} */ event) => {
    const prompt = openPrompt();
    // The second half of a double click may land on a card of the next prompt.
    if (prompt?.turn !== turn || event.detail > 1) return;
    const moves = fitting(path);
    Object.assign(draft, { chosen: path, remark: "", sent: moves.length === 1 });
    if (draft.sent) send("act", { turn, move: prompt.moves.indexOf(moves[0]) });
    redraw();
  };
}

/** Closes the prompt on screen, which was answered in another way. */
export function markAnswered() {
  draft.sent = true;
  redraw();
}

/** A move that was sent may not have counted: the link was lost, or the prompt was withdrawn. */
export function forgetDraft() {
  draft = blank("");
}

export function startOver() {
  Object.assign(draft, { chosen: [], remark: "" });
  redraw();
}

export const remark = () => (openPrompt() ? draft.remark : "");

/** Says something about the open prompt, such as why a card can't be played. @param {string} text */
export function makeRemark(text) {
  draft.remark = text;
  announce(text, "urgent");
  redraw();
}

export function askForHint() {
  if (openPrompt()) send("hint");
}

/** @param {string} turn @param {number} move */
export function showHint(turn, move) {
  const prompt = openPrompt();
  if (prompt?.turn !== turn) return;
  Object.assign(draft, { chosen: [], hint: move });
  makeRemark(t("table.hinted", { move: prompt.moves[move].label }));
}
