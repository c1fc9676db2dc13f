// A plain text editor, with line numbers, colours and marks for errors.

import { byId, make } from "./dom.js";
import { highlight } from "./highlight.js";

// A board holds about 30 KB of source. Far past that, the text would freeze the page.
const mostLines = 5000;
const mostCharacters = 200_000;

const editor = byId("editor");
const gutter = byId("gutter");
const painted = byId("painted");
const area = byId("source", HTMLTextAreaElement);

/** @type {string[]} */
let paintedLines = [];
let isGo = false;
let passing = false; // the focus has only just come, so Tab moves on

/** Repaints only the lines between the first and the last that differ. */
function paint() {
  const lines = area.value.split("\n", mostLines);
  const shorter = Math.min(lines.length, paintedLines.length);
  let [head, tail] = [0, 0];
  while (head < shorter && lines[head] === paintedLines[head]) head++;
  while (head + tail < shorter && lines.at(-1 - tail) === paintedLines.at(-1 - tail)) tail++;

  const rows = [...painted.children];
  for (const row of rows.slice(head, rows.length - tail)) row.remove();
  const fresh = new DocumentFragment();
  for (const line of lines.slice(head, lines.length - tail)) fresh.append(make("div", "", ...highlight(line, isGo)));
  painted.insertBefore(fresh, rows[rows.length - tail] ?? null);
  paintedLines = lines;

  for (let n = gutter.childElementCount; n < lines.length; n++) gutter.append(make("div", "", String(n + 1)));
  for (const number of [...gutter.children].slice(lines.length)) number.remove();
  markGutter();
}

/** A mark moves with its line, and goes when that line is changed. */
function markGutter() {
  for (const number of gutter.querySelectorAll(".wrong")) number.classList.remove("wrong");
  for (const row of painted.querySelectorAll(".wrong")) gutter.children[[...painted.children].indexOf(row)].classList.add("wrong");
}

/**
 * The same text keeps its place and its undo history. Of one that is too long, the start is shown.
 * @param {string} whole
 * @param {{go: boolean, readOnly: boolean}} options
 */
export function showText(whole, { go, readOnly }) {
  const start = whole.slice(0, mostCharacters).split("\n", mostLines - 1).join("\n");
  const text = start === whole ? whole : `${start}\n… The rest is too long to show.`;
  area.readOnly = readOnly || start !== whole;
  if (text === area.value && go === isGo && paintedLines.length > 0) return;
  [area.value, isGo, paintedLines] = [text, go, []];
  area.setSelectionRange(0, 0);
  painted.replaceChildren();
  paint();
}

export const scrollToTop = () => editor.scrollTo(0, 0);

/**
 * Marks lines as wrong, and brings the first into view.
 * @param {number[]} lines counted from 1
 */
export function markLines(lines) {
  for (const row of painted.querySelectorAll(".wrong")) row.classList.remove("wrong");
  for (const line of lines) painted.children[line - 1]?.classList.add("wrong");
  markGutter();
  area.ariaInvalid = String(lines.length > 0);
  const row = painted.querySelector(".wrong");
  if (!(row instanceof HTMLElement)) return;
  const inView = row.offsetTop >= editor.scrollTop && row.offsetTop + row.offsetHeight <= editor.scrollTop + editor.clientHeight;
  if (!inView) editor.scrollTo(0, row.offsetTop - editor.clientHeight / 2);
}

/** @param {number} line */
export function goToLine(line) {
  const end = paintedLines.slice(0, line).join("\n").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(end, end);
}

/** @param {(text: string) => void} listener */
export function onEdit(listener) {
  area.addEventListener("input", () => listener(area.value));
}

/**
 * execCommand is the only way to change a textarea that Undo knows of.
 * @param {string} text
 */
const insert = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

const indentation = () => (isGo ? "\t" : "    ");
const lineStart = () => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;

function newLine() {
  const before = area.value.slice(lineStart(), area.selectionStart);
  insert(`\n${before.match(/^\s*/)?.[0]}${/[:{]\s*$/.test(before) ? indentation() : ""}`);
}

/** @param {boolean} outwards */
function indent(outwards) {
  const [start, end] = [lineStart(), area.selectionEnd];
  if (!outwards && area.selectionStart === end) {
    insert(indentation());
    return;
  }
  const lines = area.value.slice(start, end);
  const shifted = outwards ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, indentation());
  if (shifted === lines) return;
  const hadSelection = area.selectionStart !== end;
  area.setSelectionRange(start, end);
  insert(shifted);
  if (hadSelection) area.setSelectionRange(start, start + shifted.length);
}

area.addEventListener("keydown", (event) => {
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing && !area.readOnly;
  if (event.key !== "Shift" && event.key !== "Tab") passing = false;
  if (event.key === "Tab" && plain && !passing) indent(event.shiftKey);
  else if (event.key === "Enter" && plain) newLine();
  else if (event.key === "Escape" && !event.isComposing) byId("editor-exit").focus({ preventScroll: true });
  else return;
  event.preventDefault();
});

// Someone who is tabbing through the page passes straight on. Typing or a click means to stay.
area.addEventListener("focus", () => (passing = true));
area.addEventListener("click", () => (passing = false));

area.addEventListener("input", paint);

// The browser scrolls the textarea to its caret before the copy under it has grown.
area.addEventListener("scroll", () => {
  editor.scrollBy(area.scrollLeft, area.scrollTop);
  area.scrollTo(0, 0);
});
