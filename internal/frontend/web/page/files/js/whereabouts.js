// Where the program is: in words, and as marks in the editor. The board counts lines in the
// text that it runs, so here they are followed to the text that is shown.

/** @import { Place, Scope, Stack } from "../../messages.js" */
import { isOpen, onToggled } from "./debugger.js";
import { byId, setText, whenChanged } from "./dom.js";
import { on } from "./link.js";
import { decorate, placesNow } from "./marks.js";
import { speak } from "./notify.js";
import { onOpened, present, runningFiles } from "./programs.js";
import { onChanged } from "./project.js";
import { isEditedSinceRun, showPlace, shownFiles } from "./source.js";
import { revealInnermost, showScopes } from "./variables.js";
import { linesOf, watching } from "./watching.js";

/** @type {Stack | null} */
let stack = null;

let play = 0;
let isFinished = false;

/** The running line is to be shown once, unless a breakpoint says where they are looking. */
let isNewlyOpen = false;

/** Why there is no stack. */
let excuse = "";

/** The call whose line has been asked for. @type {Scope | null} */
let chosen = null;

/** The innermost call that is in the program's own source. */
const innermost = () => stack?.scopes.findLast(({ file, line }) => line > 0 && runningFiles().some(({ name }) => name === file));

/** @param {Place} place */
function nameOf(place) {
  if (place.line === 0 || place.file.startsWith("<")) return ""; // typed at the prompt, or given to exec
  const now = shownFiles().flatMap((file) => placesNow({ places: [place], countedIn: runningFiles(), untilEdited: true }, file)).at(0);
  if (!now) return "an edited line";
  return shownFiles().length > 1 ? `${now.file} line ${now.line}` : `line ${now.line}`;
}

/** @param {Stack} shown */
function words({ state, scopes }) {
  const call = innermost();
  if (state === "raising" || state === "failed") return call ? `Error at ${nameOf(call)}` : "Error";
  if (!call && scopes.length === 0) return state === "playing" ? "Switching on…" : "Paused";
  if (!call) return isFinished ? "The program has ended" : "No line is running";
  return state === "playing" ? "Playing" : `${{ slow: "Slowly,", paused: "Paused", breakpoint: "Breakpoint" }[state]} at ${nameOf(call)}`;
}

const mark = Object.fromEntries(["running", "stopped", "calling", "unrun"].map((className) => {
  const show = whenChanged((/** @type {{places: Place[], play: number}} */ { places }) => {
    decorate(className, { places, countedIn: runningFiles(), untilEdited: true });
  });
  return [className, (/** @type {Place[]} */ places) => show({ places: places.map(({ file, line }) => ({ file, line })), play })];
}));

function show() {
  const call = innermost();
  const isEdited = isEditedSinceRun();
  byId("debugger").dataset.state = stack?.state ?? "none";
  setText(byId("whereabouts"), stack ? words(stack) : excuse);
  byId("outdated").hidden = !stack || !isEdited;
  mark.running(call && stack?.state === "playing" ? [call] : []);
  mark.stopped(call && stack?.state !== "playing" ? [call] : []);
  mark.calling(chosen ? [chosen] : []);
  mark.unrun(stack && !isEdited ? stack.neverRan : []); // or a new line would look as if it had run
  showScopes(stack?.scopes ?? [], nameOf, choose);
}

/** @param {Scope} scope */
function choose(scope) {
  chosen = stack?.state === "playing" ? null : scope;
  showPlace(scope, true);
  speak(`${nameOf(scope)}: ${textAt(scope)}`, "step");
  show();
}

/** @param {Place} place */
const textAt = ({ file, line }) => linesOf(runningFiles(), file)[line - 1]?.trim() ?? "";

/** @param {Stack} shown */
function announce(shown) {
  const most = 3;
  const call = innermost();
  const changes = shown.scopes.flatMap(({ variables }) => variables.filter(({ changed }) => changed)).slice(-most);
  const where = words(shown) + (call?.function ? `, in ${call.function}` : "") + (call ? `: ${textAt(call)}` : "");
  speak([where, ...changes.map(({ name, value }) => `${name} is ${value}`)].join(". "), "step");
}

on("stack", (next) => {
  if (!isOpen()) return;
  const hasStopped = next.state !== "playing" && (next.arrived || next.state !== stack?.state);
  stack = next;
  if (hasStopped || next.state === "playing") chosen = null;
  show();
  const call = innermost();
  if (call && (hasStopped || isNewlyOpen)) showPlace(call);
  if (call) isNewlyOpen = false;
  if (!hasStopped) return;
  revealInnermost();
  announce(next);
});

/** @param {string} why */
function forget(why) {
  [stack, chosen, excuse] = [null, null, why];
  show();
}

on("followed", ({ noLines, needsBoard }) => {
  if (!noLines) return;
  forget(needsBoard ? "Switching on…" : `${noLines[0].toUpperCase()}${noLines.slice(1)}. You can still pause it, and drag the timeline back.`);
  speak(excuse, "step");
});

let failure = "";
onOpened((_, { id, problems }) => {
  [play, failure] = [id, problems.length > 0 ? "The program could not start. The reason is under its code." : ""];
  forget(failure || "Switching on…");
});

on("lost", () => forget(""));
on("view", ({ finished }) => (isFinished = finished));

onToggled(() => {
  const project = present();
  isNewlyOpen = isOpen() && project !== undefined && watching(project).breakpoints.length === 0;
  forget(failure);
});

onChanged((project) => project === present() && isOpen() && show());
