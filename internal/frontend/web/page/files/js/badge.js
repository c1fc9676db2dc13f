// A word beside the board on why it is not simply playing.

/** @import { Clock } from "../../messages.js" */
import { byId, setText } from "./dom.js";
import { on } from "./link.js";
import { speak } from "./notify.js";

const badge = byId("badge");

/** @type {Clock | null} */
let clock = null;
let failed = false;
let finished = false;
let opening = false;
let openingTimer = 0;

function words() {
  if (opening) return "Switching on…";
  if (clock?.waiting) return "";
  if (clock?.searching) return "Looking back…";
  if (clock?.walking) return "Slow motion";
  if (clock?.rewound) return "Rewound";
  if (clock?.paused) return "Paused";
  if (failed) return "Error";
  if (clock?.replaying) return "Playing the check";
  if (clock?.reached) return `Only reaching ${Number(clock.reached.toPrecision(1))}×`;
  return finished ? "Finished" : "";
}

function show() {
  if (badge.textContent !== words()) speak(words(), "badge");
  setText(badge, words());
  badge.classList.toggle("bad", failed && !clock?.paused && !opening);
}

/**
 * Says so when a program is slow to open, as the first is that needs MicroPython downloaded.
 * @param {boolean} awaited
 */
export function showOpening(awaited) {
  const noticeableMs = 400;
  clearTimeout(openingTimer);
  openingTimer = setTimeout(() => {
    opening = awaited;
    show();
  }, awaited ? noticeableMs : 0);
}

on("clock", (next) => {
  clock = next;
  show();
});

on("view", (view) => {
  [failed, finished] = [view.error !== null, view.finished];
  show();
});

on("opened", ({ problems }) => {
  [clock, failed, finished] = [null, problems.length > 0, false];
  show();
});

on("lost", () => {
  [clock, failed, finished] = [null, false, false];
  show();
});
