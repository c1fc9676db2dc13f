// The real micro:bit that is plugged in: listening to its serial port.

/** @import { DAPLink } from "./daplink.js" */
import { attachDevice } from "./console.js";
import { send } from "./link.js";
import { note } from "./notify.js";

/** The one whose output is in the console. @type {DAPLink | null} */
let heard = null;

/** Ends the loop that reads it. */
let listening = new AbortController();

/** @param {number} ms */
const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function disconnect() {
  const link = heard;
  heard = null;
  listening.abort();
  attachDevice(null);
  await link?.close();
}

/**
 * DAPLink gives the first hundred bytes or so to the computer's own serial port, though nothing reads them there.
 * So this has MicroPython print until some comes our way, and then starts the program afresh.
 * @param {DAPLink} link
 */
export async function clearTheWay(link) {
  const [banner, interrupt, reboot] = ["\x02", "\x03", "\x04"];
  const [mostTries, msToAnswer] = [20, 100];
  let text = "";
  for (let tries = 0; tries < mostTries && !text.endsWith(">>> "); tries++) {
    await link.write(interrupt + banner);
    await rest(msToAnswer);
    text = String.fromCharCode(...(await link.readAll()));
  }
  await link.write(reboot);
}

/**
 * @param {DAPLink} link
 * @param {boolean} hasRepl
 */
export function listen(link, hasRepl) {
  heard = link;
  send({ type: "heard", data: null });
  attachDevice({ hasRepl, type: (text) => void link.write(text).catch(() => {}), disconnect }); // relay sees the same failure
  void follow();
}

/** A tab that is out of sight lets go of the board, which only one page can hold. */
async function follow() {
  listening.abort();
  const [link, { signal }] = [heard, (listening = new AbortController())];
  if (!link) return;
  try {
    if (document.hidden) return await link.close();
    if (!link.isOpen) await link.open();
    await relay(link, signal);
  } catch {
    if (signal.aborted) return;
    note("The micro:bit is no longer connected.");
    await disconnect();
  }
}

/**
 * @param {DAPLink} link
 * @param {AbortSignal} signal
 */
async function relay(link, signal) {
  const idleMs = 20; // DAPLink's buffer fills in 44 ms
  while (!signal.aborted) {
    const bytes = await link.readAll();
    if (bytes.length > 0) send({ type: "heard", data: btoa(String.fromCharCode(...bytes)) });
    else await rest(idleMs);
  }
}

document.addEventListener("visibilitychange", follow);
