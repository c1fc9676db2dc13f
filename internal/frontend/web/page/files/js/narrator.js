// The display in words, for a screen reader.

/** @import { Reading } from "../../messages.js" */
import { board } from "./board.js";
import { byId } from "./dom.js";
import { on } from "./link.js";
import { note, speak } from "./notify.js";

const narrating = byId("narrate", HTMLInputElement);
let description = "";
let timer = 0;

/**
 * A few lights are given by place, and more row by row.
 * @param {string} frame
 */
function describe(frame) {
  const few = 4;
  const rows = frame.split(":").map((row) => [...row]);
  const lit = rows.flatMap((row, y) => row.flatMap((level, x) => (level === "0" ? [] : `row ${y + 1} column ${x + 1} level ${level}`)));
  if (lit.length === 0) return "The display is dark.";
  if (lit.length <= few) return `Lit: ${lit.join("; ")}.`;
  return rows.map((row, y) => `Row ${y + 1}: ${row.every((level) => level === "0") ? "dark" : row.join(" ")}.`).join(" ");
}

/** @param {Reading} reading */
const readOut = ({ label, value, canBuy }) => `${label}: ${value}${canBuy ? ", and B buys more" : ""}.`;

export const describeDisplay = () => note(description);

on("view", ({ frame, readout }) => {
  const steadyMs = 180; // longer than a step of scrolling text
  const next = readout?.map(readOut).join(" ") ?? describe(frame);
  if (next === description) return;
  board.ariaLabel = description = next;
  clearTimeout(timer);
  if (narrating.checked) timer = setTimeout(() => speak(description), steadyMs);
});
