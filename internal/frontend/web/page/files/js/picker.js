// The row of programs: the games, the served program and the files opened lately.

/** @import { Choice } from "./programs.js" */
/** @import { Game, SentFile } from "../../messages.js" */
import { showBoard } from "./board.js";
import { byId, make, onClick } from "./dom.js";
import { editsOf } from "./edits.js";
import { chooser, onDrop } from "./files.js";
import { addFirmware } from "./firmware.js";
import { on } from "./link.js";
import { clearToasts } from "./notify.js";
import { choose, embedded, keyOf, onOpened } from "./programs.js";
import * as shelf from "./shelf.js";

const filesKept = 12; // and all that have been edited, of which there may be no other copy

const starter = `from microbit import *

# Change something, then press Run.
while True:
    if button_a.is_pressed():
        display.show(Image.HAPPY)
    elif button_b.is_pressed():
        display.scroll("Hello!")
    else:
        display.show(Image.HEART)
    sleep(20)
`;

/** @type {Choice[]} */
let served = [];
/** @type {Choice | undefined} */
let current;
let needsFirmware = false;

/** @param {Choice} choice */
function pick(choice) {
  clearToasts(); // they were about another program
  byId("kept").togglePopover(false);
  void choose(choice);
  showBoard();
}

/**
 * @param {Choice} choice
 * @param {HTMLButtonElement} button
 */
function offer(choice, button) {
  button.dataset.program = keyOf(choice);
  button.addEventListener("click", () => pick(choice));
  return button;
}

/** @param {Game} game */
function gameButton({ name, title, tagline, preview }) {
  const leds = [...preview.replaceAll(":", "")].map((level) => {
    const led = make("span", "led");
    led.dataset.level = level;
    return led;
  });
  const button = make("button", "game", make("span", "preview", ...leds), title);
  button.title = tagline;
  return offer({ kind: "game", name }, button);
}

function markCurrent() {
  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.program) button.ariaCurrent = String(button.dataset.program === (current && keyOf(current)));
  }
}

/** Forgets the oldest files, and returns the rest, newest first. */
async function keptFiles() {
  /** @type {Choice[]} */
  const kept = [];
  for (const { key, files } of await shelf.list("programs")) {
    /** @type {Choice} */
    const choice = { kind: "file", name: key, files };
    if (kept.length < filesKept || editsOf(keyOf(choice))) kept.push(choice);
    else void shelf.remove("programs", key);
  }
  return kept;
}

/** The latest file is in the row, and all of them in a menu. */
async function showFiles() {
  const kept = await keptFiles();
  byId("files").replaceChildren(...[...served, ...kept.slice(0, 1)].map((choice) => offer(choice, make("button", "chip", choice.name))));
  byId("kept").replaceChildren(...kept.map((choice) => offer(choice, make("button", "", make("b", "", choice.name)))));
  byId("show-kept").hidden = kept.length < 2;
  markCurrent();
}

/** @param {SentFile[]} files */
function openFiles(files) {
  const main = files.find(({ name }) => /^main\.py$|\.go$/i.test(name)) ?? files[0];
  pick({ kind: "file", name: main.name, files });
}

on("hello", (hello) => {
  served = hello.served?.kind === "served" ? [hello.served] : [];
  byId("games").replaceChildren(...hello.games.map(gameButton));
});

onOpened(async (choice, { problems }) => {
  needsFirmware = problems.some((problem) => problem.needsFirmware);
  const isNew = choice !== current;
  current = choice;
  markCurrent();
  if (!isNew || embedded) return;
  if (choice.files) await shelf.put("programs", choice.name, choice.files);
  await showFiles();
});

onClick("open", chooser("file-input", openFiles));
onClick("new", async () => {
  const taken = new Set((await shelf.list("programs")).map(({ key }) => key));
  let name = "my-program.py";
  for (let n = 2; taken.has(name); n++) name = `my-program-${n}.py`;
  openFiles([{ name, data: btoa(starter) }]);
});

// A MicroPython hex that is dropped on a page that asks for one is the answer.
onDrop(async (files) => {
  const wasFirmware = needsFirmware && files.length === 1 && (await addFirmware(files[0])) === null;
  if (!wasFirmware) openFiles(files);
});
