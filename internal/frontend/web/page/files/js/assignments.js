// The Assignments dialog: choosing one to work on, or to write.

/** @import { Project } from "./project.js" */
/** @import { Brief, Task } from "../../task.js" */
import { ask, sayWhyNot } from "./asking.js";
import { showDialog } from "./dialogs.js";
import { byId, make, onClick, setText } from "./dom.js";
import { giveOut } from "./giving.js";
import { lineupOf } from "./lineup.js";
import { askForName } from "./naming.js";
import { clearToasts, note } from "./notify.js";
import { arrange, onOpened, present } from "./programs.js";
import { listed } from "./projects.js";
import { asksToWrite } from "./shared.js";
import { select } from "./source.js";
import { shownTask } from "./taskcard.js";
import { begin, briefOf, draftOf, ownFile, teachersProject } from "./tasks.js";

const dialog = byId("assignments", HTMLDialogElement);
const useOpen = byId("use-open", HTMLInputElement);

const chosenProgram = () => (useOpen.checked ? present() : undefined);

/** @param {Brief} brief */
function offer(brief) {
  const button = make("button", "project", make("b", "", brief.title), brief.summary);
  button.dataset.assignment = brief.task.name;
  button.addEventListener("click", () => {
    dialog.close();
    clearToasts();
    void arrange(begin(brief, chosenProgram()));
  });
  return make("li", "", button);
}

/** Those that this browser has had from teachers, the latest of each name. */
async function received() {
  /** @type {Map<string, Task>} */
  const tasks = new Map();
  for (const { assignment, deleted } of await listed()) {
    if (assignment?.files && !deleted && !tasks.has(assignment.name)) tasks.set(assignment.name, assignment);
  }
  return Promise.all([...tasks.values()].map(briefOf));
}

async function show() {
  const [project, task] = [present(), shownTask()];
  const isPupils = !!task && !draftOf(task.project);
  const briefs = await Promise.all([received(), ask({ type: "lessons" })]).catch(sayWhyNot);
  if (!briefs) return;
  byId("lessons").replaceChildren(...briefs.flat().map(offer));
  useOpen.checked = false;
  byId("use-open-label").hidden = !project || project.kind === "game" || !!draftOf(project);
  setText(byId("open-name"), project?.name ?? "");
  byId("leave-task").hidden = byId("give-task").hidden = !isPupils;
  byId("adapt-task").hidden = !isPupils || !task.brief.file;
  setText(byId("leave-task"), `Take ${task?.brief.title} off this project`);
  setText(byId("adapt-task"), `Edit a copy of ${task?.brief.title}`);
  setText(byId("give-task"), `Give out ${task?.brief.title}`);
  showDialog(dialog);
}

/** The project that is to open at its assignment's file. @type {Project | undefined} */
let awaited;

/**
 * @param {Promise<Project>} made
 * @param {Project | undefined} model without one, the teacher starts by writing it
 */
async function write(made, model) {
  const project = await made;
  awaited = model && project;
  await arrange(lineupOf(project));
}

/** @param {Project | undefined} model */
async function writeNew(model) {
  const objection = (/** @type {string} */ name) => (/^\p{L}[\p{L}\p{M}\p{N}-]{0,39}$/u.test(name) ? "" : "Use one word, since it goes into the names of the pupils' files.");
  const name = await askForName({ title: "Name your assignment", action: "Start", suggested: "Stopwatch", objection });
  const text = name && (await ask({ type: "heading", task: { name } }).catch(sayWhyNot));
  if (name && text) await write(teachersProject(name, [{ name: ownFile, text }], model), model);
}

onClick("write-task", () => {
  dialog.close();
  void writeNew(chosenProgram());
});

onClick("adapt-task", () => {
  const { project, brief } = shownTask() ?? {};
  dialog.close();
  if (brief) void write(teachersProject(brief.task.name, brief.task.files ?? [{ name: ownFile, text: brief.file }], project), project);
});

onClick("give-task", () => {
  const brief = shownTask()?.brief;
  dialog.close();
  if (brief) void giveOut(brief);
});

onClick("leave-task", () => {
  const { project, brief } = shownTask() ?? {};
  dialog.close();
  project?.update({ assignment: undefined });
  note(`${project?.name} is no longer for ${brief?.title}.`);
});

onClick("open-task", () => {
  dialog.close();
  byId("open").click();
});

for (const id of ["show-assignments", "assignments-from-menu", "task-menu"]) onClick(id, show);

let isAskedToWrite = asksToWrite();

onOpened((project) => {
  if (project === awaited) select(ownFile);
  if (isAskedToWrite) void writeNew(undefined);
  [awaited, isAskedToWrite] = [undefined, false];
});
