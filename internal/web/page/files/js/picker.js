// The row of programs: the games, the served program and the files opened lately.

/** @import { Choice } from "./programs.js" */
/** @import { Game, SentFile } from "../../messages.js" */
import { showBoard } from "./board.js";
import { byId, make, onClick } from "./dom.js";
import { chooser, onDrop } from "./files.js";
import { addFirmware } from "./firmware.js";
import { on } from "./link.js";
import { choose, embedded, keyOf, onOpened } from "./programs.js";
import * as shelf from "./shelf.js";

const filesKept = 12;
const filesShown = 2;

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

/**
 * @param {Choice} choice
 * @param {HTMLButtonElement} button
 */
function offer(choice, button) {
  button.dataset.program = keyOf(choice);
  button.addEventListener("click", () => {
    void choose(choice);
    showBoard();
  });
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

async function showFiles() {
  const kept = await shelf.list("programs");
  for (const { key } of kept.slice(filesKept)) void shelf.remove("programs", key);
  /** @type {Choice[]} */
  const recent = kept.slice(0, filesShown).map(({ key, files }) => ({ kind: "file", name: key, files }));
  const choices = [...served, ...recent.sort((a, b) => a.name.localeCompare(b.name))];
  byId("files").replaceChildren(...choices.map((choice) => offer(choice, make("button", "chip", choice.name))));
  markCurrent();
}

/** @param {SentFile[]} files */
function openFiles(files) {
  const main = files.find(({ name }) => /^main\.py$|\.go$/i.test(name)) ?? files[0];
  void choose({ kind: "file", name: main.name, files });
  showBoard();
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
