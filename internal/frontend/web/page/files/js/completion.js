// Names that could finish the word at the caret, each with a line of help.

/** @import { Completion } from "../../messages.js" */
/** @import { State } from "./undo.js" */
import { ask, noneIfRefused } from "./asking.js";
import { byId, make } from "./dom.js";
import { obey, onEdit, selection } from "./editor.js";
import { isKeyword, languageOf } from "./highlight.js";
import { on } from "./link.js";
import { withCode } from "./problems.js";
import { boxAt } from "./sheet.js";
import { shownFile, shownFiles } from "./source.js";
import { beforeCaret, insert } from "./typing.js";

const area = byId("source", HTMLTextAreaElement);
const popup = byId("completion");
const list = byId("completions");

const lettersBeforeOffering = 2;

/** @type {Completion[]} */
let choices = [];
let chosen = 0;
let board = "";
let lastAsked = 0;

/** @param {State} state */
const wordAt = (state) => beforeCaret(state).match(/[\p{L}\p{N}_]*$/u)?.[0] ?? "";

function close() {
  lastAsked++;
  show([]);
}

/** @param {Completion[]} offered */
function show(offered) {
  const kept = chosen > 0 ? choices[chosen]?.name : undefined; // a choice made with the arrows
  const options = offered.map(({ name, signature, help }, i) =>
    Object.assign(make("div", "", make("b", "", name), signature, make("span", "unseen", ` ${help}`)), { id: `completion-${i}`, role: "option" }),
  );
  choices = offered;
  list.replaceChildren(...options);
  popup.hidden = offered.length === 0;
  if (popup.hidden) {
    area.removeAttribute("aria-activedescendant");
    return;
  }
  choose(Math.max(offered.findIndex(({ name }) => name === kept), 0));
  place();
}

/** Below the word, or above it where the window has no room. */
function place() {
  const state = selection();
  const { top, bottom, left } = boxAt(state.start - wordAt(state).length);
  const fitsBelow = bottom + popup.offsetHeight <= (visualViewport?.height ?? innerHeight);
  popup.style.left = `${Math.max(Math.min(left, innerWidth - popup.offsetWidth), 0)}px`;
  popup.style.top = `${fitsBelow ? bottom : top - popup.offsetHeight}px`;
}

/** @param {number} index */
function choose(index) {
  chosen = (index + choices.length) % choices.length;
  [...list.children].forEach((option, i) => (option.ariaSelected = String(i === chosen)));
  list.children[chosen].scrollIntoView({ block: "nearest" });
  area.setAttribute("aria-activedescendant", list.children[chosen].id);
  byId("completion-help").replaceChildren(...(choices[chosen].help ? withCode(choices[chosen].help) : []));
}

/** @param {number} index */
function accept(index) {
  const { name } = choices[index];
  obey((state) => insert(state, name, wordAt(state).length));
  close();
}

async function offer() {
  const asked = ++lastAsked;
  const question = { edits: shownFiles(), file: shownFile()?.name ?? "", caret: selection().start, board };
  const found = await ask({ type: "complete", ...question }).catch(noneIfRefused);
  if (asked === lastAsked) show(found);
}

onEdit((file, typed) => {
  const state = selection();
  const word = wordAt(state);
  const isMember = beforeCaret(state).endsWith(`.${word}`);
  const begins = /^[\p{L}\p{N}_.]+$/u.test(typed) && (isMember || word.length >= lettersBeforeOffering);
  const goesOn = !popup.hidden && (isMember || word !== "");
  if (!(begins || goesOn) || (!isMember && isKeyword(word, languageOf(file.name)))) return close();
  // Until the answer comes, only what still fits can be chosen.
  show(choices.filter(({ name }) => word !== "" && name.toLowerCase().startsWith(word.toLowerCase())));
  void offer();
});

// These keys are heard before the editor hears them.
byId("editor").addEventListener("keydown", (event) => {
  const { key } = event;
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.shiftKey && !event.isComposing;
  const isAsking = key === " " && event.ctrlKey && !area.readOnly;
  const isWhole = choices[chosen]?.name === wordAt(selection());
  if (isAsking) void offer();
  else if (/^(.|Backspace|Shift|CapsLock|Unidentified)$/u.test(key) && !event.ctrlKey && !event.metaKey) return;
  else if (popup.hidden || !isPlain) return close();
  else if (key === "ArrowDown" || key === "ArrowUp") choose(chosen + (key === "ArrowDown" ? 1 : -1));
  else if (key === "Tab" || (key === "Enter" && !isWhole)) accept(chosen);
  else if (key === "Escape") close();
  else return close();
  event.preventDefault();
}, { capture: true });

popup.addEventListener("mousedown", (event) => event.preventDefault()); // the editor keeps the focus
list.addEventListener("click", ({ target }) => {
  const index = [...list.children].findIndex((option) => option.contains(/** @type {Node} */ (target)));
  if (index >= 0) accept(index);
});

for (const type of ["blur", "pointerdown", "wheel"]) area.addEventListener(type, close, { passive: true });

on("opened", (opened) => {
  board = opened.board;
  close();
});
