// What the keys do to code, beyond typing it. Each function gives the new state, or nothing to let the key be.

/** @import { Language } from "./highlight.js" */
/** @import { State } from "./undo.js" */
import { go, openings, tokensOf } from "./highlight.js";

const stop = 4; // columns

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.search(/[^ \t]|$/));

/**
 * @param {string} text
 * @param {number} at
 */
const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;

/** @param {State} state */
export const beforeCaret = ({ text, start }) => text.slice(lineStart(text, start), start);

/**
 * One level deeper, in the way that the file indents.
 * @param {string} indent
 * @param {State} state
 * @param {Language} language
 */
const deeper = (indent, { text }, language) =>
  indent + (language === go || (/^\t/m.test(text) && !/^ /m.test(text)) ? "\t" : " ".repeat(stop - (indent.length % stop)));

/** @param {string} indent */
const shallower = (indent) => (indent.endsWith("\t") ? indent.slice(0, -1) : indent.replace(new RegExp(` {1,${indent.length % stop || stop}}$`), ""));

/**
 * Puts text in place of the selection, and of some characters before it.
 * @param {State} state
 * @param {string} inserted
 * @returns {State}
 */
export function insert({ text, start, end }, inserted, back = 0) {
  const caret = start - back + inserted.length;
  return { text: text.slice(0, start - back) + inserted + text.slice(end), start: caret, end: caret };
}

/**
 * Changes the starts of the lines that the selection touches. The selection stays on its words.
 * @param {State} state
 * @param {(lines: string[]) => string[]} change
 * @returns {State}
 */
function changeLines({ text, start, end }, change) {
  const from = lineStart(text, start);
  const to = `${text}\n`.indexOf("\n", Math.max(start, end - 1));
  const before = text.slice(from, to).split("\n");
  const after = change(before);
  const changed = text.slice(0, from) + after.join("\n") + text.slice(to);
  const first = start === from && start < end ? from : Math.max(from, start + after[0].length - before[0].length);
  return { text: changed, start: first, end: Math.max(first, end + changed.length - text.length) };
}

/**
 * A line's code, with no comment and nothing in its strings.
 * @param {string} line
 * @param {Language} language
 */
function bare(line, language) {
  for (const { kind, start, end } of tokensOf(line, language).reverse()) {
    if (kind === "string" || kind === "comment") line = line.slice(0, start) + (kind === "string" ? '""' : "") + line.slice(end);
  }
  return line.trim();
}

/** @typedef {(state: State, language: Language) => State | undefined} Command */

/** @type {Command} */
export function newLine(state, language) {
  const before = beforeCaret(state);
  const [indent, code] = [indentOf(before), bare(before, language)];
  if (/[:{([]$/.test(code)) return insert(state, `\n${deeper(indent, state, language)}`);
  const endsBlock = language !== go && /^(return|pass|break|continue|raise)\b.*(?<![,\\])$/.test(code);
  return insert(state, `\n${endsBlock && /^(\n|$)/.test(state.text.slice(state.end)) ? shallower(indent) : indent}`);
}

/** @type {Command} */
export function indent(state, language) {
  const before = beforeCaret(state);
  if (state.start === state.end) return insert(state, deeper(before, state, language), before.length);
  const level = deeper("", state, language);
  return changeLines(state, (lines) => lines.map((line) => line && level + line));
}

/** @type {Command} */
export const outdent = (state) => changeLines(state, (lines) => lines.map((line) => line.replace(indentOf(line), shallower)));

/** @type {Command} */
export function backspace(state) {
  const before = beforeCaret(state);
  return state.start === state.end && /^ +$/.test(before) ? insert(state, shallower(before), before.length) : undefined;
}

/** @type {Command} */
export const toggleComment = (state, { comment }) =>
  changeLines(state, (lines) => {
    const written = lines.filter((line) => line.trim());
    if (written.length === 0) return lines.with(0, `${lines[0]}${comment} `);
    if (written.every((line) => line.trim().startsWith(comment))) return lines.map((line) => line.replace(new RegExp(`${comment} ?`), ""));
    const column = Math.min(...written.map((line) => indentOf(line).length));
    return lines.map((line) => (line.trim() ? `${line.slice(0, column)}${comment} ${line.slice(column)}` : line));
  });

/**
 * A line that ends a block steps out of it, if it is still as deep as the block.
 * @type {Command}
 */
export function closeBlock(state, language) {
  const before = beforeCaret(state);
  const closing = language === go ? /^\s+\}$/ : /^\s+(else|finally|elif [^[{'"]*|except\b.*):$/;
  if (!closing.test(before)) return undefined;
  const above = state.text.slice(0, state.start - before.length).trimEnd().split("\n").at(-1) ?? "";
  const aboveCode = bare(above, language);
  const depth = indentOf(above).length + (aboveCode.endsWith("{") ? 1 : 0);
  const isOneLineBlock = language !== go && /^(if|elif|try|except|for|while)\b/.test(aboveCode);
  return indentOf(before).length === depth && !isOneLineBlock ? outdent(state, language) : undefined;
}

/**
 * Whether more must follow the caret: a bracket or a long string is open, or a block has no body yet.
 * @param {State} state
 * @param {Language} language
 */
export function isUnfinished({ text, start }, language) {
  const lines = `${text}\n`.split("\n");
  const opened = openings(lines, language);
  const code = lines.map((line, i) => bare(opened[i] + line, language));
  const count = (/** @type {RegExp} */ brackets) => code.join("").match(brackets)?.length ?? 0;
  const upToCaret = code.slice(0, text.slice(0, start).split("\n").length).join("").trimEnd();
  return opened.at(-1) !== "" || count(/[([{]/g) > count(/[)\]}]/g) || /[:\\]$/.test(upToCaret);
}
