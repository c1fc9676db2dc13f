// Which projects are on the boards: choosing them, starting them again, and finding them after a reload.

/** @import { Lineup } from "./lineup.js" */
/** @import { Project } from "./project.js" */
/** @import { Game, Opened, Source } from "../../messages.js" */
/** @import { Replay } from "../../task.js" */
import { Refusal, sayWhyNot } from "./asking.js";
import { showOpening } from "./badge.js";
import { byId } from "./dom.js";
import { onFirmwareAdded, supplyFirmware } from "./firmware.js";
import { chosenOf, isServed, keptLineup, lineupOf, projectOfServed, projectsOf, served, servedLineup, servedNames, stateOf, withProject } from "./lineup.js";
import { on, send } from "./link.js";
import { migrate } from "./migration.js";
import { complain, showInstead } from "./notify.js";
import { catchUp, embedded, find, gameProject, listed } from "./projects.js";
import { forgetSave, keepSave, savedNumbers } from "./saves.js";
import { assignedBoards, holdsAssignment, isLink, sharedProject } from "./shared.js";
import { keepSetting, setting } from "./storage.js";
import { watching } from "./watching.js";

export { embedded };

const query = new URLSearchParams(location.search);

/** There a game waits to be touched, as it does in a frame, since nobody is ready at the keys. */
const handheld = matchMedia("(pointer: coarse), (max-width: 560px)");

const boardChoice = byId("board-choice", HTMLSelectElement);
boardChoice.value = ["v1", "v2"].find((board) => board === query.get("board")) ?? "";

/**
 * Requests to open, by id, from the one that is playing onwards.
 * @type {Map<number, {lineup: Lineup, files: Map<Project, Source[]>, save: string}>} save is where board 1's numbers are kept, or "" for nowhere
 */
const requested = new Map();
let lastId = 0;
let playingId = 0;
let seed = 0;
let firstGame = "";

/** The latest choice, which may have been made while there was no board to hear of it. @type {Lineup | undefined} */
let wanted;
export const wantedLineup = () => wanted;

let isRunning = false;
let servedBefore = "";
let mostBytes = 0;

/** @type {((project: Project, opened: Opened) => void)[]} */
const listeners = [];

/** @param {(project: Project, opened: Opened) => void} listener */
export const onOpened = (listener) => listeners.push(listener);

/** The boards that are playing. */
export const lineup = () => requested.get(playingId)?.lineup;

/** The project that is in the editor and on the chosen board. */
export function present() {
  const playing = lineup();
  return playing && chosenOf(playing);
}

/** A project's files as its boards have them. */
export const runningFiles = (project = present()) => (project && requested.get(playingId)?.files.get(project)) ?? [];

function newSeed() {
  const fixed = Number.parseInt(query.get("seed") ?? "");
  return Number.isSafeInteger(fixed) ? fixed : 1 + Math.floor(Math.random() * 999_999);
}

/**
 * Reads a game's or a served program's original afresh. Where that fails, the user's edits can still be opened.
 * @param {Project} project
 */
async function reread(project) {
  project.isDetached = project.kind === "served" && !isServed(project.id);
  if (project.kind === "file" || project.isDetached) return;
  try {
    await catchUp(project);
  } catch (error) {
    project.isDetached = project.kind === "served" && project.about.listed === true && project !== present();
    if (!project.isDetached) throw error;
    sayWhyNot(error);
  }
}

/**
 * Runs what was last run. What has been typed since may be a slip of the keys.
 * @param {Lineup} lineup
 * @param {boolean} afresh
 * @param {Replay} [replay]
 */
