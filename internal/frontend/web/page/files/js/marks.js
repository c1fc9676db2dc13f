// Marks on the editor's lines. Each belongs to the text that its line was counted in,
// and is shown wherever that line has moved to since.

/** @import { Source } from "../../messages.js" */
import { followLines } from "./lines.js";

/** @typedef {{file: string, line: number}} Place its line is counted from 1 */
/** @typedef {{places: Place[], countedIn: Source[], untilEdited?: boolean}} Marks */

/** @type {Map<string, Marks>} */
const kinds = new Map();
let whenDecorated = () => {};

/** @param {() => void} listener */
export const onDecorated = (listener) => (whenDecorated = listener);

/**
 * Gives a CSS class to some lines and their numbers, and takes it from all others.
 * @param {string} className
 * @param {Marks} marks
 */
export function decorate(className, marks) {
  kinds.set(className, marks);
  whenDecorated();
}

/**
 * The lines of a file, as it is now, that some marks are on.
 * @param {Marks} marks
 * @param {Source} file
 */
export function linesNow({ places, countedIn, untilEdited }, file) {
  const here = places.filter((place) => place.file === file.name);
  const then = countedIn.find(({ name }) => name === file.name);
  if (here.length === 0 || !then) return [];
  const [before, after] = [then.text.split("\n"), file.text.split("\n")];
  const moved = followLines(before, after);
  return here.flatMap(({ line }) => {
    const index = moved[line - 1] ?? -1;
    return index < 0 || (untilEdited && after[index] !== before[line - 1]) ? [] : index + 1;
  });
}

/**
 * @param {Source} file
 * @returns {Map<number, string>} the classes of each line that has any
 */
export function classesIn(file) {
  const classes = new Map();
  for (const [className, marks] of kinds) {
    for (const line of linesNow(marks, file)) classes.set(line, `${classes.get(line) ?? ""} ${className}`);
  }
  return classes;
}
