// What each project keeps of the debugger: whether it is open, and the breakpoints.

/** @import { Project } from "./project.js" */
/** @import { Follow, Place, Source } from "../../messages.js" */
import { placesNow } from "./marks.js";
import { isRecord, read, write } from "./storage.js";

/** A breakpoint is stored with its line's text, since the file may be changed while no page is open. */
/** @typedef {{isOpen: boolean, breakpoints: (Place & {text: string})[]}} Stored */

/** @param {string} id a project's */
const keyOf = (id) => `debugger:${id}`;

/** @param {string} id */
export function forgetBreakpoints(id) {
  if (read(keyOf(id), isSound)) write(keyOf(id), null);
}

/** @param {any} value */
const isSound = (value) =>
  isRecord(value) && Array.isArray(value.breakpoints) && value.breakpoints.every((place) => isRecord(place) && Number.isInteger(place.line));

/**
 * @param {Source[]} files
 * @param {string} name
 */
export const linesOf = (files, name) => files.find((file) => file.name === name)?.text.split("\n") ?? [];

/**
 * @param {Place} one
 * @param {Place} other
 */
export const isSamePlace = (one, other) => one.file === other.file && one.line === other.line;

class Watching {
  /** The next start is to stop on the first line. */
  atFirstLine = false;

  #project;
  #isOpen;
  #countedIn;
  #kept = "";

  /** @type {Place[]} */
  #places;

  /** @param {Project} project */
  constructor(project) {
    /** @type {Stored | null} */
    const stored = project.isPassing ? null : read(keyOf(project.id), isSound);
    this.#project = project;
    this.#countedIn = project.files;
    this.#isOpen = stored?.isOpen === true;
    this.#places = (stored?.breakpoints ?? []).flatMap(({ file, line, text }) => {
      const alike = linesOf(project.files, file).flatMap((other, i) => (other === text ? i + 1 : []));
      return alike.sort((a, b) => Math.abs(a - line) - Math.abs(b - line)).slice(0, 1).map((nearest) => ({ file, line: nearest }));
    });
  }

  get isOpen() { return this.#isOpen; }

  set isOpen(isOpen) {
    this.#isOpen = isOpen;
    this.#keep();
  }

  /** Their places in the editor's text. */
  get breakpoints() {
    if (this.#countedIn !== this.#project.files && this.#places.length > 0) this.breakpoints = this.breakpointsIn(this.#project.files);
    return this.#places;
  }

  set breakpoints(places) {
    this.#places = places.filter((place, i) => places.findIndex((other) => isSamePlace(place, other)) === i);
    this.#countedIn = this.#project.files;
    this.#keep();
  }

  /** @param {Source[]} files another version of the project */
  breakpointsIn(files) {
    return files.flatMap((file) => placesNow({ places: this.#places, countedIn: this.#countedIn }, file));
  }

  /**
   * What to ask of a board that runs some files.
   * @param {Source[]} files
   * @returns {Follow | null}
   */
  follow(files) {
    const { atFirstLine } = this;
    this.atFirstLine = false;
    return this.#isOpen ? { breakpoints: this.breakpointsIn(files), atFirstLine } : null;
  }

  #keep() {
    const breakpoints = this.#places.map((place) => ({ ...place, text: linesOf(this.#countedIn, place.file)[place.line - 1] }));
    const stored = this.#isOpen || breakpoints.length > 0 ? { isOpen: this.#isOpen, breakpoints } : null;
    if (!this.#project.isPassing && JSON.stringify(stored) !== this.#kept) write(keyOf(this.#project.id), stored);
    this.#kept = JSON.stringify(stored);
  }
}

/** @type {WeakMap<Project, Watching>} */
const known = new WeakMap();

/** @param {Project} project */
export function watching(project) {
  const found = known.get(project) ?? new Watching(project);
  known.set(project, found);
  return found;
}
