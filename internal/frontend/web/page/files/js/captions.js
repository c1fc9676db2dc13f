// What the LEDs say, in letters and digits: scrolled text and a game's numbers.

/** @import { Reading } from "../../messages.js" */
import { byId, make, whenChanged } from "./dom.js";
import { on } from "./link.js";
import { speak } from "./notify.js";

const caption = byId("caption");
const readout = byId("readout");

const showTexts = whenChanged((/** @type {{texts: string[], past: boolean}} */ { texts, past }) => {
  const roomForTwo = 30; // characters
  const [latest, earlier] = [...texts].reverse();
  caption.replaceChildren();
  caption.title = texts.join("\n");
  caption.classList.toggle("past", past);
  if (latest === undefined) return;
  if (past) caption.append(make("span", "earlier", "Earlier:"));
  if (earlier && earlier !== latest && earlier.length + latest.length < roomForTwo) caption.append(make("span", "earlier", earlier));
  caption.append(latest);
  if (!past && earlier !== latest) speak(latest, "scroll"); // a loop says its words once
});

/** @param {Reading} reading */
function tile({ label, value, brief, canBuy }) {
  return make("div", canBuy ? "ready" : "", make("dt", "", label), make("dd", "value", String(value)), make("dd", "price", brief));
}

const showReadout = whenChanged((/** @type {Reading[] | null} */ rows) => {
  readout.hidden = rows === null;
  readout.replaceChildren(...(rows ?? []).map(tile));
});

on("view", ({ texts, past, readout }) => {
  showTexts({ texts, past });
  showReadout(readout);
});

on("opened", ({ problems }) => {
  showTexts({ texts: [], past: false });
  if (problems.length > 0) showReadout(null);
});

on("lost", () => {
  showTexts({ texts: [], past: false });
  showReadout(null);
});
