// All the projects: finding them, and making new ones.

/** @import { SentFile, Served, Source } from "../../messages.js" */
/** @import { About, Entry } from "./store.js" */
import { ask } from "./asking.js";
import { takeOverWrites } from "./handover.js";
import { note } from "./notify.js";
import { newId, Project } from "./project.js";
import * as store from "./store.js";
import { forgetBreakpoints } from "./watching.js";

/** A page in a frame shows one program, and keeps nothing of it. */
export const embedded = new URLSearchParams(location.search).has("embed");

/** Each project is one object for as long as the page lasts. @type {Map<string, Project>} */
const known = new Map();

/** @param {Omit<About, "time">} about for one that is not stored */
async function projectOf(about) {
  const project = known.get(about.id) ?? new Project({ time: 0, ...about }, embedded);
  known.set(about.id, project);
  if (!embedded) await project.refresh();
  return project;
}

/** @param {string | undefined} id */
export async function find(id) {
  const about = await store.get("projects", id);
  return about && projectOf(about);
}

/** @param {string} name */
export const gameProject = (name) => projectOf({ id: `game:${name}`, kind: "game", name, game: name, save: `game:${name}` });

/** @param {Served | null} served */
export const servedId = (served) => `served:${served?.place}`;

/** @param {Served} served */
export const servedProject = (served) => projectOf({ id: servedId(served), kind: "served", name: served.name, save: `served:${served.name}` });

/** The user's own, newest first, with those that have been deleted. */
export const listed = async () => (await store.all("projects")).filter((about) => about.listed && about.kind !== "game");

/**
 * Brings a game or a served program up to date with its original.
 * @param {Project} project
 */
export async function catchUp(project) {
  const original = await ask({ type: "read", game: project.about.game, served: project.kind === "served", place: project.place });
  if (project.follow(original)) note(`${project.name} has changed, so your edits have been set aside. “Bring back my edits” returns them.`);
}

/**
 * Tells things apart, where nobody is trying to confuse them. It is 64 bits of two FNV-like hashes.
 * @param {unknown} value
 */
export function fingerprintOf(value) {
  const text = JSON.stringify(value);
  let [one, other] = [0x811c9dc5, text.length];
  for (let i = 0; i < text.length; i++) {
    one = Math.imul(one ^ text.charCodeAt(i), 0x01000193);
    other = Math.imul(other ^ (other >>> 15) ^ text.charCodeAt(i), 0x5bd1e995);
  }
  return `${(one >>> 0).toString(36)}-${(other >>> 0).toString(36)}`;
}

/** The names that projects have, in lower case. */
export const takenNames = async () => new Set((await listed()).flatMap(({ name, deleted }) => (deleted ? [] : name.toLowerCase())));

/** @param {string} wanted */
export async function freeName(wanted) {
  const taken = embedded ? new Set() : await takenNames();
  const [, stem, ending = ""] = wanted.match(/^(.*?)(?: \(\d+\))?(\.py|\.hex|\.go)?$/is) ?? [];
  let name = wanted;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem} (${n})${ending}`;
  return name;
}

/**
 * @param {Pick<About, "name"> & Partial<About>} fields
 * @param {Source[]} sources
 * @param {SentFile[]} [origin]
 * @param {Entry[]} entries to be stored with it
 */
export async function create({ id = newId(), name, ...fields }, sources, origin, ...entries) {
  const project = new Project({ id, kind: "file", name: await freeName(name), time: 0, save: `project:${id}`, listed: true }, embedded);
  known.set(id, project);
  project.origin = origin;
  if (origin) entries.push(["origins", { id, files: origin }]);
  project.add("opened", sources, ["original", "shown", "ran"], { fields, entries });
  // This asks the browser not to make room for other sites by dropping the projects.
  if (!embedded) void navigator.storage?.persist().catch(() => {});
  return project;
}

/**
 * Opening the same thing again gives the same project, for as long as nothing has been done to it.
 * @param {Pick<About, "name"> & Partial<About>} fields
 * @param {Source[]} sources
 * @param {SentFile[]} [origin]
 */
export async function projectFrom(fields, sources, origin) {
  const fingerprint = fingerprintOf([fields.name, sources, origin]);
  const untouched = !embedded && (await store.all("projects")).find((about) => about.fingerprint === fingerprint && !about.deleted);
  return untouched ? projectOf(untouched) : create({ ...fields, fingerprint }, sources, origin);
}

/** @param {SentFile[]} files one program's, or a zip of them */
export async function projectOfFiles(files) {
  const { name, sources, readOnly, leftOut } = await ask({ type: "read", files });
  return { project: await projectFrom({ name, readOnly }, sources, files), leftOut };
}

/**
 * A copy starts from the files in the editor, with a history of its own.
 * @param {Project} project
 * @param {string} name
 */
export async function copy(project, name) {
  const named = project.named(project.files);
  const origin = named.served ? [await ask({ type: "build", format: "zip", ...named })] : project.origin; // for its data files
  const { game, readOnly, assignment } = project.about;
  return create({ name, game, readOnly, assignment, isCopy: true }, project.files, origin);
}

/** @param {string} id */
export async function erase(id) {
  await store.erase(id);
  known.delete(id);
  forgetBreakpoints(id);
}

/** @param {string} id */
const refresh = (id) => void known.get(id)?.refresh();

/** Takes in what other tabs have written and will write. No project is to be opened before it is done. */
export async function followOtherTabs() {
  if (embedded) return;
  store.onKeptElsewhere(refresh);
  await takeOverWrites(refresh);
}

// A tab that was asleep has heard nothing.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !embedded) for (const project of known.values()) void project.refresh();
});
