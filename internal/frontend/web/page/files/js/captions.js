// What the LEDs say, in letters and digits: scrolled text and the clicker's numbers.

/** @import { Reading } from "../../messages.js" */
import { byId, make, whenChanged } from "./dom.js";
import { on } from "./link.js";
import { speak } from "./notify.js";

const caption = byId("caption");
const readout = byId("readout");

const showTexts = whenChanged((/** @type {string[]} */ texts) => {
  const roomForTwo = 30; // characters
  const [latest, earlier] = [...texts].reverse();
  caption.replaceChildren();
  caption.title = texts.join("\n");
  if (latest === undefined) return;
  if (earlier && earlier !== latest && earlier.length + latest.length < roomForTwo) caption.append(make("span", "earlier", earlier));
  caption.append(latest);
  speak(latest, "scroll");
});

/** @param {Reading} reading */
function tile({ label, value, price, needs, canBuy }) {
  const advice = price === 0 ? "A earns" : canBuy ? "B buys" : `needs ${needs}`;
  return make("div", canBuy ? "ready" : "", make("dt", "", label), make("dd", "value", String(value)), make("dd", "price", advice));
}

const showReadout = whenChanged((/** @type {Reading[] | null} */ rows) => {
  readout.hidden = rows === null;
  readout.replaceChildren(...(rows ?? []).map(tile));
});

on("view", (view) => {
  showTexts(view.texts);
  showReadout(view.readout);
});

on("opened", ({ problems }) => {
  showTexts([]);
  if (problems.length > 0) showReadout(null);
});
