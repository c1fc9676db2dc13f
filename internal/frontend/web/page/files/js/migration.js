// Brings over the files and edits that the first release kept. They are only read, so a tab of
// that release can go on with them. Each is marked as done in the write that stores it, so
// this can be cut short anywhere, and done again whenever that tab has typed more.

/** @import { SentFile, Served } from "../../messages.js" */
/** @import { Item } from "./shelf.js" */
/** @import { Entry } from "./store.js" */
import { ask, Refusal } from "./asking.js";
import { bytesOf } from "./files.js";
import { catchUp, create, embedded, find, fingerprintOf, gameProject, servedProject } from "./projects.js";
import * as shelf from "./shelf.js";
import { isRecord, keysStarting, onWrittenElsewhere, read } from "./storage.js";
import * as store from "./store.js";

/** @typedef {{revision: string, texts: Record<string, string>}} Edits of the files that differ from that revision */

const editsPrefix = "edits:";
const quietMs = 1000;

/** @param {unknown} value */
const areEdits = (value) =>
  isRecord(value) && typeof value.revision === "string" && isRecord(value.texts) && Object.values(value.texts).every((text) => typeof text === "string");

/**
 * What the board cannot read is brought over without it. A lost line ends this attempt.
 * @param {unknown} error
 */
function unreadable(error) {
  if (!(error instanceof Refusal && error.problem)) throw error;
  return undefined;
}

/** @param {Item} item */
const idOf = ({ key, files }) => `former:${fingerprintOf([key, files])}`;

/**
 * The first release took source that was not UTF-8, which this one refuses. It is kept as that release showed it.
 * @param {SentFile[]} files
 */
const asFormerlyShown = (files) =>
  files
    .filter(({ name }) => !/\.hex$/i.test(name))
    .map((file) => ({
      name: files.length === 1 && /\.py$/i.test(file.name) ? "main.py" : file.name,
      text: new TextDecoder().decode(bytesOf(file)).replace(/\r\n?/g, "\n"),
    }))
    .sort((a, b) => Number(b.name === "main.py") - Number(a.name === "main.py"));

/** @param {Item} item */
async function bringFile(item) {
  const { key, files, time } = item;
  const mark = { id: `file:${key}:${time}` };
  if (await store.get("migrated", mark.id)) return;
  const id = idOf(item);
  const again = await find(id);
  if (again) return again.update({}, ["migrated", mark]);
  const { sources, revision, readOnly } = (await ask({ type: "read", files }).catch(unreadable)) ?? { sources: asFormerlyShown(files) };
  const origin = revision || sources.length === 0 ? files : undefined;
  await create({ id, name: key, formerName: key, save: `file:${key}`, time, revision, readOnly }, sources, origin, ["migrated", mark]);
}

/**
 * The project that some edits were made to, if it is here.
 * @param {string} program such as "game:bug"
 * @param {Item[]} items
 * @param {Served | null} served
 */
async function ownerOf(program, items, served) {
  const item = items.find(({ key }) => program === `file:${key}`);
  if (item) return find(idOf(item));
  const isServed = served?.kind === "served" && program === `served:${served.name}`;
  if (!isServed && !program.startsWith("game:")) return undefined;
  const project = await (isServed ? servedProject(served) : gameProject(program.slice("game:".length)));
  return catchUp(project).then(() => project, unreadable);
}

/**
 * @param {string} program
 * @param {Item[]} items
 * @param {Served | null} served
 */
async function bringEdits(program, items, served) {
  /** @type {Edits | null} */
  const edits = read(editsPrefix + program, areEdits);
  const mark = { id: `${editsPrefix}${program}:${fingerprintOf(edits)}` };
  if (!edits || (await store.get("migrated", mark.id))) return;
  /** @type {Entry[]} */
  const entries = [["migrated", mark]];
  const owner = await ownerOf(program, items, served);
  const original = owner?.filesOf("original") ?? [];
  const texts = new Map([...original.map(({ name, text }) => /** @type {const} */ ([name, text])), ...Object.entries(edits.texts)]);
  const files = [...texts].map(([name, text]) => ({ name, text }));
  if (owner && original.length > 0) {
    const wereInUse = edits.revision !== "" && edits.revision === (owner.about.revision ?? edits.revision);
    return owner.add("former", files, wereInUse ? ["shown", "ran"] : ["setAside"], { entries });
  }
  const id = `former:${fingerprintOf(program)}`;
  const orphan = await find(id);
  if (orphan) orphan.add("former", files, ["shown", "ran"], { entries });
  else if (files.length > 0) await create({ id, name: `Edits of ${program.replace(/^\w+:/, "")}`, save: program }, files, undefined, ...entries);
}

let latest = Promise.resolve();

/** @type {Served | null} */
let servedNow = null;

/**
 * One attempt follows another, and never overlaps it.
 * @param {Served | null} served
 */
export function migrate(served) {
  servedNow = served;
  const attempt = async () => {
    const items = await shelf.list("programs");
    for (const item of items) await bringFile(item);
    for (const key of keysStarting(editsPrefix)) await bringEdits(key.slice(editsPrefix.length), items, served);
  };
  latest = latest.then(attempt).catch((error) => {
    if (!(error instanceof Refusal)) reportError(error);
  });
  return latest;
}

let timer = 0;
onWrittenElsewhere((key) => {
  if (!key.startsWith(editsPrefix) || embedded) return;
  clearTimeout(timer);
  timer = setTimeout(() => migrate(servedNow), quietMs);
});
