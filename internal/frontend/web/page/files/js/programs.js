// Which program is on the board: choosing one, starting it again, and finding it after a reload.

/** @import { Named, Opened, SentFile } from "../../messages.js" */
import { showOpening } from "./badge.js";
import { byId } from "./dom.js";
import { editsToRun, setAsideOutdated } from "./edits.js";
import { onFirmwareAdded, supplyFirmware } from "./firmware.js";
import { on, send } from "./link.js";
import { complain } from "./notify.js";
import { forgetSave, keepChanges, savedNumbers } from "./saves.js";
import * as shelf from "./shelf.js";
import { keepSetting, setting } from "./storage.js";

/**
 * @typedef {object} Choice
 * @property {"game" | "file" | "served"} kind
 * @property {string} name
 * @property {SentFile[]} [files]
 */

const query = new URLSearchParams(location.search);
export const embedded = query.has("embed");

const boardChoice = byId("board-choice", HTMLSelectElement);
boardChoice.value = ["v1", "v2"].find((board) => board === query.get("board")) ?? "";

/**
 * Requests to open, by id, from the one that is playing onwards.
 * @type {Map<number, {choice: Choice, save: string}>} save is where its numbers are kept, or "" for nowhere
 */
const requested = new Map();
let lastId = 0;
let playingId = 0;
let seed = 0;
let firstGame = "";

/** @type {((choice: Choice, opened: Opened) => void)[]} */
const listeners = [];

/** @param {(choice: Choice, opened: Opened) => void} listener */
export const onOpened = (listener) => listeners.push(listener);

/**
 * The name that a program's edits and saves are kept under.
 * @param {Choice} choice
 */
export const keyOf = ({ kind, name }) => `${kind}:${name}`;

function newSeed() {
  const fixed = Number.parseInt(query.get("seed") ?? "");
  return Number.isSafeInteger(fixed) ? fixed : 1 + Math.floor(Math.random() * 999_999);
}

/** @param {Choice} choice */
async function request(choice) {
  const id = ++lastId;
  showOpening(true);
  const edits = embedded ? null : editsToRun(keyOf(choice));
  if (choice.kind !== "game" || edits?.revision || boardChoice.value) await supplyFirmware();
  if (id !== lastId) return; // something else has been chosen meanwhile
  /** @type {Named} */
  const named = { game: choice.kind === "game" ? choice.name : "", served: choice.kind === "served", files: choice.files };
  // Experiments with a built-in game's rules must not spoil its real save.
  const save = keyOf(choice) + (choice.kind === "game" && edits?.revision ? ":edited" : "");
  requested.set(id, { choice, save });
  send({ type: "open", id, ...named, edits, board: boardChoice.value, seed, saved: savedNumbers(save) });
}

/** @param {Choice} choice */
export function choose(choice) {
  seed = newSeed();
  return request(choice);
}

/** Runs the program again with the same random numbers, so that only a change shows. */
export async function rerun() {
  const playing = requested.get(playingId);
  if (playing) await request(playing.choice);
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

/**
 * The address comes first, so that each tab keeps its own program over a reload.
 * @param {Choice | null} served
 * @returns {Promise<Choice>}
 */
async function firstChoice(served) {
  const [game, file] = [query.get("game"), query.get("file")];
  if (game) return { kind: "game", name: game };
  const kept = file && (await shelf.list("programs")).find(({ key }) => key === file);
  if (kept) return { kind: "file", name: kept.key, files: kept.files };
  if (file) complain(`This browser no longer has ${file}. Open it again.`);
  return served ?? { kind: "game", name: String(setting("game") ?? firstGame) };
}

/** @param {Choice} choice */
function remember({ kind, name }) {
  const address = new URL(location.href);
  for (const key of ["game", "file", "board"]) address.searchParams.delete(key);
  if (kind !== "served") address.searchParams.set(kind, name);
  if (boardChoice.value) address.searchParams.set("board", boardChoice.value);
  history.replaceState(null, "", address);
  if (kind === "game") keepSetting("game", name);
}

on("hello", async ({ games, served }) => {
  firstGame = games[0].name;
  // The latest choice may have been made while there was no board to hear of it.
  await choose([...requested.values()].at(-1)?.choice ?? (await firstChoice(served)));
});

on("opened", (opened) => {
  const choice = requested.get(opened.id)?.choice;
  if (!choice) return;
  playingId = opened.id;
  for (const id of requested.keys()) if (id < playingId) requested.delete(id);
  if (playingId === lastId) showOpening(false);
  if (!embedded) remember(choice);
  for (const listener of listeners) listener(choice, opened);
  // A game that a new bitcade has changed runs without the old edits, and so must have its real save.
  if (!embedded && choice.kind === "game" && setAsideOutdated(keyOf(choice), opened.revision) && playingId === lastId) void rerun();
});

on("refused", ({ request, id, problem }) => {
  const failed = requested.get(id)?.choice;
  requested.delete(id);
  if (id === lastId) showOpening(false);
  if (failed && requested.size === 0 && failed.name !== firstGame) void choose({ kind: "game", name: firstGame });
  if (request === "python" || request === "firmware") return; // those who asked say so
  complain(problem.needsFirmware ? `${problem.text} Add it under Settings.` : problem.text);
});

on("saved", ({ id, changes }) => {
  const save = requested.get(id)?.save;
  if (save) keepChanges(save, changes);
});

on("changed", () => {
  if (requested.get(playingId)?.choice.kind === "served") void rerun();
});

onFirmwareAdded(rerun);
boardChoice.addEventListener("change", rerun);
