// The compass, and the gestures. The sliders for the heading and the magnet are among the sensors'.

import { wobble } from "./board.js";
import { shake } from "./buttons.js";
import { byId, make, onClick } from "./dom.js";
import { on, send } from "./link.js";
import { note } from "./notify.js";

const rose = byId("rose");
const heading = byId("heading", HTMLInputElement);

/** @param {PointerEvent} event */
function drag(event) {
  if (!rose.hasPointerCapture(event.pointerId)) return;
  const { left, right, top, bottom } = rose.getBoundingClientRect();
  const radians = Math.atan2(event.clientX - (left + right) / 2, (top + bottom) / 2 - event.clientY);
  heading.valueAsNumber = (Math.round((radians * 180) / Math.PI) + 360) % 360;
  heading.dispatchEvent(new Event("input"));
}

rose.addEventListener("pointermove", drag);
rose.addEventListener("pointerdown", (event) => {
  rose.setPointerCapture(event.pointerId);
  drag(event);
});

export function calibrate() {
  send({ type: "calibrate" });
  note("When the compass asks to be calibrated, the board tilts itself. That takes a few seconds.");
}

onClick("calibrate", calibrate);

/** @param {string} name */
function gestureButton(name) {
  const button = make("button", "chip", name);
  button.dataset.gesture = name;
  button.addEventListener("click", () => {
    if (name === "shake") return shake();
    send({ type: "gesture", text: name });
    if (/^\dg$|^freefall$/.test(name)) wobble();
  });
  return button;
}

on("hello", ({ gestures }) => byId("gestures").replaceChildren(...gestures.map(gestureButton)));
