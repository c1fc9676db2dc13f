// Changes made in the editor. They are kept for each program, with the revision of
// its source that they were made to. When they are undone, or the source changes
// under them, they are set aside rather than lost.

/** @import { Edits } from "../../messages.js" */
import { isRecord, read, write } from "./storage.js";

const setAsideRevision = "";

/** @param {unknown} value */
const areEdits = (value) =>
  isRecord(value) &&
  typeof value.revision === "string" &&
  isRecord(value.texts) &&
  Object.values(value.texts).every((text) => typeof text === "string");

/** @param {string} program */
export const editsKey = (program) => `edits:${program}`;

/**
 * @param {string} program
 * @returns {Edits & {ran?: Edits["texts"]} | null}
 */
export const editsOf = (program) => read(editsKey(program), areEdits);

/**
 * @param {string} program
 * @param {string} revision
 * @returns {Map<string, string>} the edited files' texts
 */
export function editedTexts(program, revision) {
  const edits = editsOf(program);
  return new Map(Object.entries(edits?.revision === revision ? edits.texts : {}));
}

/**
 * @param {string} program
 * @param {string} revision
 * @param {{name: string, text: string}} original
 * @param {string} text
 */
export function keepEdit(program, revision, original, text) {
  const texts = editedTexts(program, revision).set(original.name, text);
  if (text === original.text) texts.delete(original.name);
  const before = editsToRun(program);
  const ran = before?.revision === revision ? before.texts : {};
  write(editsKey(program), { revision, texts: Object.fromEntries(texts), ran });
}

/**
 * The edits as they were at the last Run. What has been typed since may be a slip of the keys.
 * @param {string} program
 * @returns {Edits | null}
 */
export function editsToRun(program) {
  const edits = editsOf(program);
  const texts = edits?.ran ?? edits?.texts ?? {};
  return edits && Object.keys(texts).length > 0 ? { revision: edits.revision, texts } : null;
}

/** @param {string} program */
export function markAsRun(program) {
  const edits = editsOf(program);
  if (edits) write(editsKey(program), { revision: edits.revision, texts: edits.texts });
}

/**
 * Sets aside edits that were made to another revision, and reports whether there were any.
 * @param {string} program
 * @param {string} revision
 */
export function setAsideOutdated(program, revision) {
  const edits = editsOf(program);
  if (!edits || [revision, setAsideRevision].includes(edits.revision)) return false;
  toggleEdits(program, edits.revision);
  return true;
}

/**
 * Sets the edits aside, or brings them back.
 * @param {string} program
 * @param {string} revision
 */
export function toggleEdits(program, revision) {
  const edits = editsOf(program);
  if (edits) write(editsKey(program), { ...edits, revision: edits.revision === revision ? setAsideRevision : revision });
}
