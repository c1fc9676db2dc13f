// The editor: a clear textarea over the sheet. Each file has its own undo, caret and place.

/** @import { Source } from "../../messages.js" */
/** @import { Command } from "./typing.js" */
/** @import { State } from "./undo.js" */
import { byId } from "./dom.js";
import { languageOf } from "./highlight.js";
import { complain } from "./notify.js";
import { paint, reveal, scrollTo } from "./sheet.js";
import { backspace, closeBlock, indent, newLine, outdent, toggleComment } from "./typing.js";
import { Undo } from "./undo.js";

// A board holds about 30 KB of source. Far past that, the text would freeze the page.
const mostLines = 5000;
const mostCharacters = 200_000;

const editor = byId("editor");
const area = byId("source", HTMLTextAreaElement);

/** @typedef {{name: string, state: State, undo: Undo, top: number, left: number}} Buffer */

/** @param {Source} file @returns {Buffer} */
const newBuffer = ({ name, text }) => ({ name, state: { text, start: 0, end: 0 }, undo: new Undo(), top: 0, left: 0 });

/** @type {Map<string, Buffer>} */
const buffers = new Map();
let buffer = newBuffer({ name: "", text: "" });
let passing = false; // Tab has only just brought the focus, so Tab moves on

/** @typedef {(file: Source, typed: string) => void} Listener typed is what was keyed or pasted, if anything was */

/** @type {Listener[]} */
const listeners = [];

/** @param {Listener} listener */
export const onEdit = (listener) => listeners.push(listener);

/** @returns {State} */
export const selection = () => ({ text: area.value, start: area.selectionStart, end: area.selectionEnd });

/** @param {string} text */
export const shownPart = (text) => text.slice(0, mostCharacters).split("\n", mostLines).join("\n");

/** @param {string} text */
export const isTooLong = (text) => shownPart(text) !== text;

/** @param {State} state */
function display(state) {
  buffer.state = state;
  if (area.value !== state.text) area.value = state.text;
  if (area.selectionStart !== state.start || area.selectionEnd !== state.end) area.setSelectionRange(state.start, state.end);
  paint({ name: buffer.name, text: state.text });
}

/**
 * Shows a file as it was left. If its text has changed meanwhile, that is a step that can be undone.
 * @param {string} owner tells files of the same name apart
 * @param {Source} file
 * @param {boolean} readOnly
 */
export function showFile(owner, file, readOnly) {
  const [key, text] = [`${owner}/${file.name}`, shownPart(file.text).replace(/\r\n?/g, "\n")]; // as a textarea holds it
  const next = buffers.get(key) ?? newBuffer({ name: file.name, text });
  area.readOnly = readOnly || isTooLong(file.text);
  area.ariaLabel = `Source code of ${file.name}`;
  if (next === buffer && text === buffer.state.text) return;
  Object.assign(buffer, { state: selection(), top: editor.scrollTop, left: editor.scrollLeft });
  buffers.set(key, (buffer = next));
  const state = { ...next.state, text };
  if (text !== next.state.text) next.undo.record(next.state, state, "");
  display(state);
  scrollTo(next.left, next.top);
}

/** @param {State} state */
function accept(state, typed = "") {
  display(state);
  for (const listener of listeners) listener({ name: buffer.name, text: state.text }, typed);
}

/**
 * @param {State} before
 * @param {State} after
 * @param {string} stroke
 * @param {string} typed
 */
function edit(before, after, stroke, typed) {
  if (after.text === before.text) return;
  if (isTooLong(after.text)) {
    complain(`That would make the file too long: the limit is ${mostLines} lines and ${mostCharacters / 1000} KB.`);
    display(before);
    return;
  }
  buffer.undo.record(before, after, stroke);
  accept(after, typed);
}

/**
 * @param {Command} command
 * @returns {boolean} whether it had something to do
 */
export function obey(command) {
  const after = command(selection(), languageOf(buffer.name));
  if (!after) return false;
  edit(selection(), after, "", command === newLine ? "\n" : "");
  showCaret();
  return true;
}

/** @param {boolean} forwards */
function undo(forwards) {
  const state = buffer.undo.step(selection(), forwards);
  if (!state) return;
  accept(state);
  showCaret();
}

export const showCaret = () => reveal(area.selectionEnd);

/** @param {number} line */
const endOfLine = (line) => area.value.split("\n", line).join("\n").length;

/** @param {number} line */
const startOfLine = (line) => (line > 1 ? endOfLine(line - 1) + 1 : 0);

/** @param {number} line */
export const showLine = (line) => reveal(startOfLine(line));

/**
 * @param {number} line
 * @param {number[]} [columns] to select from and to; without them the caret goes to the line's end
 */
export function goToLine(line, columns = [Infinity, Infinity]) {
  const [start, end] = columns.map((column) => Math.min(startOfLine(line) + column, endOfLine(line)));
  passing = false;
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, end);
  editor.scrollIntoView({ block: "nearest" });
  showCaret();
}

export const goToEnd = () => goToLine(mostLines);

// Someone who is tabbing through the page passes straight on. Any other key, or a click, means to stay.
addEventListener("pointerdown", () => (passing = false), { capture: true });
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Shift") passing = key === "Tab" && (passing || target !== area);
}, { capture: true });

area.addEventListener("keydown", (event) => {
  if (event.isComposing || event.defaultPrevented) return;
  const control = (event.ctrlKey || event.metaKey) && !event.altKey;
  const key = /^\P{ASCII}$/u.test(event.key) ? event.code.replace("Key", "").toLowerCase() : event.key.toLowerCase();
  if (key === "escape") byId("editor-exit").focus({ preventScroll: true });
  else if (area.readOnly) return;
  else if (key === "tab" && !control && !event.altKey && !passing) obey(event.shiftKey ? outdent : indent);
  else if (control && (key === "z" || key === "y")) undo(key === "y" || event.shiftKey);
  else if (control && key === "/") obey(toggleComment);
  else return;
  event.preventDefault();
});

// These come from a keyboard on the screen and from the browser's menu, too.
area.addEventListener("beforeinput", (event) => {
  const command = { insertLineBreak: newLine, deleteContentBackward: backspace }[event.inputType];
  if (area.readOnly || event.isComposing) return;
  buffer.state = selection();
  if (event.inputType.startsWith("history")) undo(event.inputType === "historyRedo");
  else if (!command || !obey(command)) return;
  event.preventDefault();
});

area.addEventListener("input", (event) => {
  const { inputType = "", data } = /** @type {InputEvent} */ (event);
  const isStroke = /^(deleteContent|insertComposition)/.test(inputType) || (inputType === "insertText" && data?.length === 1);
  edit(buffer.state, selection(), isStroke ? inputType : "", data ?? "");
  if (data === ":" || data === "}") obey(closeBlock);
});

// The browser scrolls the textarea to its caret before the copy under it has grown.
area.addEventListener("scroll", () => {
  editor.scrollBy(area.scrollLeft, area.scrollTop);
  area.scrollTo(0, 0);
});
