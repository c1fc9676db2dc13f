// MicroPython for the clerks: what the site came with, and what the user has given, here or on the main page.

/** @import { SentFile } from "../../../messages.js" */
/** @import { Clerk } from "./clerk.js" */
import { bytesOf } from "../files.js";
import { host } from "../line.js";
import * as shelf from "../shelf.js";
import { frontClerk, Trouble } from "./clerk.js";

/** By board. A browser without storage has it only here. @type {Map<string, SentFile>} */
const given = new Map();

export async function givenFirmware() {
  for (const { key, files } of await shelf.list("firmware")) given.set(key, files[0]);
  return [...given.values()];
}

/** @param {Clerk} clerk */
export async function supplyFirmware(clerk) {
  for (const name of host.firmware) {
    const response = await fetch(name).catch(() => null);
    if (!response?.ok) throw new Trouble(`This site's ${name} could not be fetched.`);
    await clerk.ask("firmware", { attached: new Uint8Array(await response.arrayBuffer()) });
  }
  for (const file of await givenFirmware()) await clerk.ask("firmware", { attached: bytesOf(file) });
}

/** @param {File} hex any that has MicroPython in it */
export async function addFirmware(hex) {
  for (const { board, name, data } of await frontClerk.ask("extract", { attached: new Uint8Array(await hex.arrayBuffer()) })) {
    given.set(board, { name, data });
    await shelf.put("firmware", board, [{ name, data }]);
  }
}
