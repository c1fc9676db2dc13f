// The assignment's card, between the board and the code: its brief, its checks, and what came of them.

/** @import { Project } from "./project.js" */
/** @import { Source } from "../../messages.js" */
/** @import { Brief, Criterion, Marks, Result } from "../../task.js" */
import { Refusal, sayWhyNot } from "./asking.js";
import { showBoard } from "./board.js";
import { byId, make, onClick, setText } from "./dom.js";
import { cancel, work } from "./jobs.js";
import { projectsOf } from "./lineup.js";
import { on } from "./link.js";
import { speak } from "./notify.js";
import { withCode } from "./problems.js";
import { arrange, embedded, lineup, onOpened, present, rerun } from "./programs.js";
import { areSame, onChanged } from "./project.js";
import { showPlace } from "./source.js";
import { boardsFor, briefOf, codeIn, draftOf, taskOf } from "./tasks.js";

const card = byId("task");

/** @typedef {{project: Project, brief: Brief}} Shown */

/** @type {Shown | undefined} */
let shown;

/** What the brief that is shown or awaited was asked for with. */
let asked = "";

/** The latest marks of each project, and what was marked. @type {WeakMap<Project, {marks: Marks, files: Source[], file: string}>} */
const marked = new WeakMap();

/** @type {((shown: Shown | undefined) => void)[]} */
const listeners = [];

/** @param {(shown: Shown | undefined) => void} listener */
export const onShown = (listener) => listeners.push(listener);

export const shownTask = () => shown;

/** The card stays while another board is chosen. */
function owner() {
  const playing = lineup();
  return playing && !embedded ? projectsOf(playing).find(taskOf) : undefined;
}

async function follow() {
  const project = owner();
  const task = project && taskOf(project);
  const key = JSON.stringify([project?.id, task]);
  if (key === asked) return show();
  asked = key;
  if (project !== shown?.project) cancel();
  try {
    const brief = task && (await briefOf(task));
    if (key !== asked) return;
    // A file that is being typed is often not TOML for a moment.
    const last = shown && shown.project === project && brief?.title === "" ? { ...shown.brief, file: brief.file, mistakes: brief.mistakes } : brief;
    shown = project && last && { project, brief: last };
  } catch (error) {
    if (!(error instanceof Refusal) || error.problem) sayWhyNot(error);
    if (project !== shown?.project) shown = undefined;
  }
  show();
}

/** @param {number} points */
const inPoints = (points) => `${points} point${points === 1 ? "" : "s"}`;

/**
 * @param {Shown} task
 * @param {Result} result
 * @param {boolean} isStale
 */
async function watch({ project, brief }, { replay, file, line }, isStale) {
  if (!replay) return;
  showBoard();
  await arrange(boardsFor(project, brief), isStale ? { ...replay, until: 0 } : replay);
  if (line && !isStale) showPlace({ file, line }, true);
}

/**
 * @param {Criterion} check
 * @param {Result | undefined} result
 * @param {() => void} replay
 */
function row({ says, points, bonus, byEye }, result, replay) {
  const verdict = byEye ? "eye" : result?.verdict === "fail" && bonus ? "spare" : (result?.verdict ?? "untried");
  const words = { pass: "Passed", fail: "Not yet", spare: "Not yet", unknown: "Could not tell", eye: "Your teacher checks this", untried: "Not checked" }[verdict];
  const sign = make("span", "sign", { pass: "✓", fail: "✗", spare: "✗", unknown: "?", eye: "?", untried: "" }[verdict]);
  Object.assign(sign, { role: "img", ariaLabel: words, title: words });
  const worth = make("span", "worth", bonus ? `bonus ${points}` : String(points));
  worth.title = inPoints(points);
  const item = make("li", verdict, sign, make("span", "says", says), worth);
  if (byEye) item.append(make("p", "why", "Your teacher checks this."));
  if (!result || byEye || verdict === "pass") return item;
  item.append(make("p", "why", result.note), make("p", "tip", ...withCode(result.hint)));
  if (result.replay) {
    const button = make("button", "quiet watch", "Watch it");
    Object.assign(button, { ariaLabel: `Watch the check: ${says}`, title: "Play this check on the board" }).addEventListener("click", replay);
    item.append(button);
  }
  return item;
}

/**
 * @param {Brief} brief
 * @param {Marks} marks
 */
function scoreOf({ checks, outOf }, { results, points, bonus }) {
  const counted = checks.flatMap((check, i) => (check.bonus ? [] : { ...check, ...results[i] }));
  const open = counted.filter(({ verdict }) => verdict === "unknown").reduce((sum, check) => sum + check.points, 0);
  const isDone = counted.every(({ verdict, byEye }) => verdict === "pass" || byEye);
  const words = `${points} of ${inPoints(outOf)}${bonus ? `, and ${bonus} bonus` : ""}.${open ? ` ${inPoints(open)} for your teacher to decide.` : ""}`;
  return { isDone, words: isDone ? `Well done! ${words}` : words };
}

let drawn = /** @type {unknown[]} */ ([]);

function show() {
  const task = shown;
  card.hidden = !task;
  for (const listener of listeners) listener(task);
  if (!task) return;
  const { project, brief } = task;
  const latest = marked.get(project);
  const marks = latest?.file === brief.file && latest.marks.results.length === brief.checks.length ? latest.marks : undefined;
  const isStale = !!marks && !areSame(latest?.files ?? [], project.files);
  const score = marks && scoreOf(brief, marks);
  card.dataset.role = draftOf(project) ? "teacher" : "pupil";
  card.classList.toggle("stale", isStale);
  card.classList.toggle("done", !!score?.isDone && !isStale);
  setText(byId("task-title"), brief.title || "Assignment");
  setText(byId("task-score"), !score ? "" : isStale ? "Your code has changed since this check." : score.words);
  const now = [JSON.stringify([brief.text, brief.checks]), marks];
  if (now.every((part, i) => part === drawn[i])) return;
  drawn = now;
  byId("task-brief").replaceChildren(...brief.text.split(/\n\s*\n/).map((paragraph) => make("p", "", paragraph)));
  const replay = (/** @type {number} */ i) => () => shown && marks && watch(shown, marks.results[i], card.classList.contains("stale"));
  byId("task-checks").replaceChildren(...brief.checks.map((check, i) => row(check, marks?.results[i], replay(i))));
}

/**
 * Runs the files in the editor, so that a check's replay is of the same program, and names them for a job.
 * @param {Project} project
 */
export function runForJob(project) {
  const isNew = !areSame(codeIn(project.files), codeIn(project.filesOf("ran")));
  project.markAsRun();
  if (isNew) void rerun();
  return project.named(project.files);
}

/**
 * @param {Shown} task
 * @param {Source[]} files
 * @param {Marks} marks
 */
export function showMarks({ project, brief }, files, marks) {
  marked.set(project, { marks, files, file: brief.file });
  show();
  const first = card.querySelector("li.fail, li.unknown") ?? byId("task-checks");
  first.scrollIntoView({ block: "nearest" });
  speak(byId("task-score").textContent, "marks");
}

onClick("check-work", async () => {
  const task = shown;
  if (!task) return;
  const named = runForJob(task.project);
  const { files } = task.project;
  const marks = await work("Checking", { type: "mark", ...named, task: task.brief.task }).catch(sayWhyNot);
  if (marks) showMarks(task, files, marks);
});

on("hello", () => (asked = ""));
onOpened(follow);
onChanged((project) => (project === present() || project === shown?.project) && void follow());
