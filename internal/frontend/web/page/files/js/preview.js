// A small picture of the display.

import { make } from "./dom.js";

/** @param {string} frame */
export function preview(frame) {
  const leds = [...frame.replaceAll(":", "")].map((level) => {
    const led = make("span", "led");
    led.dataset.level = level;
    return led;
  });
  return make("span", "preview", ...leds);
}
