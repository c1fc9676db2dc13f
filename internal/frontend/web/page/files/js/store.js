// Where projects are kept. A record stays in memory, and is read from there, until the
// browser has said that it is stored. A project's waiting records are stored all together
// or not at all, so that none ever points to one that is missing.

/** @import { SentFile, Source } from "../../messages.js" */
/** @import { Task } from "../../task.js" */
import { Database } from "./database.js";

/**
 * @typedef {object} About
 * @property {string} id
 * @property {"game" | "served" | "file"} kind a game and a served program follow their originals
 * @property {string} name
 * @property {number} time of its latest change
 * @property {string} save what its saved numbers are kept under
 * @property {string} [game] the built-in game that it is, or is a copy of
 * @property {string} [readOnly] why it cannot be edited
 * @property {string} [revision] of its original
 * @property {string} [fingerprint] of what was opened, until it is changed
 * @property {string} [formerName] what the first release called it
 * @property {boolean} [isCopy] of another project, whose origin it shares
 * @property {boolean} [listed] among the user's projects
 * @property {boolean} [deleted]
 * @property {Task} [assignment] that it is a pupil's work on
 * @property {{period: string, lastName: string}} [pupil] as last typed for handing that in
 * @property {string} [original] the id of a version, as are the next three
 * @property {string} [shown] in the editor
 * @property {string} [ran] what the board runs
 * @property {string} [setAside] the edits that the original last took the place of
 */

/** @typedef {"opened" | "changed" | "typed" | "ran" | "undone" | "restored" | "modules" | "checks" | "former"} Why */

/** @typedef {{id: string, time: number, why: Why, files: Source[]}} Version its id is its project's, "/" and its own */

/**
 * @typedef {object} Tables
 * @property {About} projects
 * @property {Version} versions
 * @property {{id: string, files: SentFile[]}} origins the files as they were opened, which may hold firmware or data
 * @property {{id: string}} migrated what has been brought over from the first release
 */

/** @typedef {{[Table in keyof Tables]: [Table, Tables[Table]]}[keyof Tables]} Entry */

const retryMs = 3000;
const database = new Database("bitcade-projects", 1, ["projects", "versions", "origins", "migrated"], "id");

/** Firefox refuses one to a page that may store nothing. @type {BroadcastChannel | undefined} */
let otherTabs;
try {
  otherTabs = new BroadcastChannel("bitcade-projects");
} catch {
  // Then there is nothing to tell of.
}

/** @type {{[Table in keyof Tables]: (record: any) => boolean}} */
const isSound = {
  projects: (about) => Number.isFinite(about.time) && [about.id, about.kind, about.name, about.save].every((field) => typeof field === "string"),
  versions: ({ time, files }) =>
    Number.isFinite(time) && Array.isArray(files) && files.every((file) => typeof file?.name === "string" && typeof file.text === "string"),
  origins: ({ files }) => Array.isArray(files),
  migrated: () => true,
};

/** By project, and then by table and id. @type {Map<string, Map<string, Entry>>} */
export const waiting = new Map();

/** The projects that could not be stored, each with the name of its error. @type {Map<string, string>} */
export const unkept = new Map();

let whenUnkeptChange = () => {};
let retrying = 0;

/** @param {() => void} listener */
export const onUnkeptChange = (listener) => (whenUnkeptChange = listener);

/** @param {(project: string) => void} listener */
export const onKeptElsewhere = (listener) => otherTabs?.addEventListener("message", ({ data }) => listener(data));

/** Whether closing the page now would lose something that the user has written. */
export const hasUnkeptWork = () =>
  [...unkept.keys()].some((project) =>
    [...(waiting.get(project)?.values() ?? [])].some(([table, record]) => table === "versions" && !["opened", "changed", "former"].includes(record.why)),
  );

/**
 * @param {string} project
 * @param {Entry[]} entries
 */
export async function keep(project, entries) {
  const queue = waiting.get(project) ?? new Map();
  for (const entry of entries) queue.set(`${entry[0]} ${entry[1].id}`, entry);
  waiting.set(project, queue);
  const batch = [...queue];
  try {
    await database.change((table) => batch.forEach(([, [name, record]]) => table(name).put(record)));
  } catch (error) {
    if (waiting.get(project) === queue) fail(project, error instanceof Error ? error.name : "");
    return;
  }
  for (const [key, entry] of batch) if (queue.get(key) === entry) queue.delete(key);
  if (unkept.delete(project)) whenUnkeptChange();
  otherTabs?.postMessage(project);
}

/**
 * @param {string} project
 * @param {string} why
 */
function fail(project, why) {
  unkept.set(project, why);
  whenUnkeptChange();
  retrying ||= setTimeout(() => {
    retrying = 0;
    for (const again of unkept.keys()) void keep(again, []);
  }, retryMs);
}

/**
 * @template {keyof Tables} Table
 * @param {Table} table
 * @param {string} first id
 * @param {string} last
 * @returns {Promise<Tables[Table][]>}
 */
async function between(table, first, last) {
  const stored = await database.read(table, IDBKeyRange.bound(first, last));
  const records = new Map(stored.filter(isSound[table]).map((record) => [record.id, record]));
  for (const queue of waiting.values()) {
    for (const [name, record] of queue.values()) if (name === table && record.id >= first && record.id <= last) records.set(record.id, record);
  }
  return [...records.values()];
}

/**
 * @template {keyof Tables} Table
 * @param {Table} table
 * @param {string | undefined} id
 */
export const get = async (table, id) => (id === undefined ? undefined : (await between(table, id, id)).at(0));

/**
 * @template {"projects" | "versions"} Table
 * @param {Table} table
 * @returns {Promise<Tables[Table][]>} those whose ids start so, newest first
 */
export const all = async (table, prefix = "") => (await between(table, prefix, `${prefix}\uffff`)).sort((a, b) => b.time - a.time);

/**
 * Removes a project with all its versions. Nothing else removes any.
 * @param {string} project
 */
export async function erase(project) {
  const wasUnkept = unkept.delete(project);
  waiting.delete(project);
  whenUnkeptChange();
  const erased = database.change((table) => {
    table("projects").delete(project);
    table("origins").delete(project);
    table("versions").delete(IDBKeyRange.bound(`${project}/`, `${project}/\uffff`));
  });
  await (wasUnkept ? erased.catch(() => {}) : erased);
  otherTabs?.postMessage(project);
}
