// What is seen of the editor: a coloured copy of the text, with its line numbers and marks.

/** @import { Source } from "../../messages.js" */
import { byId, make } from "./dom.js";
import { highlight, languageOf, openings } from "./highlight.js";
import { marksIn, onDecorated } from "./marks.js";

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
  for (const { className, places } of marksIn(file)) {
    const elements = places.flatMap(({ line }) => [painted.children[line - 1], gutter.children[line - 1]]);
    for (const element of elements) element.classList.add(className);
    marked.push(...elements);
    const words = places.flatMap(({ line, column, length = 0 }) => (column === undefined ? [] : rangeIn(line, column, column + length)));
    CSS.highlights?.set(className, new Highlight(...words)); // which Firefox has from 2025
  }
  byId("source").ariaInvalid = String(marked.some((element) => element.matches(".wrong")));
}

onDecorated(showMarks);

/**
 * Some columns of a line, as far as it has them.
 * @param {number} line
 * @param {number} from
 * @param {number} to
 */
function rangeIn(line, from, to) {
  const row = painted.children[line - 1];
  const range = new Range();
  range.selectNodeContents(row);
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(), column = 0; node instanceof Text && column <= to; column += node.length, node = texts.nextNode()) {
    if (node.length === 0) continue;
    if (column <= from) range.setStart(node, Math.min(from - column, node.length));
    range.setEnd(node, Math.min(to - column, node.length));
  }
  return range;
}

/**
 * Where on the screen a place in the text is.
 * @param {number} offset
 */
export function boxAt(offset) {
  const lines = file.text.slice(0, offset).split("\n");
  const [row, column] = [painted.children[lines.length - 1], lines[lines.length - 1].length];
  const { top, bottom, left } = row.getBoundingClientRect();
  const start = left + Number.parseFloat(getComputedStyle(row).paddingLeft);
  return { top, bottom, left: column === 0 ? start : rangeIn(lines.length, column, column).getBoundingClientRect().left };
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
