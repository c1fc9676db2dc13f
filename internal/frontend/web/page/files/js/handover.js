// A page that goes takes with it any write that the database has not begun on. localStorage is written
// at once, so what was waiting goes there, for another tab or the next visit to store.

/** @import { Entry } from "./store.js" */
import { isRecord, keysStarting, onWrittenElsewhere, read, write } from "./storage.js";
import * as store from "./store.js";

const prefix = "handed-over:";

/**
 * An origin is too large, and a migration is simply done again.
 * @param {any} entry
 */
const canBeHandedOver = (entry) => ["projects", "versions"].includes(entry?.[0]) && typeof entry[1]?.id === "string";

/**
 * @param {string} key
 * @returns {Record<string, Extract<Entry, ["projects" | "versions", unknown]>> | null}
 */
const handedOver = (key) => read(key, (value) => isRecord(value) && Object.values(value).every(canBeHandedOver));

addEventListener("pagehide", () => {
  for (const [project, queue] of store.waiting) {
    if (queue.size === 0 || ![...queue.values()].every(canBeHandedOver)) continue;
    write(prefix + project, { ...handedOver(prefix + project), ...Object.fromEntries(queue) });
  }
});

/**
 * Takes over what has been left so far, and from then on whatever another tab leaves.
 * @param {(project: string) => void} listener hears of each project once its entries have been taken over
 */
export async function takeOverWrites(listener) {
  /** @param {string} key */
  async function takeOver(key) {
    const [project, entries] = [key.slice(prefix.length), key.startsWith(prefix) && handedOver(key)];
    if (!entries) return;
    const newer = [];
    for (const entry of Object.values(entries)) {
      const stored = await store.get(entry[0], entry[1].id);
      if (!stored || stored.time < entry[1].time) newer.push(entry);
    }
    await store.keep(project, newer);
    if (!store.unkept.has(project)) write(key, null);
    listener(project);
  }
  onWrittenElsewhere(takeOver);
  await Promise.all(keysStarting(prefix).map(takeOver));
}
