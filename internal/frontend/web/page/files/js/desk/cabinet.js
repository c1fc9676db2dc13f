// What the desk keeps in the browser. A record that cannot be stored is held in memory, and tried again with the next.

/** @import { Tables } from "../../../desk.js" */
import { Database } from "../database.js";
import { keysStarting, onWrittenElsewhere, read, write } from "../storage.js";

/** @type {(keyof Tables)[]} */
const tables = ["markings", "assignments", "rosters", "deliveries", "programs", "decisions", "outcomes", "evidence"];
const database = new Database("bitcade-desk", 1, tables, "id");
const otherTabs = new BroadcastChannel("bitcade-desk");

/** By table and id: records on their way to the database, or refused by it. @type {Record<string, Map<string, any>>} */
const held = Object.fromEntries(tables.map((table) => [table, new Map()]));

/** The name of the error, for each table whose records have been refused. @type {Map<keyof Tables, string>} */
export const refused = new Map();

let whenRefused = () => {};

/** @param {() => void} listener called when refused has changed */
export const onRefusal = (listener) => (whenRefused = listener);

/** @param {(table: keyof Tables) => void} listener called when another tab has changed a table */
export const onChangedElsewhere = (listener) => otherTabs.addEventListener("message", ({ data }) => listener(data));

/** @param {string} start */
const startingWith = (start) => IDBKeyRange.bound(start, `${start}\uffff`);

/**
 * Tables are written apart, so that a class's hexes cannot cost the decisions their room.
 * @template {keyof Tables} Table
 * @param {Table} table
 * @param {Tables[Table][]} records
 */
export async function put(table, records) {
  const waiting = held[table];
  for (const record of records) waiting.set(record.id, record);
  const written = refused.has(table) && table === "decisions" ? [...waiting.values()] : records;
  try {
    await database.change((open) => written.forEach((record) => open(table).put(record)));
    for (const record of written) if (waiting.get(record.id) === record) waiting.delete(record.id);
    if (waiting.size === 0 && refused.delete(table)) whenRefused();
    otherTabs.postMessage(table);
  } catch (error) {
    refused.set(table, /** @type {Error | null} */ (error)?.name ?? "");
    whenRefused();
  }
}

/**
 * @template {keyof Tables} Table
 * @param {Table} table
 * @param {string} start of their ids
 * @returns {Promise<Tables[Table][]>}
 */
export async function all(table, start = "") {
  const before = [...held[table].values()];
  const stored = await database.read(table, globalThis.IDBKeyRange && startingWith(start));
  const latest = [...before, ...held[table].values()].filter(({ id }) => id.startsWith(start));
  return [...new Map([...stored, ...latest].map((record) => [record.id, record])).values()];
}

/**
 * @template {keyof Tables} Table
 * @param {Table} table
 * @param {string} id
 */
export const get = async (table, id) => (await all(table, id)).find((record) => record.id === id);

/**
 * @param {(keyof Tables)[]} from
 * @param {string[]} starts of the ids
 */
export async function remove(from, starts) {
  for (const table of from) for (const id of held[table].keys()) if (starts.some((start) => id.startsWith(start))) held[table].delete(id);
  await database.change((open) => from.forEach((table) => starts.forEach((start) => open(table).delete(startingWith(start))))).catch(() => {}); // it has none of them, then
  for (const table of from) otherTabs.postMessage(table);
}

/** @param {string} id a marking's */
export const erase = (id) => remove(tables, [id]);

/** So that a browser which keeps nothing is found out before any work is done. */
export const probe = () => put("decisions", []);

// A page that goes takes with it any write that the database has not begun on. localStorage is written at once.
const handedOver = "desk-handed-over:";
addEventListener("pagehide", () => held.decisions.size > 0 && write(handedOver + Date.now(), [...held.decisions.values()]));

/**
 * Stores the decisions that a page has left, so far and from now on.
 * @param {() => void} listener
 */
export async function takeOverDecisions(listener) {
  /** @param {string} key */
  async function takeOver(key) {
    /** @type {Tables["decisions"][] | null} */
    const left = key.startsWith(handedOver) ? read(key, Array.isArray) : null;
    if (!left) return;
    const stored = await Promise.all(left.map(({ id }) => get("decisions", id)));
    await put("decisions", left.filter(({ decision }, i) => !(Date.parse(stored[i]?.decision.time ?? "") >= Date.parse(decision.time ?? ""))));
    if (!refused.has("decisions")) write(key, null);
    listener();
  }
  onWrittenElsewhere(takeOver);
  await Promise.all(keysStarting(handedOver).map(takeOver));
}
