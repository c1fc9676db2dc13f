// The line to this tab's board, which is behind a WebSocket or in a worker. It mends itself.

/** @import { Line } from "./line.js" */
/** @import { Replies, Request } from "../../messages.js" */
import { byId } from "./dom.js";
import { host, openLine } from "./line.js";

const status = byId("connection");

/** @type {Map<string, ((body: any) => void)[]>} */
const listeners = new Map();

/** Set once the board has said hello. @type {Line | undefined} */
let line;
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
  line?.send(request);
}

export function connect() {
  const opened = openLine((reply) => {
    line = opened;
    dispatch(reply);
  }, lost);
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
  line = undefined;
  status.textContent = `${why} Trying again…`;
  dispatch({ type: "lost", body: null });
  setTimeout(connect, Math.min(250 * 2 ** failures++, longestWait));
}
