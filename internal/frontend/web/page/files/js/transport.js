// Time: pausing, stepping, speed and the timeline.

/** @import { Clock } from "../../messages.js" */
import { byId, onClick, setIcon, setText } from "./dom.js";
import { on, send } from "./link.js";
import { note, speak } from "./notify.js";
import { restart } from "./programs.js";

const timeline = byId("timeline", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const pauses = [byId("pause"), byId("play-on")]; // the debugger has its own

/** @type {Clock} */
const powerOn = { ms: 0, end: 0, paused: false, rewound: false, waiting: false, walking: false, searching: false, replaying: false, speed: 1, reached: 0, sampled: false };
let clock = powerOn;
let dragging = false;

/** Where the user wants to be. One seek is asked for at a time, so a drag never queues them up. @type {number | null} */
let wanted = null;
let asked = 0;

const isStill = () => clock.paused && !clock.walking && !clock.searching;

/** @param {number} ms */
export function formatTime(ms) {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function show() {
  const ms = wanted ?? clock.ms;
  setText(byId("time"), formatTime(ms));
  for (const pause of pauses) {
    setIcon(pause, isStill() ? "play" : "pause");
    pause.ariaLabel = !isStill() ? "Pause" : clock.rewound ? "Play on from here" : "Play";
  }
  byId("stage").classList.toggle("waiting", clock.waiting);
  // A screen reader would read out every tick of a slider that has the focus.
  if (dragging || (document.activeElement === timeline && !clock.paused)) return;
  timeline.max = String(clock.end);
  timeline.value = String(ms);
  timeline.ariaValueText = `${formatTime(ms)} of ${formatTime(clock.end)}`;
}

/** @param {number} ms */
function seek(ms) {
  const idle = wanted === null;
  if (clock.end === 0) return;
  wanted = Math.min(Math.max(ms, 0), clock.end);
  if (idle) send({ type: "seek", ms: (asked = wanted) });
  show();
}

function arrived() {
  const next = wanted;
  wanted = null;
  if (next !== null && next !== asked) seek(next);
  else show();
}

/** @param {number} ms */
const skip = (ms) => seek((wanted ?? clock.ms) + ms);

export const goBack = () => skip(-3000);
export const step = () => send({ type: "step" });
export const togglePause = () => send({ type: isStill() ? "resume" : "pause" });
const sendSpeed = () => send({ type: "speed", speed: Number(speed.value) });

/** @param {number} steps */
export function changeSpeed(steps) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + steps, 0), speed.length - 1);
  sendSpeed();
}

timeline.addEventListener("input", () => seek(timeline.valueAsNumber));
timeline.addEventListener("pointerdown", () => (dragging = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (dragging = false));

// The slider's own step is a millisecond, which is no use to a key.
timeline.addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  skip(direction * (event.shiftKey ? 50 : 500));
});

speed.addEventListener("change", sendSpeed);
onClick("restart", restart);
onClick("back", goBack);
for (const pause of pauses) onClick(pause.id, togglePause);
onClick("step", step);
for (const id of ["scene", "start"]) onClick(id, () => clock.waiting && send({ type: "resume" }));

on("hello", sendSpeed);
on("note", note);
on("sought", arrived);
on("refused", ({ request }) => request === "seek" && arrived());

on("clock", (next) => {
  if (next.waiting && !clock.waiting) speak(byId("start").textContent, "badge");
  if (next.speed !== clock.speed) speed.value = String(next.speed);
  clock = next;
  show();
});

on("opened", (opened) => {
  speed.value = String(opened.speed);
  [clock, wanted] = [{ ...powerOn, speed: opened.speed }, null];
  show();
});
