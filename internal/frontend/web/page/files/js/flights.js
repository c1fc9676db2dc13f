// Packets on their way from one board to the others.

/** @import { Packet } from "../../messages.js" */
/** @import { SeatView } from "./seat.js" */
import { byId, make } from "./dom.js";
import { views } from "./field.js";
import { on } from "./link.js";

const sky = byId("sky");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const flightMs = 600;
const mostInFlight = 40;

/** What each board was last seen to send, and when. @type {WeakMap<SeatView, {says: string, time: number}>} */
const latest = new WeakMap();

/**
 * Packets go from name to name, over the displays and not across them.
 * @param {SeatView} view
 */
const aerialOf = ({ at, element }) => ({ x: at.x, y: at.y - element.offsetHeight / 2 + 4 });

/**
 * @param {HTMLElement} thing
 * @param {SeatView} sender
 * @param {Keyframe[]} frames
 */
function launch(thing, sender, frames) {
  thing.dataset.colour = sender.element.dataset.colour;
  sky.append(thing);
  thing.animate(frames, { duration: flightMs }).onfinish = () => thing.remove();
}

/**
 * @param {SeatView} sender
 * @param {SeatView} receiver
 * @param {{words: string, arrives: boolean}} packet one that does not arrive falls short
 */
function fly(sender, receiver, { words, arrives }) {
  const steps = 10;
  const [from, to] = [aerialOf(sender), aerialOf(receiver)];
  const height = Math.min(Math.hypot(to.x - from.x, to.y - from.y) / 5, 50);
  const frames = Array.from({ length: steps + 1 }, (_, step) => {
    const part = (step / steps) * (arrives ? 1 : 0.65);
    const y = from.y + (to.y - from.y) * part - 4 * height * part * (1 - part);
    return { transform: `translate(${from.x + (to.x - from.x) * part}px, ${y}px)`, opacity: Math.min((steps - step) / (arrives ? 1 : 4), step, 1) };
  });
  launch(make("span", arrives ? "flight" : "flight lost", words), sender, frames);
}

/** @param {Packet} packet */
function show({ from, says, heardBy, lostBy }) {
  const [restMs, repeatMs] = [120, 1500];
  const [sender, now] = [views[from - 1], performance.now()];
  if (!sender || sky.childElementCount > mostInFlight) return;
  const before = latest.get(sender) ?? { says: "", time: -Infinity };
  const isRepeat = says === before.says && now - before.time < repeatMs;
  if (now - before.time < (isRepeat ? flightMs / 2 : restMs)) return;
  latest.set(sender, { says, time: now });

  const { x, y } = aerialOf(sender);
  launch(make("span", "ripple"), sender, [0.1, 1].map((size) => ({ transform: `translate(${x}px, ${y}px) scale(${size})`, opacity: 1 - size })));
  // One copy carries the words, and the rest are dots.
  [...heardBy, ...lostBy].slice(0, mostInFlight).forEach((number, i) => {
    fly(sender, views[number - 1], { words: i === 0 && !isRepeat ? says : "", arrives: heardBy.includes(number) });
  });
}

on("packets", ({ packets, areNew }) => {
  if (areNew && !calm.matches && !document.hidden) packets.filter(({ onAir }) => !onAir).forEach(show);
});
