// Colours for Python and Go, a line at a time.

import { make } from "./dom.js";

/**
 * @typedef {object} Language
 * @property {string} comment what starts one
 * @property {Record<string, string>} spanning what opens a string or a comment of several lines, and what closes it
 * @property {RegExp} tokens
 */

const longestLine = 500;

/** @param {string} text */
const literally = (text) => text.replaceAll("*", "\\*");

/**
 * @param {string} comment
 * @param {Record<string, string>} spanning
 * @param {string} keywords
 * @returns {Language}
 */
function language(comment, spanning, keywords) {
  const long = Object.entries(spanning).map(([open, close]) => `${literally(open)}.*?(?:${literally(close)}|$)`);
  const string = String.raw`${long.join("|")}|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?`;
  const keyword = String.raw`\b(?:${keywords.replaceAll(" ", "|")})\b`;
  const tokens = String.raw`(?<comment>${comment}.*)|(?<string>${string})|(?<keyword>${keyword})|(?<number>\b\d[\w.]*)|(?<call>\b\w+(?=\())`;
  return { comment, spanning, tokens: new RegExp(tokens, "gs") };
}

export const python = language(
  "#",
  { '"""': '"""', "'''": "'''" },
  "False None True and as assert break class continue def del elif else except finally for from global if import in is " +
    "lambda nonlocal not or pass raise return try while with yield",
);

export const go = language(
  "//",
  { "`": "`", "/*": "*/" },
  "break case const continue default else false for func if import nil package range return struct switch true type var",
);

/** @param {string} name of a file */
export const languageOf = (name) => (/\.go$/i.test(name) ? go : python);

/**
 * @param {string} line
 * @param {Language} language
 */
export function tokensOf(line, { tokens }) {
  return [...(line.length > longestLine ? [] : line.matchAll(tokens))].map(({ 0: text, index, groups = {} }) => {
    const kind = text.startsWith("/*") ? "comment" : (Object.keys(groups).find((name) => groups[name]) ?? "");
    return { kind, text, start: index, end: index + text.length };
  });
}

/**
 * @param {string} word
 * @param {Language} language
 */
export const isKeyword = (word, language) => tokensOf(word, language).some(({ kind, text }) => kind === "keyword" && text === word);

/**
 * For each line, what opened the string or comment that it starts in, or "".
 * @param {string[]} lines
 * @param {Language} language
 */
export function openings(lines, language) {
  const pairs = Object.entries(language.spanning);
  let open = "";
  return lines.map((line) => {
    const before = open;
    if (pairs.some((pair) => line.includes(pair[0]) || line.includes(pair[1]))) {
      const last = tokensOf(open + line, language).at(-1)?.text ?? "";
      open = pairs.find(([start, end]) => last.startsWith(start) && !last.slice(start.length).endsWith(end))?.[0] ?? "";
    }
    return before;
  });
}

/**
 * @param {string} line
 * @param {string} opening as openings gives it
 * @param {Language} language
 * @returns {(string | Node)[]}
 */
export function highlight(line, opening, language) {
  const whole = opening + line;
  const pieces = [];
  let done = opening.length;
  for (const { kind, start, end } of tokensOf(whole, language)) {
    pieces.push(whole.slice(done, start), make("span", kind, whole.slice(Math.max(start, done), end)));
    done = end;
  }
  return [...pieces, whole.slice(done)];
}
