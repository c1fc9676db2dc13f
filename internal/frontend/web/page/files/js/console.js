// The serial console, which is also MicroPython's REPL. It shares a card with the sensors.

import { byId, onClick, setText } from "./dom.js";
import { on, send } from "./link.js";
import { speak } from "./notify.js";

const [interrupt, reboot, pasteMode] = ["\x03", "\x04", "\x05"];
const output = byId("serial");
const line = byId("line", HTMLInputElement);

/** @type {string[]} */
const history = [];
let recalled = 0;
let hasRepl = false;
let speaking = 0;
let drawing = 0;

/** @type {string[]} */
let lines = [];

/** @param {string} text */
const type = (text) => send({ type: "type", text });

/** @param {boolean} console */
function showPanel(console) {
  byId("console").hidden = !console;
  byId("sensors").hidden = console;
  byId("show-console").ariaPressed = String(console);
  byId("show-sensors").ariaPressed = String(!console);
  byId("interrupt").hidden = byId("reboot").hidden = !(console && hasRepl);
}

/** @param {number} steps */
function recall(steps) {
  recalled = Math.min(Math.max(recalled + steps, 0), history.length);
  line.value = history[recalled] ?? "";
}

function enter() {
  type(`${line.value}\r`);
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
  type(lines.at(-1) === ">>> " ? pasteMode + text + reboot : text);
});

function show() {
  const quietMs = 400;
  const following = output.scrollHeight - output.scrollTop - output.clientHeight < 24;
  setText(output, lines.join("\n"));
  if (following) output.scrollTop = output.scrollHeight;
  clearTimeout(speaking);
  if (document.activeElement === line) speaking = setTimeout(() => speak(lines.slice(-3).join("\n")), quietMs);
}

// Laying the text out is slow, so a program that prints without end is drawn only as often as the page has time for.
on("serial", (serial) => {
  lines = serial.lines;
  cancelAnimationFrame(drawing);
  drawing = requestAnimationFrame(show);
});

on("opened", ({ runtime, board }) => {
  hasRepl = runtime.startsWith("MicroPython");
  line.hidden = board === ""; // a Go game has no way to read it
  lines = [];
  show();
  showPanel(!byId("console").hidden);
});

onClick("show-console", () => showPanel(true));
onClick("show-sensors", () => showPanel(false));
onClick("reboot", () => type(interrupt + reboot));
onClick("interrupt", () => {
  type(interrupt);
  line.focus();
});
showPanel(true);
