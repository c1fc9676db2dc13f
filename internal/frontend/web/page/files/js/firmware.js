// MicroPython for the board: what the site came with, and what the user has given.

/** @import { Firmware, Problem, SentFile } from "../../messages.js" */
import { byId, onClick } from "./dom.js";
import { chooser, encode } from "./files.js";
import { host } from "./line.js";
import { on, send } from "./link.js";
import { complain, note } from "./notify.js";
import * as shelf from "./shelf.js";

/** Settled once this board has been sent all there is. @type {Promise<void> | undefined} */
let supplied;

/** Who waits for the answer to each hex on its way to the board. @type {((answer: Firmware[] | Problem) => void)[]} */
let awaited = [];

/** What the user has given, which a browser without storage has only here. @type {Map<string, SentFile>} */
const given = new Map();

/** What the site came with. @type {Map<string, SentFile>} */
const bundled = new Map();

let whenAdded = () => {};

/** @param {() => void} listener */
export const onFirmwareAdded = (listener) => (whenAdded = listener);

/**
 * @param {SentFile} hex
 * @returns {Promise<Firmware[] | Problem>} the firmware in it, or why there is none
 */
function give({ data }) {
  send({ type: "firmware", data });
  return new Promise((resolve) => awaited.push(resolve));
}

/** The built-in games need none, so it is fetched only when something else is opened. */
export function supplyFirmware() {
  supplied ??= (async () => {
    await Promise.all([readKept(), ...host.firmware.map(giveBundled)]);
    for (const file of given.values()) void give(file);
  })();
  return supplied;
}

/** For another line's board, in the order in which it is to be given. */
export async function allFirmware() {
  await supplyFirmware();
  return [...bundled.values(), ...given.values()];
}

/** @param {string} name */
async function giveBundled(name) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(String(response.status));
    const hex = await encode(new File([await response.blob()], name));
    bundled.set(name, hex);
    void give(hex);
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

/**
 * Keeps the firmware in a hex that the user has chosen.
 * @param {SentFile} hex
 * @returns {Promise<Problem | null>}
 */
export async function addFirmware(hex) {
  await supplyFirmware();
  const found = await give(hex);
  if (!Array.isArray(found)) return found;
  for (const { board, name, data } of found) {
    given.set(board, { name, data });
    await shelf.put("firmware", board, [{ name, data }]);
  }
  note(`Added ${found.map(({ name }) => name).join(" and ")}.`);
  await listFirmware();
  whenAdded();
  return null;
}

export const askForFirmware = chooser("firmware-input", async ([hex]) => {
  const problem = await addFirmware(hex);
  if (problem) complain(`${hex.name}: ${problem.text}`);
});

on("hello", () => {
  supplied = undefined;
  awaited = [];
});

on("firmware", (found) => awaited.shift()?.(found));
on("refused", ({ request, problem }) => request === "firmware" && awaited.shift()?.(problem));

onClick("add-firmware", askForFirmware);
onClick("forget-firmware", async () => {
  await Promise.all([...given.keys()].map((board) => shelf.remove("firmware", board)));
  location.reload(); // which also takes it from the board
});
