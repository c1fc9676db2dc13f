// What is wired to the board's pins, and the user's choices of that, which each project keeps.

/** @import { Project } from "./project.js" */
import { board, showBoard } from "./board.js";
import { Breadboard } from "./breadboard.js";
import { makePressable } from "./buttons.js";
import { byId, onClick } from "./dom.js";
import { on, send } from "./link.js";
import { speak } from "./notify.js";
import { onOpened, present } from "./programs.js";
import { isRecord, read, write } from "./storage.js";

/** @typedef {Record<number, string>} Wiring the name of a part, or "nothing", by pin */

const [pinList, kindList] = [byId("part-pin", HTMLSelectElement), byId("part-kind", HTMLSelectElement)];

/** @type {string[]} */
let names = [];

/** Those of projects that are never stored. @type {WeakMap<Project, Wiring | null>} */
const passing = new WeakMap();

const breadboard = new Breadboard(board, {
  makePressable: (control, pin) => makePressable(control, `part${pin}`),
  turn: (pin, value) => send({ type: "turn", pin, value }),
  choose,
});

/** @param {unknown} value */
const isWiring = (value) => isRecord(value) && Object.entries(value).every(([pin, name]) => /^\d\d?$/.test(pin) && typeof name === "string");

/**
 * @param {Project} project
 * @returns {Wiring | null}
 */
const chosenFor = (project) => (project.isPassing ? (passing.get(project) ?? null) : read(`parts:${project.id}`, isWiring));

/** @param {Project} project */
function wire(project) {
  const chosen = chosenFor(project);
  byId("forget-parts").hidden = chosen === null;
  // A V1's buzzer would shrink the board in the middle of a game.
  const bare = /** @type {Wiring} */ (project.kind === "game" && !project.isEdited ? { 0: "nothing" } : {});
  send({ type: "wire", wiring: { ...bare, ...chosen } });
}

/** @param {(before: Wiring | null) => Wiring | null} change */
function rewire(change) {
  const project = present();
  if (!project) return;
  if (project.isPassing) passing.set(project, change(chosenFor(project)));
  else write(`parts:${project.id}`, change(chosenFor(project)));
  wire(project);
}

/**
 * @param {number} pin
 * @param {string} name
 */
function choose(pin, name) {
  rewire((before) => ({ ...before, [pin]: name }));
}

/**
 * A digit presses the button that has it, or else touches its ring.
 * @param {string} key
 * @returns {string | undefined}
 */
export function buttonOfDigit(key) {
  const part = breadboard.parts.find(({ wired }) => wired.key === key && wired.control === "press");
  return part ? `part${part.wired.pin}` : { 0: "pin0", 1: "pin1", 2: "pin2" }[key];
}

export const drawWires = () => breadboard.drawWires();
export const describeParts = () => breadboard.parts.map((part) => part.description);

on("hello", (hello) => {
  names = hello.parts;
  kindList.replaceChildren(...names.map((name) => new Option(name)));
  pinList.replaceChildren(...hello.pins.map((pin) => new Option(`pin ${pin}`, String(pin))));
});

on("wired", (wired) => breadboard.wire(wired, names));
on("looks", (looks) => breadboard.show(looks));
on("sought", () => breadboard.parts.forEach((part) => part.followBoard()));
on("lost", () => breadboard.wire([], names));
on("view", ({ feelsForTouch }) => board.classList.toggle("feeling", feelsForTouch));

onOpened((project, opened) => {
  breadboard.wire([], names);
  if (opened.board !== "") wire(project);
});

onClick("add-part", () => {
  choose(Number(pinList.value), kindList.value);
  speak(`Wired: ${kindList.value} on pin ${pinList.value}.`);
  showBoard();
});
onClick("forget-parts", () => {
  rewire(() => null);
  showBoard();
});
