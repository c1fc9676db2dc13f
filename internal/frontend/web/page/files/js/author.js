// A teacher's tools on the assignment's card: making checks, and testing them.

/** @import { Project } from "./project.js" */
/** @import { Addition, Brief, Fault, Task } from "../../task.js" */
import { ask, sayWhyNot } from "./asking.js";
import { focusBoard, showBoard } from "./board.js";
import { byId, make, onClick, setText } from "./dom.js";
import { goToLine, showLine } from "./editor.js";
import { giveOut } from "./giving.js";
import { work } from "./jobs.js";
import { on } from "./link.js";
import { complain, note, speak } from "./notify.js";
import { preview } from "./preview.js";
import { arrange, onOpened, present } from "./programs.js";
import { select } from "./source.js";
import { onShown, runForJob, showMarks, shownTask } from "./taskcard.js";
import { boardsFor, briefOf, draftOf, ownFile, taskOf } from "./tasks.js";

/** The times at which the teacher has said “Expect this”, while a check is being played. @type {number[] | undefined} */
let moments;
let [now, frame, board] = [0, "", ""];

/** The file that the test on show was of. */
let tested = "";

/**
 * Gives a button an action on the assignment as it is this instant, if that has no mistakes.
 * @param {string} id
 * @param {boolean} needsChecks
 * @param {(project: Project, task: Task, brief: Brief) => Promise<unknown>} action
 */
function tool(id, needsChecks, action) {
  onClick(id, async () => {
    const project = shownTask()?.project;
    const task = project && taskOf(project);
    if (!project || !task) return;
    try {
      const brief = await briefOf(task);
      const isEmpty = brief.title !== "" && brief.checks.length === 0 && brief.mistakes.length === 1;
      if (isEmpty && needsChecks) complain("Add a check first.");
      else if (brief.mistakes.length > 0 && !isEmpty) turnToMistake(brief);
      else await action(project, task, brief);
    } catch (error) {
      sayWhyNot(error);
    }
  });
}

/** @param {Brief} brief */
function turnToMistake({ mistakes: [{ line, message }] }) {
  select(ownFile);
  goToLine(line);
  complain(`Mend line ${line} first: ${message}`);
}

/**
 * Adds to the file as it is by now, as a version of its own.
 * @param {Project} project
 * @param {Addition | null} addition
 */
function add(project, addition) {
  const before = draftOf(project);
  if (!addition || !before) return;
  const start = `${before.text.trimEnd()}\n`;
  project.add("checks", project.files.map((file) => (file === before ? { ...before, text: start + addition.text } : file)), ["shown"]);
  note(addition.says.length === 1 ? `Added the check “${addition.says[0]}”.` : `Added ${addition.says.length} checks. Reword them as you like.`);
  if (project !== present()) return;
  select(ownFile);
  showLine(start.split("\n").length + 4);
}

tool("draft-checks", false, async (project, task) => add(project, await work("Playing your model", { type: "draft", ...runForJob(project), task })));
tool("blank-check", false, async (project, task) => add(project, await ask({ type: "blankCheck", task })));

/** @param {number[] | undefined} next */
function setMoments(next) {
  moments = next;
  byId("task").classList.toggle("recording", !!next);
  byId("keep-played", HTMLButtonElement).disabled = !next?.length;
  if (!next?.length) byId("expected").replaceChildren();
}

tool("play-check", false, async (project, _, brief) => {
  project.markAsRun();
  setMoments([]);
  showBoard();
  await arrange(boardsFor(project, brief));
  focusBoard();
});

onClick("expect-this", () => {
  setMoments([...(moments ?? []).filter((ms) => ms < now), now]);
  byId("expected").append(preview(frame));
  speak("Expected.");
  focusBoard();
});

tool("keep-played", false, async (project, task) => {
  const played = { script: await ask({ type: "played" }), moments: moments ?? [], board };
  setMoments(undefined);
  add(project, await work("Making the check", { type: "expect", ...project.named(project.filesOf("ran")), task, ...played }));
});

onClick("drop-played", () => setMoments(undefined));
on("clock", ({ ms }) => (now = ms));
on("view", (view) => (frame = view.frame));

let playId = 0;

// A new play starts the check again. Turning to another board does not.
onOpened((_, opened) => {
  if (opened.id !== playId && moments) setMoments([]);
  [playId, board] = [opened.id, opened.board];
});

/** @param {Fault} fault */
function describe({ line, was, now: faulty }) {
  const button = make("button", "", make("b", "", `Line ${line}`), make("del", "", was), make("ins", "", faulty));
  button.addEventListener("click", () => {
    select("main.py");
    goToLine(line);
  });
  return make("li", "", button);
}

tool("test-checks", true, async (project, task, brief) => {
  const named = runForJob(project);
  const { files } = project;
  const test = await work("Trying faulty copies", { type: "testChecks", ...named, task });
  if (!test) return;
  tested = brief.file;
  setText(byId("test-summary"), test.summary);
  byId("faults").replaceChildren(...test.missed.map(describe));
  showMarks({ project, brief }, files, test.model);
  if (!byId("task-checks").querySelector(".fail, .unknown")) byId("test").scrollIntoView({ block: "nearest" });
  speak(test.summary, "marks");
});

tool("give-out", true, (_project, _task, brief) => giveOut(brief));

let lastProject = "";

onShown((shown) => {
  if (shown?.project.id !== lastProject) setMoments(undefined);
  lastProject = shown?.project.id ?? "";
  byId("test").hidden = !shown || !draftOf(shown.project) || shown.brief.file !== tested;
  const project = present();
  byId("share-model").hidden = !project || !draftOf(project);
});
