// Tilt, light, temperature, sound level, heading and a magnet.

import { board } from "./board.js";
import { byId, onClick } from "./dom.js";
import { on, send } from "./link.js";

const gravity = 1024; // in the accelerometer's milli-g
const pad = byId("tilt-pad");
const sliders = Object.fromEntries(["sensors", "motion"].flatMap((id) => [...byId(id).querySelectorAll("input")]).map((input) => [input.name, input]));
const levels = /** @type {const} */ (["light", "temperature", "sound", "heading", "magnet"]);

/** As the board last reported them. @type {Record<string, number>} */
let sensed = {};

/** Sliders that have been moved, and that the board has yet to report so. @type {Set<string>} */
const ahead = new Set();

function show() {
  for (const slider of Object.values(sliders)) slider.nextElementSibling?.replaceChildren(slider.value);
  byId("rose").style.setProperty("--heading", sliders.heading.value);
  for (const { style } of [board, pad]) {
    for (const axis of ["x", "y"]) style.setProperty(`--${axis}`, String(sliders[axis].valueAsNumber / gravity));
  }
}

/**
 * The pull stays one g in all, however the board is turned.
 * @param {number} right
 * @param {number} towards
 */
function tilt(right, towards) {
  const excess = Math.max(Math.hypot(right, towards) / gravity, 1);
  sliders.x.valueAsNumber = right / excess;
  sliders.y.valueAsNumber = towards / excess;
  const [x, y] = [sliders.x.valueAsNumber, sliders.y.valueAsNumber];
  ahead.add("x").add("y");
  send({ type: "tilt", x, y, z: -Math.round(Math.sqrt(Math.max(gravity ** 2 - x ** 2 - y ** 2, 0))) });
  show();
}

/**
 * @param {number} right in steps of a quarter of a g
 * @param {number} towards
 */
export function lean(right, towards) {
  tilt(sliders.x.valueAsNumber + (right * gravity) / 4, sliders.y.valueAsNumber + (towards * gravity) / 4);
}

export const layFlat = () => tilt(0, 0);

/** @param {PointerEvent} event */
function drag(event) {
  if (!pad.hasPointerCapture(event.pointerId)) return;
  const { left, top, width } = pad.getBoundingClientRect();
  const scale = gravity / (0.35 * width);
  tilt((event.clientX - left - width / 2) * scale, (event.clientY - top - width / 2) * scale);
}

pad.addEventListener("pointermove", drag);
pad.addEventListener("pointerdown", (event) => {
  pad.setPointerCapture(event.pointerId);
  drag(event);
});

for (const axis of ["x", "y"]) sliders[axis].addEventListener("input", () => lean(0, 0));
for (const type of levels) {
  sliders[type].addEventListener("input", () => {
    ahead.add(type);
    send({ type, value: sliders[type].valueAsNumber });
    show();
  });
}
onClick("level", layFlat);

function followBoard() {
  let moved = false;
  for (const [name, value] of Object.entries(sensed)) {
    if (sliders[name].valueAsNumber === value) ahead.delete(name);
    else if (!ahead.has(name)) [sliders[name].valueAsNumber, moved] = [value, true];
  }
  if (moved) show();
}

on("opened", (opened) => {
  sliders.light.disabled = sliders.temperature.disabled = sliders.magnet.disabled = opened.board === "";
  sliders.sound.disabled = byId("logo", HTMLButtonElement).disabled = opened.board !== "v2";
  ahead.clear();
});

on("view", ({ senses }) => {
  sensed = senses;
  followBoard();
});

on("sought", () => {
  ahead.clear();
  followBoard();
});

show();
