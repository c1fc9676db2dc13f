// MicroPython for the board: what the site came with, and what the user has given.

import { byId, onClick } from "./dom.js";
import { chooser, encode } from "./files.js";
import { host, on, send } from "./link.js";
import { complain, note } from "./notify.js";
import * as shelf from "./shelf.js";

/** Settled once this board has been sent all there is. @type {Promise<void> | undefined} */
let supplied;

/** For each hex on its way to the board, whether the user has just chosen it. @type {boolean[]} */
let awaited = [];

/** What the user has given, which a browser without storage has only here. @type {Map<string, import("../../messages.js").SentFile>} */
const given = new Map();

let whenAdded = () => {};

/** @param {() => void} listener */
export const onFirmwareAdded = (listener) => (whenAdded = listener);

/**
 * @param {string} data
 * @param {boolean} chosen
 */
function give(data, chosen) {
  awaited.push(chosen);
  send({ type: "firmware", data });
}

/** The built-in games need none, so it is fetched only when something else is opened. */
export function supplyFirmware() {
  supplied ??= (async () => {
    await Promise.all([readKept(), ...host.firmware.map(giveBundled)]);
    for (const file of given.values()) give(file.data, false);
  })();
  return supplied;
}

/** @param {string} name */
async function giveBundled(name) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(String(response.status));
    give((await encode(new File([await response.blob()], name))).data, false);
  } catch {
    complain(`This site's ${name} could not be fetched.`);
  }
}

async function readKept() {
  for (const { key, files } of await shelf.list("firmware")) given.set(key, files[0]);
}

export async function listFirmware() {
  await readKept();
  const names = [...given].map(([board, file]) => `${file.name} for the ${board.toUpperCase()}`);
  byId("firmware-list").textContent = names.sort().join(", ");
  byId("forget-firmware").hidden = names.length === 0;
}

export const askForFirmware = chooser("firmware-input", async ([file]) => {
  await supplyFirmware();
  give(file.data, true);
});

on("hello", () => {
  supplied = undefined;
  awaited = [];
});

on("refused", ({ request }) => {
  if (request === "firmware") awaited.shift();
});

on("firmware", async (found) => {
  if (!awaited.shift()) return;
  for (const { board, name, data } of found) {
    given.set(board, { name, data });
    await shelf.put("firmware", board, [{ name, data }]);
  }
  note(`Added ${found.map(({ name }) => name).join(" and ")}.`);
  await listFirmware();
  whenAdded();
});

onClick("add-firmware", askForFirmware);
onClick("forget-firmware", async () => {
  await Promise.all([...given.keys()].map((board) => shelf.remove("firmware", board)));
  location.reload(); // which also takes it from the board
});
