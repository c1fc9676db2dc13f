// The board's buttons, under any number of fingers, keys and a mouse at once.

import { board, focusBoard, wobble } from "./board.js";
import { byId } from "./dom.js";
import { on, send } from "./link.js";

/** The buttons under each pointer and key. @type {Map<string, string[]>} */
const fingers = new Map();

/** Those that the board says are down, as in a replay. @type {string[]} */
let pressedOnBoard = [];

const controls = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-button]"));

/** @param {string} button */
const partsOf = (button) => (button === "ab" ? ["a", "b"] : [button]);
const held = () => [...new Set([...fingers.values()].flat())].sort();

/** @param {() => void} change to the fingers */
function move(change) {
  const before = held();
  change();
  const after = held();
  const [landed, lifted] = [after.filter((b) => !before.includes(b)), before.filter((b) => !after.includes(b))];
  if (landed.length > 0) send({ type: "down", button: landed.join("") });
  for (const button of lifted) send({ type: "up", button });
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
 */
export function press(finger, button) {
  const isThere = button === "logo" ? board.dataset.board === "v2" : !button.startsWith("pin") || board.dataset.board !== "";
  if (isThere) move(() => fingers.set(finger, partsOf(button)));
}

/** @param {string} finger */
export const lift = (finger) => move(() => fingers.delete(finger));

export const liftAll = () => move(() => fingers.clear());

export function shake() {
  send({ type: "shake" });
  wobble();
}

/**
 * @param {HTMLElement} control
 * @param {string} button
 */
export function makePressable(control, button) {
  control.dataset.button = button;
  control.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    control.setPointerCapture(event.pointerId);
    press(`pointer ${event.pointerId}`, button);
    focusBoard();
  });
  control.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a long press
  control.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    press(event.code, button);
  });
  // A screen reader or a switch clicks with no pointer and no key.
  control.addEventListener("click", (event) => {
    if (event.detail > 0) return;
    press("click", button);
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
  for (const button of held()) send({ type: "down", button });
  show();
});
