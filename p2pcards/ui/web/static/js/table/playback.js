// Shows scenes in order, acting out each one's events at a pace that can be followed, and hurries when behind.

import { announce } from "../notices.js";
import { prefers } from "../preferences.js";
import { redraw, redrawSoon, store } from "../store.js";
import { alertTo } from "./alerts.js";
import { departures, fly } from "./flight.js";
import { forgetDraft } from "./moves.js";
import { after } from "./places.js";
import { silence, speak } from "./speech.js";

/** @import { Board, Replay, Scene, Table, TableEvent } from "../messages.js" */

const FLIGHT_MS = 480;
const SPEECH_MS = 750;
const RESULT_MS = 1800;
/** With this many events waiting, they are shown twice as fast; with five times as many, not at all. */
const BEHIND = 8;

/** @type {{scene: Scene, events: TableEvent[]}[]} */
const queue = [];
let playing = false;

/** @param {Scene} scene @param {boolean} news False if it only restates things, as after a reload. */
export function enqueue(scene, news) {
  const before = store.latest;
  store.latest = scene;
  const events = follows(before, scene, news) ? (boardOf(scene)?.events ?? []) : null;
  if (!news) forgetDraft();
  if (!events) {
    queue.length = 0;
    silence();
  }
  queue.push({ scene, events: events ?? [] });
  if (playing) redrawSoon();
  else playQueue();
}

/** Whether a scene carries on from another. @param {Scene | null} before @param {Scene} scene @param {boolean} news */
function follows(before, scene, news) {
  if (before?.screen === "replay" && scene.screen === "replay") return scene.step === before.step + 1;
  return news && before?.screen === "table" && scene.screen === "table" && before.sitting === scene.sitting;
}

/** @param {Scene | null} scene */
const boardOf = (scene) => (scene && "board" in scene ? scene.board : null);

/** @param {Scene | null} scene */
const isRace = (scene) => scene?.screen === "table" && scene.prompt?.kind === "race";

/** Whether the table goes on without this player, perhaps through a burst of automatic steps.
 * @param {Scene | null} scene */
const isPassing = (scene) => scene?.screen === "table" && !scene.prompt && !scene.ending;

/** 1 at the usual pace, and 0 for no waiting at all. */
function slowness() {
  const waiting = queue.flatMap(({ events }) => events).filter((event) => event.text || event.to).length;
  if (prefers("calm") || document.hidden || isRace(store.latest) || waiting > 5 * BEHIND) return 0;
  return !boardOf(store.latest) ? 0 : 1 / (1 + (waiting / BEHIND) ** 2);
}

/** @param {number} milliseconds */
async function dwell(milliseconds) {
  const wait = milliseconds * slowness();
  if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
}

async function playQueue() {
  playing = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { scene, events } = next;
      const before = store.scene;
      if (slowness() && events.length) await actOut(/** @type {Table | Replay} */ (scene), events);
      else events.forEach(tell);
      if (before?.screen !== scene.screen || isRace(scene)) store.dialog = null;
      store.scene = scene;
      if (scene.screen === "table" && !scene.prompt) forgetDraft();
      alertTo(before, scene);
      if (isPassing(before) && isPassing(scene)) redrawSoon();
      else redraw();
      const isLastHand = store.latest?.screen === "table" && store.latest.board.hand === boardOf(scene)?.hand;
      if (events.at(-1)?.kind === "result" && !isLastHand) await dwell(RESULT_MS);
    }
  } finally {
    playing = false;
  }
}

/** @param {TableEvent} event */
function tell({ text, speech, seat }) {
  if (text) announce(text);
  if (speech && seat !== null) speak(seat, speech);
}

/** @param {Table | Replay} scene @param {TableEvent[]} events */
async function actOut(scene, events) {
  const final = /** @type {Board} */ (scene.board);
  const shown = boardOf(store.scene) ?? final;
  const piles = final.piles.map((pile) => shown.piles.find(({ place }) => place === pile.place) ?? pile);
  /** @type {Board} */
  let board = {
    ...(shown.hand === final.hand ? shown : { ...final, places: {}, story: [] }),
    piles,
    result: null,
  };
  // Until the cards have landed, nothing is asked and nothing is over.
  const acting = scene.screen === "table" ? { ...scene, prompt: null, ending: null, awaited: [] } : scene;
  for (const group of simultaneous(events)) {
    const leaving = group.flatMap(departures);
    for (const event of group) board = after(board, event, final);
    group.forEach(tell);
    const [{ dwell: asked, speech, text }] = group;
    if (!leaving.length && !text) continue;
    redraw({ scene: { ...acting, board } });
    if (slowness()) await fly(leaving, FLIGHT_MS * slowness());
    await dwell(asked ?? (speech && !leaving.length ? SPEECH_MS : 0));
  }
}

/** Like events of different seats, such as a deal, happen at once. @param {TableEvent[]} events */
function simultaneous(events) {
  /** @type {TableEvent[][]} */
  const groups = [];
  for (const event of events) {
    const group = groups.at(-1);
    if (group?.every(({ kind, seat }) => kind === event.kind && seat !== event.seat)) group.push(event);
    else groups.push([event]);
  }
  return groups;
}
