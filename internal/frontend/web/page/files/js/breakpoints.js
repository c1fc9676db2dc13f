// Breakpoints in the editor's margin. The board moves one that is on a line with no code.

/** @import { Followed, Place } from "../../messages.js" */
import { follow, isOpen, onToggled, setOpen } from "./debugger.js";
import { byId } from "./dom.js";
import { selection } from "./editor.js";
import { on } from "./link.js";
import { decorate, placesNow } from "./marks.js";
import { note, speak } from "./notify.js";
import { embedded, onOpened, present, runningFiles } from "./programs.js";
import { onChanged } from "./project.js";
import { isEditedSinceRun, shownFile, shownFiles } from "./source.js";
import { isSamePlace, watching } from "./watching.js";

/** The board's last answer, unless it is not running. @type {Followed | null} */
let answer = null;

/** The breakpoint that has just been asked for. @type {Place | null} */
let added = null;

/** @param {Place} place */
function canStopAt(place) {
  const running = runningFiles().flatMap((file) => placesNow({ places: [place], countedIn: shownFiles(), untilEdited: true }, file));
  return answer?.noLines === "" && running.some((there) => !answer?.moved.some((moved) => isSamePlace(moved, there)));
}

function show() {
  const project = present();
  const kept = project ? watching(project).breakpoints : []; // which follow edits even while they are hidden
  const places = isOpen() ? kept : [];
  decorate("breakpoint", { places, countedIn: shownFiles() });
  decorate("idle", { places: places.filter((place) => !canStopAt(place)), countedIn: shownFiles() });
}

/** @param {number} line */
function toggle(line) {
  const [project, file] = [present(), shownFile()];
  if (!project || embedded || shownFiles().length === 0) return;
  if (!file) return note("Breakpoints go in the Go, not in its translation.");
  const place = { file: file.name, line };
  const others = watching(project).breakpoints.filter((other) => !isSamePlace(other, place));
  added = isOpen() && others.length < watching(project).breakpoints.length ? null : place;
  watching(project).breakpoints = added ? [...others, place] : others;
  speak(`${added ? "Breakpoint" : "No breakpoint"} on line ${line}`, "breakpoint");
  if (isOpen()) follow();
  else setOpen(true);
  show();
}

export const toggleBreakpoint = () => toggle(selection().text.slice(0, selection().start).split("\n").length);

on("followed", (followed) => {
  const project = present();
  const moveOf = (/** @type {Place} */ place) => followed.moved.find((moved) => isSamePlace(moved, place));
  answer = followed;
  if (project && !isEditedSinceRun() && followed.moved.length > 0) {
    const move = added && moveOf(added);
    if (move?.to) speak(`Breakpoint on line ${move.to}, the next with code`, "breakpoint");
    else if (move) note(`From line ${move.line} on there is no code to stop at.`);
    watching(project).breakpoints = watching(project).breakpoints.map((place) => ({ ...place, line: moveOf(place)?.to || place.line }));
  }
  added = null;
  show();
});

onOpened(() => {
  answer = null;
  show();
});

onChanged((project) => project === present() && show());
onToggled(show);

const gutter = byId("gutter");
gutter.addEventListener("mousedown", (event) => event.preventDefault()); // the keys stay where they were
gutter.addEventListener("click", ({ target }) => target !== gutter && toggle(Number(/** @type {Element} */ (target).textContent)));
