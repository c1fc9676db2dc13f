// How much of the board's memory for Python the program holds.

import { byId, setText } from "./dom.js";
import { on } from "./link.js";

const meter = byId("heap-meter", HTMLMeterElement);

/** @param {number} bytes */
const kilobytes = (bytes) => (bytes / 1024).toFixed(1);

on("heap", ({ live, size }) => {
  byId("heap").hidden = size === 0;
  meter.value = size && live / size;
  setText(byId("heap-figure"), `${kilobytes(live)} of ${kilobytes(size)} KB`);
});

on("opened", () => (byId("heap").hidden = true));
