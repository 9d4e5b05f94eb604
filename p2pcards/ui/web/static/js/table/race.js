// Reacting in a race. The time runs from the frame that first showed the signal to the press itself.

import { h } from "../dom.js";
import { send } from "../link.js";
import { store } from "../store.js";
import { t } from "../texts.js";
import { markAnswered, openPrompt } from "./moves.js";

/** @import { Scene, Table } from "../messages.js" */

/** A slow screen costs its player nothing, up to this. A tab that was hidden gains no more. */
const LONGEST_FRAME_MS = 250;

/** `elapsed` had run when the signal `arrived`. `shownAt` is null until a frame has been drawn with it. */
let signal = { turn: "", arrived: 0, elapsed: 0, shownAt: /** @type {number | null} */ (null) };

export const isSignalUp = () => openPrompt()?.kind === "race";

/** Call as each scene arrives. @param {Scene} scene */
export function noteSignal(scene) {
  if (scene.screen !== "table" || scene.prompt?.kind !== "race" || scene.prompt.turn === signal.turn) return;
  signal = {
    turn: scene.prompt.turn,
    arrived: performance.now(),
    elapsed: scene.race.elapsed,
    shownAt: null,
  };
}

/** Call after each redraw. */
export function timeSignal() {
  const drawn = signal;
  if (openPrompt()?.turn !== drawn.turn || drawn.shownAt !== null) return;
  requestAnimationFrame(() => {
    drawn.shownAt ??= performance.now();
  });
}

/** @param {Event} press */
export function react(press) {
  if (store.scene?.screen !== "table") return;
  const { board, canReact } = store.scene;
  if (isSignalUp()) {
    const { arrived, elapsed, shownAt } = signal;
    const began = Math.min(shownAt ?? arrived, arrived + LONGEST_FRAME_MS) - elapsed;
    // A press that beat the frame to the screen was no reaction to it.
    const isEarly = press.timeStamp < (shownAt ?? Number.POSITIVE_INFINITY) && elapsed < LONGEST_FRAME_MS;
    send("react", { hand: board.hand, milliseconds: isEarly ? null : Math.round(press.timeStamp - began) });
    markAnswered();
  } else if (canReact) send("react", { hand: board.hand, milliseconds: null });
}

/** It is there before the signal, so that a finger can wait over it, but it doesn't ask to be pressed.
 * @param {Table} table */
export function reactButton(table) {
  const racing = isSignalUp();
  if (!racing && !table.canReact) return null;
  /** A pointer counts when it goes down. A click with no pointer is the keyboard's. @param {MouseEvent} event */
  const onclick = (event) => event.detail === 0 && react(event);
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => event.button === 0 && react(event);
  const props = { type: "button", class: { racing }, "data-move": racing && "react", onclick, onpointerdown };
  const words = racing ? [h("b", {}, t("race.react")), h("small", {}, t("race.key"))] : t("race.wait");
  return h("button.react", props, words);
}
