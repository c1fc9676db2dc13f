// What is seen of the editor: a coloured copy of the text, with its line numbers and marks.

/** @import { Source } from "../../messages.js" */
import { byId, make } from "./dom.js";
import { highlight, languageOf, openings } from "./highlight.js";
import { classesIn, onDecorated } from "./marks.js";

const editor = byId("editor");
const gutter = byId("gutter");
const painted = byId("painted");

/** @type {Source} */
let file = { name: "", text: "" };

/** What each row was painted from. @type {string[]} */
let rows = [];

/** @type {Element[]} */
let marked = [];

/**
 * Repaints only the lines between the first and the last that differ.
 * @param {Source} next
 */
export function paint(next) {
  const language = languageOf(next.name);
  const lines = next.text.split("\n");
  const opened = openings(lines, language);
  const wanted = lines.map((line, i) => (opened[i] ? `${opened[i]}\n${line}` : line));
  const shorter = language === languageOf(file.name) ? Math.min(wanted.length, rows.length) : 0;
  let [head, tail] = [0, 0];
  while (head < shorter && wanted[head] === rows[head]) head++;
  while (head + tail < shorter && wanted.at(-1 - tail) === rows.at(-1 - tail)) tail++;

  for (let i = rows.length - tail - 1; i >= head; i--) painted.children[i].remove();
  const fresh = new DocumentFragment();
  for (let i = head; i < lines.length - tail; i++) fresh.append(make("div", "", ...highlight(lines[i], opened[i], language)));
  painted.insertBefore(fresh, painted.children[head] ?? null);

  for (let n = rows.length; n < lines.length; n++) gutter.append(make("div", "", String(n + 1)));
  for (let n = rows.length; n > lines.length; n--) gutter.lastChild?.remove();
  [file, rows] = [next, wanted];
  showMarks();
}

function showMarks() {
  for (const element of marked) element.className = "";
  marked = [];
  for (const [line, classes] of classesIn(file)) {
    const both = [painted.children[line - 1], gutter.children[line - 1]];
    for (const element of both) element.className = classes;
    marked.push(...both);
  }
  byId("source").ariaInvalid = String(marked.some((element) => element.matches(".wrong")));
}

onDecorated(showMarks);

/**
 * Where on the screen a place in the text is.
 * @param {number} offset
 */
export function boxAt(offset) {
  const lines = file.text.slice(0, offset).split("\n");
  const row = painted.children[lines.length - 1];
  const { top, bottom, left } = row.getBoundingClientRect();
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let column = lines[lines.length - 1].length;
  for (let node = texts.nextNode(); node instanceof Text; node = texts.nextNode()) {
    if (node.length > 0 && column <= node.length) {
      const range = new Range();
      range.setStart(node, column);
      return { top, bottom, left: range.getBoundingClientRect().left };
    }
    column -= node.length;
  }
  return { top, bottom, left: left + Number.parseFloat(getComputedStyle(row).paddingLeft) };
}

/**
 * Scrolls a place in the text into view: just so if it is near, and to the middle if it is far.
 * @param {number} offset
 */
export function reveal(offset) {
  const margin = 12;
  const { top, bottom, left } = boxAt(offset);
  const view = editor.getBoundingClientRect();
  const down = Math.min(top - view.top - margin, 0) + Math.max(bottom + margin - view.top - editor.clientHeight, 0);
  const across = Math.min(left - view.left - gutter.offsetWidth - margin, 0) + Math.max(left + margin - view.left - editor.clientWidth, 0);
  editor.scrollBy(across, Math.abs(down) > 2 * (bottom - top) ? top - view.top - editor.clientHeight / 2 : down);
}
