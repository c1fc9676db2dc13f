// The serial console, which is also MicroPython's REPL. It shares a card with other panels,
// below most of which its last lines stay in sight, and with the console of a real board.

/** @import { Clock } from "../../messages.js" */
import { byId, onClick, setText } from "./dom.js";
import { on, send } from "./link.js";
import { note, speak } from "./notify.js";
import { isEditedSinceRun, run } from "./source.js";

const [interrupt, reboot, pasteMode] = ["\x03", "\x04", "\x05"];
const output = byId("serial");
const line = byId("line", HTMLInputElement);

/** @type {string[]} */
const history = [];
let recalled = 0;
let hasRepl = false;
let speaking = 0;
let drawing = 0;
let following = true;

/** @type {Clock | null} */
let clock = null;

/** @type {{emulated: string[], real: string[]}} */
const printed = { emulated: [], real: [] };

/** @typedef {{hasRepl: boolean, type(text: string): void, disconnect(): unknown}} Device */

/** @type {Device | null} */
let device = null;

/** The other panels' elements, by their names. A game that runs as Go has only the sensors. */
const others = { sensors: byId("sensors"), motion: byId("motion"), pins: byId("pin-panel"), data: byId("data"), radio: byId("radio") };
const panels = ["console", "device", ...Object.keys(others)];
let panel = "console";

/** @type {(panel: string) => void} */
let whenPanelChosen = () => {};

/** @param {(panel: string) => void} listener */
export const onPanelChosen = (listener) => (whenPanelChosen = listener);

let isGo = false;

const shownDevice = () => (panel === "device" ? device : null);
const lines = () => (shownDevice() ? printed.real : printed.emulated);

/**
 * A paused board plays on, so that it can answer. A rewound one would lose its future, so it is left alone.
 * @param {string} text
 * @returns {boolean} whether it was sent
 */
function type(text) {
  if (shownDevice()) {
    device?.type(text);
    return (following = true);
  }
  if (clock?.rewound) {
    note("The board is rewound. Press Play to go on from here, or drag the timeline to its end.");
    return false;
  }
  if (clock?.paused) send({ type: "resume" });
  send({ type: "type", text });
  following = true;
  return true;
}

/** @param {string} chosen */
export function showPanel(chosen) {
  panel = chosen;
  byId("console").classList.toggle("brief", panel in others);
  byId("console").hidden = panel === "data";
  for (const [name, element] of Object.entries(others)) element.hidden = name !== panel;
  for (const name of panels) byId(`show-${name}`).ariaPressed = String(name === panel);
  byId("interrupt").hidden = byId("reboot").hidden = panel in others || !(shownDevice()?.hasRepl ?? hasRepl);
  line.hidden = isGo && !shownDevice(); // a Go game has no way to read it
  whenPanelChosen(panel);
  show();
}

/** @param {Device | null} real */
export function attachDevice(real) {
  [device, printed.real, following] = [real, [], true];
  byId("show-device").hidden = byId("disconnect").hidden = !real;
  if (real || panel === "device") showPanel(real ? "device" : "console");
}

/** @param {number} steps */
function recall(steps) {
  recalled = Math.min(Math.max(recalled + steps, 0), history.length);
  line.value = history[recalled] ?? "";
}

function enter() {
  if (!type(`${line.value}\r`)) return;
  if (line.value && line.value !== history.at(-1)) history.push(line.value);
  recall(Infinity);
}

line.addEventListener("keydown", (event) => {
  const copying = line.selectionStart !== line.selectionEnd;
  if (event.isComposing) return;
  if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) enter();
  else if (event.key === "ArrowUp") recall(-1);
  else if (event.key === "ArrowDown") recall(1);
  else if (event.ctrlKey && event.key === "c" && !copying) type(interrupt);
  else if (event.ctrlKey && event.key === "d") type(reboot);
  else return;
  event.preventDefault();
});

// At the prompt several lines go in paste mode, where MicroPython adds no indentation of its own.
line.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").replace(/\r?\n/g, "\r") ?? "";
  if (!text.trim().includes("\r")) return;
  event.preventDefault();
  type(lines().at(-1) === ">>> " ? pasteMode + text + reboot : text);
});

let followedTo = 0;

function follow() {
  if (following) output.scrollTop = output.scrollHeight;
  followedTo = output.scrollTop;
}

// Only a reader who scrolls back stops the console from following. A change of its size does not.
new ResizeObserver(follow).observe(output);
output.addEventListener("scroll", () => {
  following = output.scrollHeight - output.scrollTop - output.clientHeight < 24 || (following && output.scrollTop >= followedTo);
});

function show() {
  const quietMs = 400;
  setText(output, lines().join("\n"));
  follow();
  clearTimeout(speaking);
  if (document.activeElement === line) speaking = setTimeout(() => speak(lines().slice(-3).join("\n")), quietMs);
}

/**
 * Laying the text out is slow, so a program that prints without end is drawn only as often as the page has time for.
 * @param {keyof typeof printed} board
 * @param {string[]} latest
 */
function showSoon(board, latest) {
  printed[board] = latest;
  cancelAnimationFrame(drawing);
  drawing = requestAnimationFrame(show);
}

on("serial", (serial) => showSoon("emulated", serial.lines));
on("heard", (serial) => showSoon("real", serial.lines));

on("clock", (next) => (clock = next));

on("opened", ({ runtime, board, problems }) => {
  hasRepl = runtime.startsWith("MicroPython");
  [printed.emulated, following, clock, isGo] = [[], true, null, board === ""];
  for (const name of ["motion", "pins", "data"]) byId(`show-${name}`).hidden = isGo && problems.length === 0;
  showPanel(panel === "device" || byId(`show-${panel}`).hidden ? "console" : panel);
});

for (const name of panels) onClick(`show-${name}`, () => showPanel(name));
onClick("disconnect", () => device?.disconnect());
onClick("reboot", () => (isEditedSinceRun() && !shownDevice() ? run() : type(interrupt + reboot)));
onClick("interrupt", () => {
  if (type(interrupt)) line.focus();
});
showPanel("console");
