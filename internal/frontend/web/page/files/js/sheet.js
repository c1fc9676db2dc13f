// What is seen of the editor: a coloured copy of the text, with its line numbers and marks.
// Only the lines in view and near it have rows, so that a long file costs little more than a short one.

/** @import { Source } from "../../messages.js" */
import { byId, make } from "./dom.js";
import { highlight, languageOf, openings } from "./highlight.js";
import { marksIn, onDecorated } from "./marks.js";

const editor = byId("editor");
const gutter = byId("gutter");
const painted = byId("painted");

const rowHeight = Number.parseFloat(getComputedStyle(editor).lineHeight);
const padding = Number.parseFloat(getComputedStyle(painted).paddingTop);
const spareRows = 50; // on each side of the view, at least

/** @type {Source} */
let file = { name: "", text: "" };
let lines = [""];
let opened = [""];
let firstInView = 0;
let rowsInView = 0;

/** The index of the first line that has a row, and what each row was painted from. */
let [first, rows] = [0, /** @type {string[]} */ ([])];

/** @type {Element[]} */
let marked = [];

/** @param {Source} next */
export function paint(next) {
  file = next;
  lines = file.text.split("\n");
  opened = openings(lines, languageOf(file.name));
  paintRows();
}

const firstWanted = () => Math.max(Math.floor(Math.min(firstInView, lines.length) / spareRows) - 1, 0) * spareRows;

/** Repaints only the rows between the first and the last that differ. */
function paintRows() {
  const language = languageOf(file.name);
  const from = firstWanted();
  const wanted = lines.slice(from, from + rowsInView + 3 * spareRows).map((line, i) => `${language.comment}${opened[from + i]}\n${line}`);
  const shorter = Math.min(wanted.length, rows.length);
  let [head, tail] = [0, 0];
  while (head < shorter && wanted[head] === rows[head]) head++;
  while (head + tail < shorter && wanted.at(-1 - tail) === rows.at(-1 - tail)) tail++;

  for (let i = rows.length - tail - 1; i >= head; i--) painted.children[i].remove();
  const fresh = new DocumentFragment();
  for (let i = from + head; i < from + wanted.length - tail; i++) fresh.append(make("div", "", ...highlight(lines[i], opened[i], language)));
  painted.insertBefore(fresh, painted.children[head] ?? null);

  if (from !== first || wanted.length !== rows.length) gutter.replaceChildren(...wanted.map((_, i) => make("div", "", String(from + i + 1))));
  const [above, below] = [from, lines.length - from - wanted.length].map((count) => padding + count * rowHeight);
  painted.style.paddingBlock = gutter.style.paddingBlock = `${above}px ${below}px`;
  [first, rows] = [from, wanted];
  showMarks();
}

function followView() {
  const before = rowsInView;
  [firstInView, rowsInView] = [editor.scrollTop / rowHeight, Math.ceil(editor.clientHeight / rowHeight)];
  if (firstWanted() !== first || rowsInView > before) paintRows();
}

editor.addEventListener("scroll", followView);
new ResizeObserver(followView).observe(editor);

/**
 * @param {number} left
 * @param {number} top
 */
export function scrollTo(left, top) {
  editor.scrollTop = top;
  followView();
  editor.scrollLeft = left;
}

function showMarks() {
  for (const element of marked) element.className = "";
  marked = [];
  for (const { className, places } of marksIn(file)) {
    const near = places.filter(({ line }) => line > first && line <= first + rows.length);
    const elements = near.flatMap(({ line }) => [painted, gutter].map(({ children }) => children[line - 1 - first]));
    for (const element of elements) element.classList.add(className);
    marked.push(...elements);
    const words = near.flatMap(({ line, column, length = 0 }) => (column === undefined ? [] : rangeIn(line, column, column + length)));
    CSS.highlights?.set(className, new Highlight(...words)); // which Firefox has from 2025
    if (className === "wrong") byId("source").ariaInvalid = String(places.length > 0);
  }
}

onDecorated(showMarks);

/**
 * Some columns of a line that has a row, as far as it has them.
 * @param {number} line
 * @param {number} from
 * @param {number} to
 */
function rangeIn(line, from, to) {
  const row = painted.children[line - 1 - first];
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
 * Where on the screen a place in the text is. Far from the view, its column is left out.
 * @param {number} offset
 */
export function boxAt(offset) {
  const before = file.text.slice(0, offset).split("\n");
  const [line, column] = [before.length, before[before.length - 1].length];
  const sheet = painted.getBoundingClientRect();
  const top = sheet.top + padding + (line - 1) * rowHeight;
  const hasRow = line > first && line <= first + rows.length;
  return { top, bottom: top + rowHeight, left: hasRow && column > 0 ? rangeIn(line, column, column).getBoundingClientRect().left : sheet.left };
}

/**
 * Scrolls a place in the text into view: just so if it is near, and to the middle if it is far.
 * @param {number} offset
 */
export function reveal(offset) {
  const view = editor.getBoundingClientRect();
  const top = boxAt(offset).top - view.top;
  const down = Math.min(top - padding, 0) + Math.max(top + rowHeight + padding - editor.clientHeight, 0);
  scrollTo(editor.scrollLeft, editor.scrollTop + (Math.abs(down) > 2 * rowHeight ? top - editor.clientHeight / 2 : down));
  const left = boxAt(offset).left - view.left;
  editor.scrollLeft += Math.min(left - gutter.offsetWidth - rowHeight, 0) + Math.max(left + rowHeight - editor.clientWidth, 0);
}
