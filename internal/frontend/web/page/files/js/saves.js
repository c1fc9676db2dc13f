// Games' saved numbers, such as a best score.

/** @import { Change } from "../../messages.js" */
import { isRecord, read, write } from "./storage.js";

/** @param {unknown} value */
const isSave = (value) =>
  isRecord(value) && Object.entries(value).every(([name, number]) => /^[a-z0-9_]{1,32}$/.test(name) && Number.isSafeInteger(number));

/**
 * @param {string} program
 * @returns {Record<string, number>}
 */
export const savedNumbers = (program) => read(`save:${program}`, isSave) ?? {};

/**
 * A play that goes on from the stored number may lower it, as by spending points.
 * One that does not has been rewound, or is in another tab, and may only raise it.
 * @param {string} program
 * @param {Change[]} changes
 */
export function keepChanges(program, changes) {
  const numbers = new Map(Object.entries(savedNumbers(program)));
  for (const { name, from, to } of changes) {
    const stored = numbers.get(name) ?? 0;
    numbers.set(name, stored === from ? to : Math.max(stored, to));
  }
  write(`save:${program}`, Object.fromEntries(numbers));
}

/** @param {string} program */
export const forgetSave = (program) => write(`save:${program}`, null);
