// Marks on the editor's lines. Each belongs to the text that its line was counted in,
// and is shown wherever that line has moved to since.

/** @import { Source } from "../../messages.js" */
import { followLines } from "./lines.js";

/** @typedef {{file: string, line: number, column?: number, length?: number}} Place lines are counted from 1, and columns from 0 */

/**
 * @template {Place} [P=Place]
 * @typedef {{places: P[], countedIn: Source[], untilEdited?: boolean}} Marks
 */

/** @type {Map<string, Marks>} */
const kinds = new Map();

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onDecorated = (listener) => listeners.push(listener);

/**
 * Gives a CSS class to some lines and their numbers, and takes it from all others.
 * A place with a column is also in the ::highlight of that name.
 * @param {string} className
 * @param {Marks} marks
 */
export function decorate(className, marks) {
  kinds.set(className, marks);
  for (const listener of listeners) listener();
}

/**
 * Where some marks are in a file as it is now.
 * @template {Place} P
 * @param {Marks<P>} marks
 * @param {Source} file
 */
export function placesNow({ places, countedIn, untilEdited }, file) {
  const here = places.filter((place) => place.file === file.name);
  const then = countedIn.find(({ name }) => name === file.name);
  if (here.length === 0 || !then) return [];
  const [before, after] = [then.text.split("\n"), file.text.split("\n")];
  const moved = followLines(before, after);
  return here.flatMap((place) => {
    const index = moved[place.line - 1] ?? -1;
    return index < 0 || (untilEdited && after[index] !== before[place.line - 1]) ? [] : { ...place, line: index + 1 };
  });
}

/** @param {Source} file */
export const marksIn = (file) => [...kinds].map(([className, marks]) => ({ className, places: placesNow(marks, file) }));
