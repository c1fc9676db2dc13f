// Keeping the static site for use with no network, and changing to a new version only as a page starts.

import { host } from "./line.js";
import { note } from "./notify.js";

/** There are none where the address is not secure. */
const workers = navigator.serviceWorker;

/**
 * @param {ServiceWorker} newer
 * @returns {Promise<string>} what replaceIfAlone says, in the site's offline.js
 */
function askToReplace(newer) {
  const patienceMs = 10_000;
  const { port1, port2 } = new MessageChannel();
  newer.postMessage(null, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, patienceMs);
  });
}

const announce = () => note("A new version is ready. To get it, close this site's other tabs and reload.");

async function register() {
  const registration = await workers.register("offline.js");
  const watch = () => registration.installing?.addEventListener("statechange", () => registration.waiting && registration.active && announce());
  registration.addEventListener("updatefound", watch);
  watch();
}

/** Returns whether this page is of an old version and must be loaded again. Nothing has been typed into it yet. */
export async function keepOffline() {
  if (host.board !== "worker" || !workers) return false;
  const waiting = workers.controller && (await workers.getRegistration())?.waiting;
  const outcome = waiting && (await askToReplace(waiting));
  if (outcome === "replaced") return true;
  if (outcome === "in use") announce();
  register().catch(() => {}); // there is no network, or no storage; the page works without
  return false;
}
