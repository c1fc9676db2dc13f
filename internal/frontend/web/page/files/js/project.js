// A project: its name, and every version that its files have had.
//
// Versions are only added, under ids that no other tab can choose, so whatever happens to
// the pointers in About, each text can be found in the history. The one exception is this
// tab's draft, which is written over as typing goes on, but never by an edit that takes much away.

/** @import { Named, Read, SentFile, Source } from "../../messages.js" */
/** @import { About, Entry, Version, Why } from "./store.js" */
import * as store from "./store.js";

const draftMs = 120_000; // how long one draft is written over
const mostTakenFromDraft = 10; // characters, at one stroke

/** randomUUID is not there on a classroom's network, which has no TLS. */
export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36).padStart(7, "0")).join("");

/**
 * @param {Source[]} one
 * @param {Source[]} other
 */
export const areSame = (one, other) => one.length === other.length && one.every(({ name, text }, i) => name === other[i].name && text === other[i].text);

/**
 * How many characters, other than spaces, an edit has taken away.
 * @param {string} before
 * @param {string} after
 */
function taken(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return before.slice(head, before.length - tail).replace(/\s/g, "").length;
}

/** @type {((project: Project) => void)[]} */
const listeners = [];

/** @param {(project: Project) => void} listener hears of a change to any project, from this tab or another */
export const onChanged = (listener) => listeners.push(listener);

/** @typedef {"original" | "shown" | "ran" | "setAside"} Pointer */

/**
 * Fetches the versions that a project points to. Others of its history stand in for any that are damaged.
 * @param {About} stored
 */
async function pointedTo(stored) {
  const about = { ...stored };
  /** @type {Map<string | undefined, Version>} */
  const versions = new Map();
  for (const pointer of /** @type {Pointer[]} */ (["original", "shown", "ran", "setAside"])) {
    let version = versions.get(about[pointer]) ?? (await store.get("versions", about[pointer]));
    if (!version && pointer !== "setAside") version = (await historyOf(about.id)).at(pointer === "original" ? -1 : 0);
    if (version) versions.set((about[pointer] = version.id), version);
  }
  return { about, versions };
}

/**
 * @param {string} id
 * @returns {Promise<Version[]>} newest first
 */
export const historyOf = (id) => store.all("versions", `${id}/`);

export class Project {
  /** The versions that About points to. @type {Map<string | undefined, Version>} */
  #versions = new Map();

  /** What is to be stored with the next change. @type {Entry[]} */
  #held = [];

  /** @type {{id: string, began: number} | null} */
  #draft = null;
  #changes = 0;

  /** @type {SentFile[] | undefined} */
  origin;

  /** A served program that the server no longer has stands on its own files. */
  isDetached = false;

  /**
   * @param {About} about
   * @param {boolean} [isPassing] it is never stored
   */
  constructor(about, isPassing = false) {
    this.about = about;
    this.isPassing = isPassing;
  }

  get id() { return this.about.id; }
  get kind() { return this.about.kind; }
  get name() { return this.about.name; }

  /** Tells a served program from the others. */
  get place() { return this.kind === "served" ? this.id.slice("served:".length) : ""; }

  /** @param {Pointer} pointer */
  filesOf(pointer) {
    return this.#versions.get(this.about[pointer])?.files ?? [];
  }

  /** The files in the editor. */
  get files() { return this.filesOf("shown"); }

  /** Whether it began as a game or as files from outside, which the board can run as they came. */
  get hasOriginal() { return this.kind === "file" ? this.origin !== undefined && !this.about.isCopy : !this.isDetached; }

  /**
   * Names some files of this project to the board.
   * @param {Source[]} files
   * @returns {Named}
   */
  named(files) {
    const served = this.kind === "served" && !this.isDetached;
    const edits = this.hasOriginal && areSame(files, this.filesOf("original")) ? null : files;
    return { name: this.name, game: this.about.game, served, place: this.place, files: this.origin, edits };
  }

