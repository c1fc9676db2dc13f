// The debugger's card: opening it, and its controls.

/** @import { Move } from "../../messages.js" */
import { byId, onClick, whenChanged } from "./dom.js";
import { on, send } from "./link.js";
import { note } from "./notify.js";
import { preview } from "./preview.js";
import { embedded, onOpened, present, rerun, runningFiles } from "./programs.js";
import { run } from "./source.js";
import { watching } from "./watching.js";

const card = byId("debugger");
const slowly = byId("move-slowly");
let playId = 0;
let isRunning = false;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onToggled = (listener) => listeners.push(listener);

export const isOpen = () => !card.hidden;

function show() {
  const project = present();
  card.hidden = embedded || !project || !watching(project).isOpen;
  byId("debug").ariaExpanded = String(isOpen());
}

/** Tells the board what is wanted of it now. */
export function follow() {
  const project = present();
  if (project) send({ type: "follow", id: playId, follow: watching(project).follow(runningFiles()) });
}

/** @param {boolean} open */
export function setOpen(open) {
  const project = present();
  if (!project || embedded) return;
  if (card.contains(document.activeElement)) byId("debug").focus();
  watching(project).isOpen = open;
  show();
  follow();
  if (!open && !isRunning && project.kind === "game") void rerun(); // it may have lacked only the firmware
  for (const listener of listeners) listener();
}

export function toggleDebugger() {
  setOpen(!isOpen());
  if (isOpen()) card.scrollIntoView({ block: "nearest" }); // on a narrow screen it is below the code
}

/** @param {Move} where */
export const move = (where) => send({ type: "move", move: where });

/** @type {Record<string, () => void>} */
const controls = {
  over: () => move({ to: "over" }),
  into: () => move({ to: "into" }),
  out: () => move({ to: "out" }),
  back: () => move({ to: "back" }),
  slowly: () => (slowly.ariaPressed === "true" ? send({ type: "pause" }) : move({ to: "slowly" })),
  breakpoint() {
    const project = present();
    if (project && watching(project).breakpoints.length > 0) move({ to: "breakpoint" });
    else note("There is no breakpoint yet. Click a line's number to set one.");
  },
  first() {
    const project = present();
    if (project) watching(project).atFirstLine = true;
    void run();
  },
};

/**
 * For a key, which does nothing while its control is out of sight.
 * @param {string} name
 */
export const debuggerKey = (name) => () => isOpen() && !byId("moves").hidden && controls[name]();

for (const [name, action] of Object.entries(controls)) onClick(`move-${name}`, action);
onClick("debug", toggleDebugger);
onClick("close-debugger", () => setOpen(false));

onOpened((_, { id, problems }) => {
  [playId, isRunning] = [id, problems.length === 0];
  byId("moves").hidden = false;
  slowly.ariaPressed = "false";
  show();
});

on("followed", ({ noLines, needsBoard }) => {
  byId("moves").hidden = noLines !== "" && !needsBoard;
  if (needsBoard && isOpen()) void rerun();
});

on("stack", ({ state }) => (slowly.ariaPressed = String(state === "slow")));

// On a phone the board is out of sight, so the card has a small copy of the display.
const showGlimpse = whenChanged((/** @type {string} */ frame) => byId("glimpse").replaceChildren(preview(frame)));
let lastFrame = "";
on("view", ({ frame }) => {
  lastFrame = frame;
  if (isOpen()) showGlimpse(frame);
});
onToggled(() => showGlimpse(lastFrame));
