// The source card: a tab for each file of the present project, edits, and running them.

/** @import { Project } from "./project.js" */
/** @import { Place, Source } from "../../messages.js" */
import { ask, Refusal } from "./asking.js";
import { showBoard } from "./board.js";
import { byId, make, onClick, setText, whenChanged } from "./dom.js";
import { goToLine, isTooLong, onEdit, showFile, showLine } from "./editor.js";
import { go, languageOf } from "./highlight.js";
import { decorate, placesNow } from "./marks.js";
import { onProblems } from "./problems.js";
import { onOpened, present, rerun, runningFiles } from "./programs.js";
import { areSame, onChanged } from "./project.js";
import { codeIn } from "./tasks.js";

const tabs = byId("source-tabs");
const revert = byId("revert");

const translationTab = "As Python";

/** The tab that each project was left at. @type {WeakMap<Project, string>} */
const selected = new WeakMap();

/** A Go game's Python, and what it was asked for. @type {{of: Source[], text: string}} */
let translation = { of: [], text: "" };

/** The present project's files, as the editor has them. */
export const shownFiles = () => present()?.files ?? [];

export const isEditedSinceRun = () => !areSame(codeIn(shownFiles()), codeIn(runningFiles()));

/** The file in the editor, unless that is a translation. */
export function shownFile() {
  const project = present();
  const name = project && selected.get(project);
  return name === translationTab ? undefined : (shownFiles().find((file) => file.name === name) ?? shownFiles().at(0));
}

export function run() {
  present()?.markAsRun();
  return rerun();
}

/** @param {string} name */
export function select(name) {
  const project = present();
  if (project) selected.set(project, name);
  show();
  const tab = tabs.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  const view = tabs.getBoundingClientRect();
  if (tab) tabs.scrollLeft += Math.min(Math.max(tab.right - view.right, 0), tab.left - view.left);
}

const showTabs = whenChanged((/** @type {string[]} */ names) => {
  tabs.replaceChildren(...names.map((name) => make("button", "", name)));
  names.forEach((name, i) => tabs.children[i].addEventListener("click", () => select(name)));
});

/** @param {Project} project */
async function translate(project) {
  const asked = (translation = { of: project.files, text: "# Translating…" });
  try {
    asked.text = await ask({ type: "python", ...project.named(project.files) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    asked.text = `# ${error.message}`;
  }
  show();
}

/**
 * @param {Project} project
 * @param {Source | undefined} file
 */
function whyReadOnly(project, file) {
  if (!file) return "This is made from the Go, so it cannot be edited here.";
  return project.about.readOnly || (isTooLong(file.text) ? "This file is too long to edit, and only its start is shown." : "");
}

function show() {
  const project = present();
  if (!project) return;
  const { files, about } = project;
  const isGo = files.length > 0 && languageOf(files[0].name) === go;
  const file = shownFile();
  showTabs([...files.map(({ name }) => name), ...(isGo ? [translationTab] : [])]);
  for (const tab of tabs.children) tab.ariaPressed = String(tab.textContent === (file?.name ?? translationTab));
  byId("editor").hidden = files.length === 0;
  byId("no-source").hidden = files.length > 0;
  setText(byId("no-source"), about.readOnly ?? "");

  if (!file && isGo && translation.of !== files) void translate(project);
  const readOnly = files.length > 0 ? whyReadOnly(project, file) : "";
  showFile(project.id, file ?? { name: "the translation", text: translation.text }, readOnly !== "");
  setText(byId("editor-status"), readOnly || (isEditedSinceRun() ? "Your changes have not run yet." : ""));
  byId("run").hidden = Boolean(about.readOnly);

  revert.hidden = !project.isEdited && project.filesOf("setAside").length === 0;
  setText(revert, project.isEdited ? "Undo my edits" : "Bring back my edits");
}

onOpened((project) => {
  byId("edited").hidden = !project.hasOriginal || !project.named(runningFiles()).edits;
  show();
});

onChanged((project) => project === present() && show());
onEdit((file) => present()?.type(file));

/** @param {Partial<Place>[]} problems of the files that the board has */
function marksOf(problems) {
  const files = runningFiles();
  const places = problems.flatMap(({ file, line }) => {
    const name = files.length === 1 ? files[0].name : file;
    return line && files.some((known) => known.name === name) ? { file: name ?? "", line } : [];
  });
  return { places, countedIn: files };
}

/**
 * Shows the file that a problem is in, and gives the line that it has moved to.
 * @param {Partial<Place>} problem
 */
function turnTo(problem) {
  const marks = marksOf([problem]);
  const file = shownFiles().find(({ name }) => name === marks.places.at(0)?.file);
  if (file) select(file.name);
  return file && placesNow(marks, file).at(0)?.line;
}

/**
 * Scrolls to a line of what the board runs. Unless they have asked for it,
 * someone who is typing is left in their file, and once they have begun, in their place.
 * @param {Partial<Place>} place
 */
export function showPlace(place, isAskedFor = false) {
  const isTyping = !isAskedFor && document.activeElement === byId("source");
  if (isTyping && (isEditedSinceRun() || marksOf([place]).places.at(0)?.file !== shownFile()?.name)) return;
  const line = turnTo(place);
  if (line) showLine(line);
}

onProblems({
  changed(problems) {
    decorate("wrong", { ...marksOf(problems), untilEdited: true });
    const first = problems.find((problem) => marksOf([problem]).places.length > 0);
    if (first) showPlace(first);
  },
  chosen: (problem) => goToLine(turnTo(problem) ?? problem.line ?? 1),
});

onClick("run", () => {
  void run();
  showBoard();
});

onClick("revert", () => {
  const project = present();
  if (project?.isEdited) project.undoEdits();
  else project?.restore(project.filesOf("setAside"));
  void rerun();
});