async function request(lineup, afresh, replay) {
  const id = ++lastId;
  const projects = projectsOf(lineup);
  const [project, first] = [projects[0], lineup.seats[0].project];
  wanted = lineup;
  showOpening(true);
  try {
    if (afresh) for (const each of projects) await reread(each);
    checkSize(projects);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.problem) giveUp(id, lineup, error);
    return; // or else the line is down, and this is tried again when it is back
  }
  const files = new Map(projects.map((each) => [each, each.filesOf("ran")]));
  const [named, ...others] = [...files].map(([each, ran]) => each.named(ran));
  if (project.kind !== "game" || named.edits || others.length > 0 || boardChoice.value || watching(project).isOpen) await supplyFirmware();
  if (id !== lastId) return; // something else has been chosen meanwhile
  // Experiments with a built-in game's rules must not spoil its real save.
  const save = first.about.save + (first.kind === "game" && [named, ...others][projects.indexOf(first)].edits ? ":edited" : "");
  requested.set(id, { lineup, files, save: replay ? "" : save });
  const another = project !== present();
  const wait = another && (embedded || handheld.matches);
  const seats = lineup.seats.map(({ project, x, y }) => ({ program: projects.indexOf(project), x, y }));
  const follow = watching(project).follow(files.get(project) ?? []);
  send({ type: "open", id, ...named, others, seats, chosen: lineup.chosen, board: boardChoice.value, seed, another, wait, saved: savedNumbers(save), follow, replay });
}

/**
 * All the boards' files go in one message.
 * @param {Project[]} projects
 */
function checkSize(projects) {
  const bytes = projects.flatMap(({ origin }) => origin ?? []).reduce((sum, { data }) => sum + (data.length * 3) / 4, 0);
  if (projects.length > 1 && bytes > mostBytes) throw new Refusal({ text: `The boards' different files can add up to ${mostBytes / 2 ** 20} MB.` });
}

/**
 * @param {number} id
 * @param {Lineup | undefined} refused
 * @param {Refusal} refusal
 */
function giveUp(id, refused, refusal) {
  const wasLastResort = refused?.seats.length === 1 && chosenOf(refused).about.game === firstGame;
  requested.delete(id);
  if (embedded && !present()) return showInstead(refusal.message);
  sayWhyNot(refusal);
  if (id !== lastId) return;
  showOpening(false);
  wanted = lineup();
  if (!wanted && !wasLastResort) void choose(gameProject(firstGame));
}

let choices = 0;

/**
 * @param {Lineup | Promise<Lineup>} lineup in place of all the boards
 * @param {Replay} [replay] a check that is to play them
 */
export async function arrange(lineup, replay) {
  const choice = ++choices;
  const found = await lineup;
  if (choice !== choices) return;
  seed = newSeed();
  await request(found, true, replay);
}

/** @param {Project | Promise<Project>} project for the chosen board */
export const choose = (project) => arrange(Promise.resolve(project).then((found) => (wanted ? withProject(wanted, found) : lineupOf(found))));

/**
 * Gives the editor, the console and the keys to another board. Boards that are running play on.
 * @param {number} chosen
 */
export function turnTo(chosen) {
  const playing = lineup();
  if (!playing || playing !== wanted) return; // they are about to be replaced
  const { project } = playing.seats[chosen - 1];
  if (isRunning) send({ type: "choose", id: playingId, chosen, follow: watching(project).follow(runningFiles(project)) });
  else void request({ ...playing, chosen }, false);
}

/** Runs the program again with the same random numbers, so that only a change shows. */
export async function rerun() {
  const playing = lineup();
  if (playing) await request({ ...playing }, false);
}

export function restart() {
  seed = newSeed();
  void rerun();
}

export function forgetProgress() {
  const playing = requested.get(playingId);
  if (!playing) return;
  forgetSave(playing.save);
  playing.save = ""; // or its last words would bring some numbers back
  restart();
}

/** What is played when nothing else is asked for. */
export function usualProject() {
  return served.length > 0 ? projectOfServed(served[0]) : gameProject(String(setting("game") ?? firstGame));
}

const usualLineup = () => (served.length > 0 ? servedLineup() : lineupOf(usualProject()));

/** @param {string} name */
const letters = (name) => name.toLowerCase().replace(/[^a-z]/g, "");

