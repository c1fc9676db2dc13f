// The line to this tab's board, which is behind a WebSocket or in a worker. It mends itself.

/** @import { Replies, Request } from "../../messages.js" */
import { byId } from "./dom.js";

/** What host.json says. @type {{board: "socket" | "worker", firmware: string[], edition?: string}} */
export const host = await (await fetch("host.json")).json();

const tryAgainLater = 1013; // the WebSocket close code of a full server
const status = byId("connection");

/** @type {Map<string, ((body: any) => void)[]>} */
const listeners = new Map();

/** @type {(message: string) => void} */
let deliver = () => {};
let failures = 0;

/**
 * @template {keyof Replies} Type
 * @param {Type} type
 * @param {(body: Replies[Type]) => void} listener
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/**
 * While the line is down a request is dropped: the board it was for has gone.
 * @param {Request} request
 */
export function send(request) {
  deliver(JSON.stringify(request));
}

export function connect() {
  if (host.board === "worker") startWorker();
  else openSocket();
}

/** @param {{type: string, body: unknown}} reply */
function dispatch({ type, body }) {
  if (type === "hello") status.textContent = "";
  if (type === "clock") failures = 0;
  for (const listener of listeners.get(type) ?? []) listener(body);
}

/** @param {string} why */
function lost(why) {
  const longestWait = host.board === "worker" ? 60_000 : 3000;
  deliver = () => {};
  status.textContent = `${why} Trying again…`;
  dispatch({ type: "lost", body: null });
  setTimeout(connect, Math.min(250 * 2 ** failures++, longestWait));
}

function openSocket() {
  const socket = new WebSocket(new URL("board", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => (deliver = (message) => socket.send(message));
  socket.onmessage = (event) => dispatch(JSON.parse(event.data));
  socket.onclose = ({ code }) =>
    lost(code === tryAgainLater ? "All of the server's boards are in use." : "The connection is lost. Is bitcade serve still running?");
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  deliver = (message) => worker.postMessage(message);
  worker.onmessage = (event) => dispatch(JSON.parse(event.data));
  worker.onerror = (event) => {
    worker.onerror = null;
    worker.terminate();
    lost(`The board stopped (${event.message ?? "it could not be loaded"}).`);
  };
}
