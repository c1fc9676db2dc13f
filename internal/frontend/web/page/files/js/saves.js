// Games' saved numbers, such as a best score.

/** @import { Saved } from "../../messages.js" */
import { send } from "./link.js";
import { isRecord, keysStarting, read, write } from "./storage.js";

/** @param {unknown} value */
const isSave = (value) =>
  isRecord(value) && Object.entries(value).every(([name, number]) => /^[a-z0-9_]{1,32}$/.test(name) && Number.isSafeInteger(number));

/**
 * @param {string} program
 * @returns {Record<string, number>}
 */
export const savedNumbers = (program) => read(`save:${program}`, isSave) ?? {};

/** @param {string} program */
export const hasSave = (program) => keysStarting("save:").includes(`save:${program}`);

/**
 * The board decides which of two saves is kept, so it is told if another tab has changed the one that it knows.
 * @param {string} program
 * @param {Saved} saved
 */
export function keepSave(program, { id, numbers, over, always }) {
  const stored = savedNumbers(program);
  const known = Object.keys({ ...stored, ...over }).every((name) => stored[name] === over?.[name]);
  if (!known && !always) send({ type: "stored", id, saved: stored });
  else if (numbers) write(`save:${program}`, numbers);
}

/** @param {string} program */
export const forgetSave = (program) => write(`save:${program}`, null);
