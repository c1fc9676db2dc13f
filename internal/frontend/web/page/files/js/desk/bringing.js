// Files and folders on their way in, by a dialog or a drop, and what each of them is.

/** @import { Brought, Choice, Errands } from "../../../desk.js" */
import { byId } from "../dom.js";
import { encode } from "../files.js";
import { complain } from "../notify.js";
import { Clerk, frontClerk, Trouble } from "./clerk.js";

const mostFiles = 200_000;
const mostBytes = 8 << 20; // of a roster, a marks file, an assignment or firmware

/**
 * @param {{folder?: boolean, accept?: string, multiple?: boolean}} what
 * @param {(brought: Brought[]) => void} receive
 */
export function browse({ folder = false, accept = "", multiple = true }, receive) {
  const input = Object.assign(byId("chooser", HTMLInputElement), { webkitdirectory: folder, accept, multiple, value: "" });
  input.onchange = () => input.files?.length && receive([...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
  input.click();
}

/**
 * @param {FileSystemEntry} entry
 * @param {Brought[]} found
 */
async function walk(entry, found) {
  if (found.length > mostFiles) throw new Trouble(`There are over ${mostFiles.toLocaleString("en")} files here. Drop only the class's folder or zip.`);
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)).catch(() => {
      throw new Trouble(`${entry.fullPath.slice(1)} cannot be read.`);
    });
    return void found.push({ file, path: entry.fullPath.slice(1) });
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} a hundred at a time */
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, () => reject(new Trouble(`The folder ${entry.name} cannot be read.`))));
  for (let batch; (batch = await more()).length > 0; ) for (const inside of batch) await walk(inside, found);
}

/** @param {(brought: Promise<Brought[]>) => void} receive */
export function onDrop(receive) {
  const show = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && (event.preventDefault(), show(true)));
  }
  addEventListener("dragleave", () => show(false));
  addEventListener("drop", (event) => {
    show(false);
    // The items can be had only during the event.
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file").map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    if (items.length === 0) return;
    event.preventDefault();
    receive((async () => {
      /** @type {Brought[]} */
      const found = [];
      for (const { entry, file } of items) {
        if (entry?.isDirectory) await walk(entry, found);
        else if (file) found.push({ file, path: file.name });
      }
      return found;
    })());
  });
}

/**
 * Reads one of the teacher's own files, and puts its name to whatever is wrong with it.
 * @template T
 * @param {File} file
 * @param {(bytes: Uint8Array) => Promise<T>} read
 */
export async function reading(file, read) {
  try {
    if (file.size > mostBytes) throw new Error(`the file is over the limit of ${mostBytes >> 20} MB`);
    return await read(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    throw new Trouble(`${file.name}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Tells the teacher's own files from the pupils', among those that are in no folder.
 * @param {Brought[]} brought
 */
export async function sortOut(brought) {
  const loose = (/** @type {RegExp} */ ending) => brought.filter(({ path }) => !path.includes("/") && ending.test(path));
  const [[toml], rosters, marks] = [loose(/\.toml$/i), loose(/\.(csv|tsv|xlsx?)$/i), loose(/\.json$/i)];
  const roster = rosters.length === 1 ? rosters[0] : undefined;
  if (rosters.length > 1) complain("Several spreadsheets came, so none is taken for the roster. Give it by itself, with all the periods in one file.");
  const choice = toml && (await choiceOf([toml, ...loose(/\.py$/i)]));
  const isTeachers = (/** @type {Brought} */ one) => one === roster || marks.includes(one) || choice?.files.some(({ name }) => name === one.path);
  const work = brought.filter((one) => !isTeachers(one)).sort((one, other) => (one.path < other.path ? -1 : 1));
  return { choice, roster, marks: marks.map(({ file }) => file), work };
}

/**
 * @param {Brought[]} brought an assignment's file, and then what could be its partner
 * @returns {Promise<Choice>}
 */
async function choiceOf(brought) {
  const files = await Promise.all(brought.map(({ file }) => reading(file, () => encode(file))));
  const used = (await frontClerk.ask("describe", { state: { assignment: { name: files[0].name, files } } })).files;
  return { name: files[0].name, files: files.filter(({ name }, i) => i === 0 || used.includes(name)) };
}

/** @param {number} ms @returns {string} with the local time zone, in which dates are then shown */
function localTime(ms) {
  const minutes = -new Date(ms).getTimezoneOffset();
  const zone = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return new Date(ms + minutes * 60_000).toISOString().replace("Z", (minutes < 0 ? "-" : "+") + zone);
}

/**
 * Lists pupils' files and zips, on a clerk of its own, since a large zip leaves one with much memory.
 * @param {Brought[]} work
 * @param {Choice | undefined} assignment
 * @param {Errands["keep"]} keep
 */
export async function unpack(work, assignment, keep) {
  const clerk = new Clerk();
  const tops = [...new Set(work.map(({ path }) => path.split("/")[0]))];
  const listing = await clerk.ask("unpack", {
    state: { assignment },
    fields: { given: work.map(({ path, file }) => ({ path, size: file.size, modified: localTime(file.lastModified) })) },
    keep,
    async read({ given, offset, length }) {
      const bytes = await work[given].file.slice(offset, offset + length).arrayBuffer().catch(() => {
        throw new Error(`${work[given].path} cannot be read. If it is still being downloaded, drop it again when it has arrived.`);
      });
      return new Uint8Array(bytes);
    },
  }).finally(() => clerk.close());
  const entries = listing.entries ?? [];
  if (entries.length === 1 && entries[0].problem) throw new Trouble(`${entries[0].path}: ${entries[0].problem}.`);
  if (entries.length === 0) throw new Trouble(`There is nothing to mark in ${tops.join(", ")}.`);
  return { name: tops.length === 1 ? tops[0] : `${tops[0]} and ${tops.length - 1} more`, listing };
}