/**
 * The address comes first, so that each tab keeps its own program over a reload.
 * @param {Game[]} games
 */
async function firstProject(games) {
  const [game, id, file] = [query.get("game"), query.get("project"), query.get("file")];
  if (game) return gameProject(games.find(({ title }) => letters(title) === letters(game))?.name ?? game.toLowerCase());
  if (!id && !file) return usualProject();
  const project = await find(id ?? (await listed()).find(({ formerName }) => formerName === file)?.id);
  if (project && !project.about.deleted) return project;
  complain(project ? `${project.name} has been deleted. My projects can bring it back.` : `This browser does not have ${file ?? "that project"}.`);
  return usualProject();
}

/** @param {Game[]} games */
async function firstLineup(games) {
  const isAskedFor = ["game", "project", "file"].some((key) => query.has(key));
  return (await keptLineup()) ?? (isAskedFor || embedded ? lineupOf(firstProject(games)) : usualLineup());
}

/** Keeps the boards and their places over a reload. */
export function keepLineup() {
  const playing = lineup();
  if (playing && !embedded) remember(playing);
}

/** @param {Lineup} playing */
function remember(playing) {
  const { id, kind, name, isDetached } = chosenOf(playing);
  const address = new URL(location.href);
  const isAsServed = served.length > 1 && playing.seats.length > 1;
  for (const key of ["game", "project", "file", "board", "assignment"]) address.searchParams.delete(key);
  if (kind === "game" && !isAsServed) address.searchParams.set("game", name);
  if ((kind === "file" || isDetached) && !isAsServed) address.searchParams.set("project", id);
  if (boardChoice.value) address.searchParams.set("board", boardChoice.value);
  history.replaceState(stateOf(playing), "", address);
  if (kind === "game") keepSetting("game", name);
}

/** Opens the program or the assignment in the address. If that cannot be read, whatever is playing goes on. */
export async function openLink() {
  const found = await (holdsAssignment() ? assignedBoards() : sharedProject()).catch(({ message }) => (embedded ? showInstead(message) : complain(message)));
  if (found) await ("seats" in found ? arrange(found) : choose(found));
  else if (!embedded && !wanted) await arrange(usualLineup());
}

/** @param {Project} project */
const isFromDisk = ({ kind, isDetached }) => kind === "served" && !isDetached;

on("hello", async (hello) => {
  const servesOthers = servedNames() !== servedBefore;
  [firstGame, mostBytes, servedBefore] = [hello.games[0].name, hello.maxBytes, servedNames()];
  if (!embedded) await migrate(served.at(0) ?? null);
  if (wanted) await arrange(servesOthers && projectsOf(wanted).some(isFromDisk) ? usualLineup() : { ...wanted });
  else if (choices === 0) await (isLink() ? openLink() : arrange(firstLineup(hello.games)));
});

on("opened", (opened) => {
  const playing = requested.get(opened.id)?.lineup;
  if (!playing) return;
  [playingId, playing.chosen, isRunning] = [opened.id, opened.chosen, opened.problems.length === 0];
  const project = chosenOf(playing);
  for (const id of requested.keys()) if (id < playingId) requested.delete(id);
  if (playingId === lastId) showOpening(false);
  keepLineup();
  const game = project.kind === "game" ? opened.game : null; // a copy may have become anything
  for (const listener of listeners) listener(project, { ...opened, game });
});

on("refused", ({ request, id, problem }) => {
  if (request === "open") giveUp(id, requested.get(id)?.lineup, new Refusal(problem));
  else if (request !== "firmware") sayWhyNot(new Refusal(problem)); // those who gave it say so
});

on("saved", (saved) => {
  const save = requested.get(saved.id)?.save;
  if (save) keepSave(save, saved);
});

on("changed", () => {
  if (wanted && projectsOf(wanted).some(({ id }) => isServed(id))) void request({ ...wanted }, true);
});

onFirmwareAdded(rerun);
boardChoice.addEventListener("change", rerun);
