// The source card: a tab for each file, edits, and running them.

/** @import { Opened, Problem } from "../../messages.js" */
import { showBoard } from "./board.js";
import { byId, make, onClick } from "./dom.js";
import { goToLine, markLines, onEdit, scrollToTop, showText } from "./editor.js";
import { editedTexts, editsKey, editsOf, editsToRun, keepEdit, markAsRun, toggleEdits } from "./edits.js";
import { on, send } from "./link.js";
import { onProblems } from "./problems.js";
import { embedded, keyOf, onOpened, rerun } from "./programs.js";
import { onWrittenElsewhere } from "./storage.js";

const tabs = byId("source-tabs");
const revert = byId("revert");

/** @type {Pick<Opened, "sources" | "revision" | "editable" | "isGo" | "noSource">} */
let program = { sources: [], revision: "", editable: false, isGo: false, noSource: "" };
let key = "";
let selected = 0; // the file; one past the last is a Go game's Python
let editedSinceRun = false;

/** @type {Problem[]} */
let problems = [];

/** A Go game's Python, once it has been asked for. @type {string | null} */
let python = null;

export function run() {
  editedSinceRun = false;
  markAsRun(key);
  return rerun();
}

export const runIfEdited = async () => editedSinceRun && run();

/** @param {Problem} problem */
const fileOf = ({ file }) => (program.sources.length === 1 ? 0 : program.sources.findIndex(({ name }) => name === file));

function showFile() {
  const file = program.sources[selected];
  if (file) {
    const text = editedTexts(key, program.revision).get(file.name) ?? file.text;
    showText(text, { go: program.isGo, readOnly: !program.editable });
  } else {
    if (python === null && program.isGo) send({ type: "python" });
    showText(python ?? "# Translating…", { go: false, readOnly: true });
  }
  [...tabs.children].forEach((tab, i) => (tab.ariaPressed = String(i === selected)));
  markLines(problems.flatMap((problem) => (problem.line && fileOf(problem) === selected ? problem.line : [])));
  showRevert();
}

function showRevert() {
  const edits = editsOf(key);
  const inUse = edits?.revision === program.revision;
  const differs = program.sources.some(({ name, text }) => (edits?.texts[name] ?? text) !== text);
  revert.hidden = !program.editable || !differs;
  revert.textContent = inUse ? "Undo my edits" : "Bring back my edits";
}

/** @param {number} index */
function select(index) {
  if (index !== selected) scrollToTop();
  selected = index;
  showFile();
}

/**
 * @param {string} name
 * @param {number} index
 */
function tab(name, index) {
  const button = make("button", "", name);
  button.addEventListener("click", async () => {
    if (index === program.sources.length) await runIfEdited(); // so that the Python is of the Go as it stands
    select(index);
  });
  return button;
}

onOpened((choice, opened) => {
  const names = [...opened.sources.map(({ name }) => name), ...(opened.isGo ? ["As Python"] : [])];
  if (keyOf(choice) !== key || selected >= names.length) {
    selected = 0;
    scrollToTop();
  }
  [program, key, python] = [opened, keyOf(choice), null];
  tabs.replaceChildren(...names.map(tab));
  byId("editor").hidden = names.length === 0;
  byId("no-source").hidden = names.length > 0;
  byId("no-source").textContent = opened.noSource;
  byId("run").hidden = !opened.editable;
  byId("edited").hidden = embedded || choice.kind === "file" || editsToRun(key)?.revision !== opened.revision;
  editedSinceRun = editsOf(key)?.ran !== undefined;
  showFile();
});

onProblems({
  changed(found) {
    problems = found;
    const first = problems.find((problem) => problem.line && fileOf(problem) >= 0);
    select(first ? fileOf(first) : selected);
  },
  chosen(problem) {
    select(Math.max(fileOf(problem), 0));
    goToLine(problem.line ?? 1);
  },
});

onEdit((text) => {
  editedSinceRun = true;
  keepEdit(key, program.revision, program.sources[selected], text);
  showRevert();
});

// Two tabs on one program show the same text, so neither writes over what the other has typed.
onWrittenElsewhere((written) => {
  if (written !== editsKey(key)) return;
  editedSinceRun = true;
  showFile();
});

/** @param {string} text */
function showPython(text) {
  python = text;
  showFile();
}

on("python", showPython);
on("refused", ({ request, problem }) => request === "python" && showPython(`# ${problem.text}`));

onClick("run", () => {
  void run();
  showBoard();
});
onClick("revert", () => {
  toggleEdits(key, program.revision);
  void run();
});
