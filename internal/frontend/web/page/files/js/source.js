// The source card: a tab for each file, edits, and running them.

/** @import { Opened, Problem } from "../../messages.js" */
import { showBoard } from "./board.js";
import { byId, make, onClick } from "./dom.js";
import { goToLine, onEdit, showFile as showInEditor, showLine } from "./editor.js";
import { editedTexts, editsKey, editsOf, editsToRun, keepEdit, markAsRun, toggleEdits } from "./edits.js";
import { on, send } from "./link.js";
import { decorate, linesNow } from "./marks.js";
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

/** The files as the board has them. */
let running = program.sources;

/** A Go game's Python, once it has been asked for. @type {string | null} */
let python = null;

export function run() {
  editedSinceRun = false;
  markAsRun(key);
  return rerun();
}

export const isEditedSinceRun = () => editedSinceRun;
export const runIfEdited = async () => editedSinceRun && run();

/** @param {Problem} problem */
const fileOf = ({ file }) => (program.sources.length === 1 ? 0 : program.sources.findIndex(({ name }) => name === file));

/** @param {Problem[]} problems */
function marksOf(problems) {
  const places = problems.flatMap((problem) => (problem.line && fileOf(problem) >= 0 ? { file: running[fileOf(problem)].name, line: problem.line } : []));
  return { places, countedIn: running };
}

function shownFile() {
  const file = program.sources[selected];
  return file && { name: file.name, text: editedTexts(key, program.revision).get(file.name) ?? file.text };
}

function showFile() {
  const file = shownFile();
  if (!file && python === null && program.isGo) send({ type: "python" });
  showInEditor(key, file ?? { name: "the translation", text: python ?? "# Translating…" }, !file || !program.editable);
  [...tabs.children].forEach((tab, i) => (tab.ariaPressed = String(i === selected)));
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
  if (keyOf(choice) !== key || selected >= names.length) selected = 0;
  [program, key, python] = [opened, keyOf(choice), null];
  const ran = editsToRun(key);
  running = opened.sources.map(({ name, text }) => ({ name, text: (ran?.revision === opened.revision ? ran.texts[name] : text) ?? text }));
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
  changed(problems) {
    decorate("wrong", { ...marksOf(problems), untilEdited: true });
    const first = problems.find((problem) => problem.line && fileOf(problem) >= 0);
    if (!first || (editedSinceRun && document.activeElement === byId("source"))) return; // someone is typing
    select(fileOf(first));
    for (const line of linesNow(marksOf([first]), shownFile())) showLine(line);
  },
  chosen(problem) {
    select(Math.max(fileOf(problem), 0));
    goToLine(linesNow(marksOf([problem]), shownFile())[0] ?? problem.line ?? 1);
  },
});

onEdit(({ text }) => {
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
