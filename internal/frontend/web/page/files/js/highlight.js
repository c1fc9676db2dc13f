// Colours for Python and Go, a line at a time.

import { make } from "./dom.js";

/**
 * @param {string} comment
 * @param {string} keywords
 */
function grammar(comment, keywords) {
  const string = String.raw`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?`;
  const keyword = String.raw`\b(?:${keywords.replaceAll(" ", "|")})\b`;
  return new RegExp(
    String.raw`(?<comment>${comment}.*)|(?<string>${string})|(?<keyword>${keyword})|(?<number>\b\d[\w.]*)|(?<call>\b\w+(?=\())`,
    "g",
  );
}

const python = grammar(
  "#",
  "False None True and as assert break class continue def del elif else except finally for from global if import in is " +
    "lambda nonlocal not or pass raise return try while with yield",
);
const go = grammar("//", "break case const continue default else false for func if import nil package range return struct switch true type var");

/**
 * @param {string} line
 * @param {boolean} isGo
 * @returns {(string | Node)[]}
 */
export function highlight(line, isGo) {
  const longest = 500;
  if (line.length > longest) return [line];
  const pieces = [];
  let done = 0;
  for (const { 0: text, index, groups = {} } of line.matchAll(isGo ? go : python)) {
    pieces.push(line.slice(done, index), make("span", Object.keys(groups).find((kind) => groups[kind]) ?? "", text));
    done = index + text.length;
  }
  return [...pieces, line.slice(done)];
}
