// Files that are too big for localStorage: firmware, and the programs that the first release kept.

/** @import { SentFile } from "../../messages.js" */
import { Database } from "./database.js";
import { complain } from "./notify.js";

/** @typedef {"programs" | "firmware"} Shelf */
/** @typedef {{key: string, files: SentFile[], time: number}} Item */

const database = new Database("bitcade", 1, ["programs", "firmware"], "key");

/** @param {any} item */
const isSound = (item) =>
  typeof item.key === "string" &&
  Array.isArray(item.files) &&
  item.files.length > 0 &&
  item.files.every((/** @type {any} */ file) => typeof file?.name === "string" && typeof file.data === "string");

/**
 * Returns what is on a shelf and undamaged, oldest first.
 * @param {Shelf} shelf
 * @returns {Promise<Item[]>}
 */
export const list = async (shelf) => (await database.read(shelf)).filter(isSound).sort((a, b) => a.time - b.time);

/**
 * @param {Shelf} shelf
 * @param {(store: IDBObjectStore) => void} action
 */
const change = (shelf, action) =>
  database.change((table) => action(table(shelf))).catch(() => complain("This browser cannot keep files, so this one lasts until the page is closed."));

/**
 * @param {Shelf} shelf
 * @param {string} key
 * @param {SentFile[]} files
 */
export const put = (shelf, key, files) => change(shelf, (store) => store.put({ key, files, time: Date.now() }));

/**
 * @param {Shelf} shelf
 * @param {string} key
 */
export const remove = (shelf, key) => change(shelf, (store) => store.delete(key));
