// Files that outlast a reload: opened programs and firmware, which are too big for localStorage.

/** @import { SentFile } from "../../messages.js" */
import { complain } from "./notify.js";

/** @typedef {"programs" | "firmware"} Shelf */
/** @typedef {{key: string, files: SentFile[], time: number}} Item */

const version = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("bitcade", version);
  request.onupgradeneeded = () => {
    for (const shelf of ["programs", "firmware"]) request.result.createObjectStore(shelf, { keyPath: "key" });
  };
  const opened = await result(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

/**
 * @param {Shelf} shelf
 * @param {IDBTransactionMode} mode
 */
async function begin(shelf, mode) {
  database ??= openDatabase();
  return (await database).transaction(shelf, mode);
}

/** @param {any} item */
const isSound = (item) =>
  typeof item.key === "string" &&
  Array.isArray(item.files) &&
  item.files.length > 0 &&
  item.files.every((/** @type {any} */ file) => typeof file?.name === "string" && typeof file.data === "string");

/**
 * Returns what is on a shelf and undamaged, newest first.
 * @param {Shelf} shelf
 * @returns {Promise<Item[]>}
 */
export async function list(shelf) {
  try {
    const items = await result((await begin(shelf, "readonly")).objectStore(shelf).getAll());
    return items.filter(isSound).sort((a, b) => b.time - a.time);
  } catch {
    return []; // storage is switched off; change says so when it matters
  }
}

/**
 * @param {Shelf} shelf
 * @param {(store: IDBObjectStore) => void} action
 */
async function change(shelf, action) {
  try {
    const transaction = await begin(shelf, "readwrite");
    action(transaction.objectStore(shelf));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  } catch {
    complain("This browser cannot keep files, so this one lasts until the page is closed.");
  }
}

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
