// Which project is on the board: choosing one, starting it again, and finding it after a reload.

/** @import { Project } from "./project.js" */
/** @import { Game, Opened, Served, Source } from "../../messages.js" */
import { Refusal, sayWhyNot } from "./asking.js";
import { showOpening } from "./badge.js";
import { byId } from "./dom.js";
import { onFirmwareAdded, supplyFirmware } from "./firmware.js";
import { on, send } from "./link.js";
import { migrate } from "./migration.js";
import { complain, showInstead } from "./notify.js";
import { catchUp, embedded, find, gameProject, listed, servedId, servedProject } from "./projects.js";
import { forgetSave, keepSave, savedNumbers } from "./saves.js";
import { sharedProject } from "./shared.js";
import { holdsProgram } from "./sharelink.js";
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
 * @type {Map<number, {project: Project, files: Source[], save: string}>} save is where its numbers are kept, or "" for nowhere
 */
const requested = new Map();
let lastId = 0;
let playingId = 0;
let seed = 0;
let firstGame = "";

/** The latest choice, which may have been made while there was no board to hear of it. @type {Project | undefined} */
let wanted;

/** @type {Served | null} */
let served = null;

/** @type {((project: Project, opened: Opened) => void)[]} */
const listeners = [];

/** @param {(project: Project, opened: Opened) => void} listener */
export const onOpened = (listener) => listeners.push(listener);

/** The project that is in the editor and on the board. */
export const present = () => requested.get(playingId)?.project;

/** Its files as the board has them. */
export const runningFiles = () => requested.get(playingId)?.files ?? [];

function newSeed() {
  const fixed = Number.parseInt(query.get("seed") ?? "");
  return Number.isSafeInteger(fixed) ? fixed : 1 + Math.floor(Math.random() * 999_999);
}

/**
 * Reads a game's or a served program's original afresh. Where that fails, the user's edits can still be opened.
 * @param {Project} project
 */
async function reread(project) {
  project.isDetached = project.kind === "served" && project.id !== servedId(served);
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
 * @param {Project} project
 * @param {boolean} afresh
 */
async function request(project, afresh) {
  const id = ++lastId;
  wanted = project;
  showOpening(true);
  try {
    if (afresh) await reread(project);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.problem) giveUp(id, project, error);
    return; // or else the line is down, and this is tried again when it is back
  }
  const files = project.filesOf("ran");
  const named = project.named(files);
  if (project.kind !== "game" || named.edits || boardChoice.value || watching(project).isOpen) await supplyFirmware();
  if (id !== lastId) return; // something else has been chosen meanwhile
  // Experiments with a built-in game's rules must not spoil its real save.
  const save = project.about.save + (project.kind === "game" && named.edits ? ":edited" : "");
  requested.set(id, { project, files, save });
  const another = project !== present();
  const wait = another && (embedded || handheld.matches);
  send({ type: "open", id, ...named, board: boardChoice.value, seed, another, wait, saved: savedNumbers(save), follow: watching(project).follow(files) });
}

/**
 * @param {number} id
 * @param {Project | undefined} project
 * @param {Refusal} refusal
 */
function giveUp(id, project, refusal) {
  requested.delete(id);
  if (embedded && !present()) return showInstead(refusal.message);
  sayWhyNot(refusal);
  if (id !== lastId) return;
  showOpening(false);
  wanted = present();
  if (!wanted && project?.about.game !== firstGame) void choose(gameProject(firstGame));
}

let choices = 0;

/** @param {Project | Promise<Project>} project */
export async function choose(project) {
  const choice = ++choices;
  const found = await project;
  if (choice !== choices) return;
  seed = newSeed();
  await request(found, true);
}

/** Runs the program again with the same random numbers, so that only a change shows. */
export async function rerun() {
  const project = present();
  if (project) await request(project, false);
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
  if (served?.kind === "served") return servedProject(served);
  return gameProject(served?.name ?? String(setting("game") ?? firstGame));
}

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

/** @param {Project} project */
function remember({ id, kind, name, isDetached }) {
  const address = new URL(location.href);
  for (const key of ["game", "project", "file", "board"]) address.searchParams.delete(key);
  if (kind === "game") address.searchParams.set("game", name);
  if (kind === "file" || isDetached) address.searchParams.set("project", id);
  if (boardChoice.value) address.searchParams.set("board", boardChoice.value);
  history.replaceState(null, "", address);
  if (kind === "game") keepSetting("game", name);
}

/** Opens the program in the address. If that cannot be read, whatever is playing goes on. */
export async function openLink() {
  const project = await sharedProject().catch(({ message }) => (embedded ? showInstead(message) : complain(message)));
  if (project || !(embedded || wanted)) await choose(project || usualProject());
}

on("hello", async (hello) => {
  [firstGame, served] = [hello.games[0].name, hello.served];
  if (!embedded) await migrate(served);
  if (wanted) await choose(wanted.kind === "served" && !wanted.isDetached ? usualProject() : wanted);
  else if (choices === 0) await (holdsProgram(location.hash) ? openLink() : choose(firstProject(hello.games)));
});

on("opened", (opened) => {
  const project = requested.get(opened.id)?.project;
  if (!project) return;
  playingId = opened.id;
  for (const id of requested.keys()) if (id < playingId) requested.delete(id);
  if (playingId === lastId) showOpening(false);
  if (!embedded) remember(project);
  const game = project.kind === "game" ? opened.game : null; // a copy may have become anything
  for (const listener of listeners) listener(project, { ...opened, game });
});

on("refused", ({ request, id, problem }) => {
  if (request === "open") giveUp(id, requested.get(id)?.project, new Refusal(problem));
  else if (request !== "firmware") sayWhyNot(new Refusal(problem)); // those who gave it say so
});

on("saved", (saved) => {
  const save = requested.get(saved.id)?.save;
  if (save) keepSave(save, saved);
});

on("changed", () => {
  if (wanted?.kind === "served" && wanted.id === servedId(served)) void request(wanted, true);
});

onFirmwareAdded(rerun);
boardChoice.addEventListener("change", rerun);
