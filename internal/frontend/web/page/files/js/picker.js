// The row of programs: the games, the served program and the latest project, and ways to start another.

/** @import { Lineup } from "./lineup.js" */
/** @import { Project } from "./project.js" */
/** @import { Game, SentFile, Served, Source } from "../../messages.js" */
import { sayWhyNot } from "./asking.js";
import { showBoard } from "./board.js";
import { byId, make, onClick, whenChanged } from "./dom.js";
import { preview } from "./preview.js";
import { chooser, onDrop } from "./files.js";
import { addFirmware } from "./firmware.js";
import { isServed, lineupOf, served, servedLineup } from "./lineup.js";
import { on } from "./link.js";
import { clearToasts, note } from "./notify.js";
import { arrange, choose, onOpened, present } from "./programs.js";
import { onChanged } from "./project.js";
import { embedded, find, gameProject, listed, projectFrom, projectOfFiles, servedId, servedProject } from "./projects.js";
import { hasSave } from "./saves.js";
import { begin, boardsOfFiles, briefOf, holdAssignment, taskOf } from "./tasks.js";

let needsFirmware = false;

/** The project of the user's own that was open last. @type {Project | undefined} */
let latest;

function turnToBoard() {
  clearToasts(); // they were about another program
  showBoard();
}

/** @param {Project | Promise<Project>} project for the chosen board */
export function pick(project) {
  turnToBoard();
  return choose(project);
}

/** @param {Lineup} lineup */
function pickBoards(lineup) {
  turnToBoard();
  void arrange(lineup);
}

/**
 * Opens some files of source as a project of their own. A page in a frame stores nothing of it.
 * @param {string} name
 * @param {Source[]} sources the main one first
 */
export const openAsProject = (name, sources) => choose(projectFrom({ name }, sources));

/**
 * @param {HTMLButtonElement} button
 * @param {string} id
 * @param {() => unknown} open
 */
function offer(button, id, open) {
  button.dataset.program = id;
  button.addEventListener("click", () => {
    turnToBoard();
    open();
  });
  return button;
}

/** @param {Game} game */
function gameButton({ name, title, tagline, preview: frame, isFormer }) {
  const button = make("button", "game", preview(frame), title);
  button.hidden = isFormer && !hasSave(`game:${name}`);
  button.title = tagline;
  return offer(button, `game:${name}`, () => arrange(lineupOf(gameProject(name)))); // these are for one board
}

const showChips = whenChanged((/** @type {{onDisk: Served[], own?: string[]}} */ { onDisk }) => {
  const own = latest;
  byId("files").replaceChildren();
  if (onDisk.length > 1) byId("files").append(offer(make("button", "chip", `${onDisk[0].name} + ${onDisk.length - 1}`), "served", () => arrange(servedLineup())));
  else if (onDisk[0]?.kind === "served") byId("files").append(offer(make("button", "chip", onDisk[0].name), servedId(onDisk[0]), () => choose(servedProject(onDisk[0]))));
  if (own) byId("files").append(offer(make("button", "chip", own.name), own.id, () => choose(own)));
});

/** @param {{id: string, kind: string}} project */
export const isOwn = ({ id, kind }) => kind !== "game" && !isServed(id);

async function showRow() {
  if (embedded) return;
  if (!latest || latest.about.deleted) {
    const projects = (await listed()).filter(isOwn);
    const newest = await find(projects.find(({ deleted }) => !deleted)?.id);
    if (!latest || latest.about.deleted) latest = newest;
    byId("show-projects").hidden = projects.length === 0 && !latest;
  } else {
    byId("show-projects").hidden = false;
  }
  showChips({ onDisk: served, own: latest && [latest.id, latest.name] });
  for (const button of byId("picker").querySelectorAll("[data-program]")) {
    button.ariaCurrent = String(button.getAttribute("data-program") === present()?.id);
    if (button.ariaCurrent === "true") button.removeAttribute("hidden");
  }
}

/** @param {SentFile[]} files */
async function openFiles(files) {
  try {
    if (holdAssignment(files)) return pickBoards(await boardsOfFiles(files));
    const { project, leftOut } = await projectOfFiles(files);
    const task = present()?.about.assignment;
    if (task && !taskOf(project)) pickBoards(await begin(await briefOf(task), project));
    else void pick(project);
    const some = leftOut.slice(0, 3).join(", ") + (leftOut.length > 3 ? ` and ${leftOut.length - 3} more` : "");
    if (some) note(`Left out, as no part of the program: ${some}.`);
  } catch (error) {
    sayWhyNot(error);
  }
}

on("hello", (hello) => {
  byId("games").replaceChildren(...hello.games.map(gameButton));
});

onOpened((project, { problems }) => {
  needsFirmware = problems.some((problem) => problem.needsFirmware);
  if (isOwn(project)) latest = project;
  void showRow();
});

onChanged((project) => project.kind === "file" && void showRow());
onClick("open", chooser("file-input", openFiles));

// A MicroPython hex that is dropped on a page that asks for one is the answer.
onDrop(async (files) => {
  const wasFirmware = needsFirmware && files.length === 1 && (await addFirmware(files[0])) === null;
  if (!wasFirmware) await openFiles(files);
});
