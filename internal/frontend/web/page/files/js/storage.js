// Small values that outlast a reload. Each is read afresh, since another tab may have written it.

import { complain } from "./notify.js";

const version = 1;
const prefix = "bitcade:";

/** Values that could not be stored, which last as long as the page. @type {Map<string, unknown>} */
const unstored = new Map();

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {string} key
 * @returns {Record<string, unknown> | null} empty if it is damaged
 */
function envelope(key) {
  try {
    const text = localStorage.getItem(prefix + key);
    if (text === null) return null;
    const parsed = JSON.parse(text);
    return isRecord(parsed) ? parsed : {};
  } catch (error) {
    return error instanceof SyntaxError ? {} : null;
  }
}

/** @param {Record<string, unknown> | null} found */
const isNewer = (found) => Number(found?.version) > version;

/**
 * Returns null for a value that is missing, damaged or from a newer bitcade.
 * @template T
 * @param {string} key
 * @param {(value: any) => boolean} isSound
 * @returns {T | null}
 */
export function read(key, isSound) {
  if (unstored.has(key)) return /** @type {T} */ (unstored.get(key));
  const found = envelope(key);
  if (found === null || isNewer(found)) return null;
  if (found.version === version && isSound(found.value)) return /** @type {T} */ (found.value);
  setAside(key);
  return null;
}

/** @param {string} key */
function setAside(key) {
  try {
    localStorage.setItem(`${prefix}damaged:${key}`, localStorage.getItem(prefix + key) ?? "");
    localStorage.removeItem(prefix + key);
    complain(`What this browser kept as “${key}” was damaged, and has been set aside.`);
  } catch {
    // There is no room for the copy, so the damaged value stays until it is written over.
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to forget it
 */
export function write(key, value) {
  if (isNewer(envelope(key))) return keepUnstored(key, value, "a newer bitcade has kept them");
  try {
    if (value === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify({ version, value }));
    unstored.delete(key);
  } catch (error) {
    const full = /** @type {Error} */ (error).name === "QuotaExceededError";
    keepUnstored(key, value, full ? "the browser's storage is full" : "the browser is set to keep nothing for it");
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {string} why
 */
function keepUnstored(key, value, why) {
  if (unstored.size === 0) complain(`Scores will not outlast this page: ${why}.`);
  unstored.set(key, value);
}

/** @param {string} start */
export function keysStarting(start) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix + start) ? key.slice(prefix.length) : []));
  } catch {
    return []; // storage is switched off
  }
}

/** @param {(key: string) => void} listener called when another tab has written a value */
export function onWrittenElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(prefix)) listener(key.slice(prefix.length));
  });
}

/**
 * @param {string} name
 * @returns {string | boolean | null}
 */
export const setting = (name) => read(`setting:${name}`, (value) => ["string", "boolean"].includes(typeof value));

/**
 * @param {string} name
 * @param {string | boolean} value
 */
export const keepSetting = (name, value) => write(`setting:${name}`, value);