  /** Takes in what is stored, unless this tab changes the project meanwhile. */
  async refresh() {
    const changes = this.#changes;
    const about = await store.get("projects", this.id);
    const found = about && (await pointedTo(about));
    const origin = this.origin ?? (await store.get("origins", this.id))?.files;
    if (changes !== this.#changes) return;
    if (!found) {
      this.#holdAll(); // it may have been erased, and is stored anew if it is worked on
      return;
    }
    if (found.about.shown !== this.#draft?.id) this.#draft = null;
    [this.about, this.#versions, this.origin, this.#held] = [found.about, found.versions, origin, []];
    for (const listener of listeners) listener(this);
  }

  #holdAll() {
    this.#held = [...this.#versions.values()].map((version) => ["versions", version]);
    if (this.origin) this.#held.push(["origins", { id: this.id, files: this.origin }]);
  }

  /**
   * @param {Partial<About>} fields
   * @param {Entry[]} entries to be stored with it
   */
  update(fields, ...entries) {
    const about = (this.about = { ...this.about, ...fields });
    this.#changes++;
    this.#held.push(...entries);
    for (const id of this.#versions.keys()) if (![about.original, about.shown, about.ran, about.setAside].includes(id)) this.#versions.delete(id);
    const isOnlyPlayed = this.kind === "game" && !about.listed;
    if (!this.isPassing && !isOnlyPlayed) void store.keep(this.id, [...this.#held.splice(0), ["projects", about]]);
    for (const listener of listeners) listener(this);
  }

  /**
   * Adds a version.
   * @param {Why} why
   * @param {Source[]} files
   * @param {Pointer[]} pointers that move to it
   * @param {{fields?: Partial<About>, entries?: Entry[], id?: string}} more
   */
  add(why, files, pointers, { fields = {}, entries = [], id = `${this.id}/${newId()}` } = {}) {
    const time = fields.time ?? Math.max(Date.now(), this.about.time + 1); // a school's clock may go backwards
    const version = { id, time, why, files };
    const isWork = why !== "opened" && why !== "changed";
    if (why !== "typed") this.#draft = null;
    this.#versions.set(id, version);
    const moved = Object.fromEntries(pointers.map((pointer) => [pointer, id]));
    this.update({ time, ...moved, ...(isWork && { listed: true, deleted: false, fingerprint: undefined }), ...fields }, ["versions", version], ...entries);
  }

  /** @param {Source} typed */
  type(typed) {
    const before = this.files.find(({ name }) => name === typed.name)?.text ?? "";
    const now = performance.now();
    if (!this.#draft || now - this.#draft.began > draftMs || taken(before, typed.text) > mostTakenFromDraft) {
      this.#draft = { id: `${this.id}/${newId()}`, began: now };
    }
    this.add("typed", this.files.map((file) => (file.name === typed.name ? typed : file)), ["shown"], { id: this.#draft.id });
  }

  /** Makes the files in the editor the ones that the board runs. */
  markAsRun() {
    if (!areSame(this.files, this.filesOf("ran"))) this.add("ran", this.files, ["shown", "ran"], { id: this.#draft?.id });
  }

  /** @param {Source[]} files */
  restore(files) {
    this.add("restored", files, ["shown", "ran"], { fields: { setAside: undefined } });
  }

  get isEdited() { return !areSame(this.files, this.filesOf("original")); }

  undoEdits() {
    this.add("undone", this.filesOf("original"), ["shown", "ran"], { fields: { setAside: this.about.shown } });
  }

  /**
   * Goes on from the original as it is now. Edits to an earlier one are set aside.
   * @param {Read} original
   * @returns {boolean} whether any were
   */
  follow({ sources, revision, readOnly }) {
    if (revision === this.about.revision && readOnly === this.about.readOnly && this.#versions.has(this.about.original)) return false;
    const losesEdits = this.isEdited && !areSame(this.files, sources);
    const fields = { revision, readOnly, ...(losesEdits && { setAside: this.about.shown }) };
    this.add(this.about.original ? "changed" : "opened", sources, ["original", "shown", "ran"], { fields });
    return losesEdits;
  }
}
