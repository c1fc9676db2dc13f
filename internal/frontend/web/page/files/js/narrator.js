// The display in words, for a screen reader.

/** @import { Reading } from "../../messages.js" */
import { board } from "./board.js";
import { byId } from "./dom.js";
import { on } from "./link.js";
import { hush, note, speak } from "./notify.js";
import { describeParts } from "./parts.js";

const narrating = byId("narrate", HTMLInputElement);
const list = new Intl.ListFormat("en-GB");
let description = "";
let timer = 0;

/**
 * For a picture with no name. A few lights are given by place, and more row by row.
 * @param {string} frame
 */
function describe(frame) {
  const few = 4;
  const lit = frame.split(":").flatMap((row, y) => [...row].flatMap((level, x) => (level === "0" ? [] : { row: y + 1, column: x + 1, level })));
  if (lit.length === 0) return "The display is dark.";
  if (lit.length === 25) return "Every light is on.";
  if (lit.length <= few) return `Lit: ${lit.map(({ row, column, level }) => `row ${row} column ${column} level ${level}`).join("; ")}.`;
  const rows = [...new Set(lit.map(({ row }) => row))].map((row) => {
    const columns = lit.filter((light) => light.row === row).map(({ column }) => String(column));
    return `Row ${row}: ${columns.length === 5 ? "all" : list.format(columns)}.`;
  });
  return `${lit.length} lights. ${rows.join(" ")}`;
}

/** @param {Reading} reading */
const readOut = ({ label, value, canBuy, brief }) => `${label}: ${value}${canBuy ? `, and ${brief}` : ""}.`;

export const describeDisplay = () => note([description, ...describeParts()].join("\n"));

/** @param {string} next */
function narrate(next) {
  const steadyMs = 180; // longer than a step of scrolling text
  if (next === description) return;
  board.ariaLabel = description = next;
  clearTimeout(timer);
  speak("", "picture");
  if (narrating.checked) timer = setTimeout(() => speak(description, "picture"), steadyMs);
}

on("view", ({ frame, picture, readout }) => narrate(readout?.map(readOut).join(" ") ?? (picture || describe(frame))));

for (const ending of /** @type {const} */ (["opened", "lost"])) {
  on(ending, () => {
    hush();
    clearTimeout(timer);
    board.ariaLabel = description = describe("");
  });
}
