// Which projects have an assignment, and starting one. A pupil's project keeps it in its About,
// and a teacher's has it as one more file, beside the model solution.

/** @import { Project } from "./project.js" */
/** @import { SentFile, Source } from "../../messages.js" */
/** @import { Brief, Task } from "../../task.js" */
import { ask } from "./asking.js";
import { encode } from "./files.js";
import { lineupOf } from "./lineup.js";
import { note } from "./notify.js";
import { create, find, listed, projectFrom, projectOfFiles } from "./projects.js";

export const ownFile = "assignment.toml";

const firstLines = "from microbit import *\n\n";

/** @param {Project} project */
export const draftOf = (project) => project.files.find(({ name }) => name === ownFile);

/** @param {Source[]} files */
export const codeIn = (files) => files.filter(({ name }) => name !== ownFile);

/**
 * @param {Project} project
 * @returns {Task | undefined}
 */
export function taskOf(project) {
  const draft = draftOf(project);
  return draft ? { name: "", files: [draft, ...project.files.filter((file) => file !== draft)] } : project.about.assignment;
}

/**
 * The project in which a pupil works on an assignment. One that has been begun is carried on with, under the assignment as it is now.
 * @param {Brief} brief
 */
export async function pupilsProject({ task }) {
  const begun = await find((await listed()).find(({ assignment, deleted }) => assignment?.name === task.name && !deleted)?.id);
  if (!begun) return create({ name: task.name, assignment: task }, [{ name: "main.py", text: firstLines }]);
  if (JSON.stringify(begun.about.assignment) !== JSON.stringify(task)) {
    begun.update({ assignment: task });
    note("The assignment has changed. Your program is as you left it.");
  }
  return begun;
}

/**
 * @param {string} name the assignment's
 * @param {Source[]} files its own, and then any partner's
 * @param {Project} [model] whose files are copied
 */
export function teachersProject(name, [{ text }, ...partner], model) {
  const code = model && !model.about.readOnly ? model.files : [{ name: "main.py", text: firstLines }];
  const added = [{ name: ownFile, text }, ...partner];
  const kept = code.filter((file) => !added.some((other) => other.name === file.name));
  return projectFrom({ name: `${name || "Assignment"} (teacher)` }, [...kept, ...added]);
}

/**
 * The boards for a project: its own, and one for the partner, whose code would often give the answer away.
 * @param {Project} project
 * @param {Brief} brief
 */
export async function boardsFor(project, { task, partner }) {
  if (!partner) return lineupOf(project);
  const origin = await Promise.all(partner.map(({ name, text }) => encode(new File([text], name))));
  const readOnly = "This board has your teacher's program. Yours is on board 1.";
  return lineupOf(project, projectFrom({ name: `${task.name} partner`, readOnly, listed: false }, [], origin));
}

/**
 * Only its teacher can mend an assignment that has mistakes, so that opens as a teacher's.
 * @param {Brief} brief
 * @param {Project} [work] a program that came with it
 */
export async function begin(brief, work) {
  if (brief.mistakes.length > 0) return lineupOf(teachersProject(brief.task.name, brief.task.files ?? [], work));
  work?.update({ assignment: brief.task, listed: true });
  return boardsFor(work ?? (await pupilsProject(brief)), brief);
}

/** @param {Task} task */
export const briefOf = (task) => ask({ type: "brief", task });

/**
 * A teacher's own project is not one, though it has one in it.
 * @param {SentFile[]} files
 */
export const holdAssignment = (files) => files.some(({ name }) => /\.toml$/i.test(name) && (name !== ownFile || files.length === 1));

/** @param {SentFile[]} files an assignment's, and perhaps a program for it */
export async function boardsOfFiles(files) {
  const brief = await ask({ type: "readTask", files });
  const rest = files.filter(({ name }) => !/\.toml$/i.test(name) && !brief.task.files?.some((own) => own.name === name));
  return begin(brief, rest.length > 0 ? (await projectOfFiles(rest)).project : undefined);
}
