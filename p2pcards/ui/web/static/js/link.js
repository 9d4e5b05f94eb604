// The connection to this laptop's own node.

import { sendSealed } from "./phone/link.js";
import { isPhone } from "./phone/memory.js";
import { redraw, store } from "./store.js";

/** @import { Message } from "./messages.js" */

const RETRY_MS = 1000;
const RETRIES = 30;

/** @type {WebSocket} */
let socket;

/** @param {(message: Message) => void} receive */
export function connect(receive, retries = RETRIES) {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onopen = () => {
    retries = RETRIES;
    redraw({ link: "open", company: null, phones: null });
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    if (store.link === "quit") return;
    redraw({ link: "lost", dialog: null });
    if (retries) setTimeout(() => connect(receive, retries - 1), RETRY_MS);
  };
}

/** @param {string} command One of those in commands.py. @param {object} fields */
export function send(command, fields = {}) {
  if (isPhone) sendSealed({ do: command, ...fields });
  else if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: command, ...fields }));
}

/** A click handler that sends a command. The second half of a double click would land on the next button.
 * @param {string} command @returns {(event: MouseEvent) => void} */
export function sendOnce(command, fields = {}) {
  return (event) => event.detail < 2 && send(command, fields);
}

/** Hands a log to the node to check. Resolves to why it was refused, if it was. @param {File} file */
export async function upload(file) {
  const address = `/log${location.search}&name=${encodeURIComponent(file.name)}`;
  const response = await fetch(address, { method: "POST", body: file });
  return response.ok ? "" : response.text();
}
