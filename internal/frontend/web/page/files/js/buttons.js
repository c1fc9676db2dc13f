// The board's buttons, under any number of fingers, keys and a mouse at once.

import { drawingOf, focusBoard, wobble } from "./board.js";
import { byId } from "./dom.js";
import { on, send } from "./link.js";

/** The buttons under each pointer and key, and which of several boards they are on. 0 is the chosen one. @type {Map<string, {on: number, buttons: string[]}>} */
const fingers = new Map();

/** Those that the board says are down, as in a replay. @type {string[]} */
let pressedOnBoard = [];

const controls = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-button]"));

/** @param {string} button */
const partsOf = (button) => (button === "ab" ? ["a", "b"] : [button]);

/** @param {number} on */
const held = (on = 0, among = [...fingers.values()]) => [...new Set(among.flatMap((finger) => (finger.on === on ? finger.buttons : [])))].sort();
const heldBoards = (among = [...fingers.values()]) => new Set(among.map((finger) => finger.on));

/** @param {() => void} change to the fingers */
function move(change) {
  const earlier = [...fingers.values()];
  change();
  for (const on of heldBoards([...earlier, ...fingers.values()])) {
    const [before, after] = [held(on, earlier), held(on)];
    const [landed, lifted] = [after.filter((b) => !before.includes(b)), before.filter((b) => !after.includes(b))];
    if (landed.length > 0) send({ type: "down", button: landed.join(""), on });
    for (const button of lifted) send({ type: "up", button, on });
  }
  show();
}

function show() {
  const down = [...held(), ...pressedOnBoard];
  for (const control of controls) {
    control.classList.toggle("down", partsOf(control.dataset.button ?? "").every((part) => down.includes(part)));
  }
}

/**
 * @param {string} finger
 * @param {string} button
 * @param {number} on
 */
export function press(finger, button, on = 0) {
  const model = drawingOf(on).dataset.board;
  const isThere = button === "logo" ? model === "v2" : !button.startsWith("pin") || model !== "";
  if (isThere) move(() => fingers.set(finger, { on, buttons: partsOf(button) }));
}

/** @param {string} finger */
export const lift = (finger) => move(() => fingers.delete(finger));

export const liftAll = () => move(() => fingers.clear());

export function shake(on = 0) {
  send({ type: "shake", on });
  wobble(drawingOf(on));
}

/**
 * @param {HTMLElement} control
 * @param {string} button
 * @param {number} on
 */
export function makePressable(control, button, on = 0) {
  control.dataset.button = button;
  control.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    control.setPointerCapture(event.pointerId);
    press(`pointer ${event.pointerId}`, button, on);
    focusBoard();
  });
  control.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a long press
  control.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    press(event.code, button, on);
  });
  // A screen reader or a switch clicks with no pointer and no key.
  control.addEventListener("click", (event) => {
    if (event.detail > 0) return;
    press("click", button, on);
    lift("click");
  });
}

for (const control of controls) makePressable(control, control.dataset.button ?? "");

// The document hears of it even if the control has gone meanwhile.
document.addEventListener("lostpointercapture", (event) => lift(`pointer ${event.pointerId}`));

// No key-up or pointer-up comes to a page that has lost the focus.
addEventListener("blur", liftAll);
document.addEventListener("visibilitychange", liftAll);

// Shake acts as the finger lands, like the pads beside it.
const shaker = byId("shake");
shaker.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  event.preventDefault();
  shaker.setPointerCapture(event.pointerId);
  shaker.classList.add("down");
  shake();
  focusBoard();
});
shaker.addEventListener("lostpointercapture", () => shaker.classList.remove("down"));
shaker.addEventListener("click", (event) => event.detail === 0 && shake());

// While one finger holds a button, browsers make no click of another's tap.
addEventListener("touchend", (event) => {
  const tapped = /** @type {Element} */ (event.target).closest("button:not(.pad, [data-button])");
  if (fingers.size === 0 || !(tapped instanceof HTMLElement)) return;
  event.preventDefault();
  tapped.click();
});

on("view", ({ pressed }) => {
  pressedOnBoard = pressed;
  show();
});

on("opened", () => {
  pressedOnBoard = [];
  for (const on of heldBoards()) for (const button of held(on)) send({ type: "down", button, on });
  show();
});
