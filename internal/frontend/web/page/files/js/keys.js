// The keyboard. The game's keys are the same as in the terminal.

import { toggleBigView } from "./appearance.js";
import { focusBoard } from "./board.js";
import { toggleBreakpoint } from "./breakpoints.js";
import { lift, liftAll, press, shake } from "./buttons.js";
import { debuggerKey, toggleDebugger } from "./debugger.js";
import { byId } from "./dom.js";
import { secondPlayer } from "./field.js";
import { describeDisplay } from "./narrator.js";
import { buttonOfDigit } from "./parts.js";
import { embedded, restart } from "./programs.js";
import { layFlat, lean } from "./sensors.js";
import { toggleMute } from "./sound.js";
import { run } from "./source.js";
import { changeSpeed, goBack, step, togglePause } from "./transport.js";

/** @type {Record<string, string>} */
const buttons = { a: "a", arrowleft: "a", b: "b", arrowright: "b", " ": "ab", arrowdown: "ab", t: "logo" };

/** @type {Record<string, () => void>} */
const commands = {
  s: shake,
  arrowup: () => shake(secondPlayer()),
  o: layFlat,
  p: togglePause,
  r: restart,
  m: toggleMute,
  f: toggleBigView,
  d: describeDisplay,
  w: debuggerKey("slowly"),
  h: debuggerKey("first"),
  x: debuggerKey("breakpoint"),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "?": () => byId("show-help").click(),
};

/** These go on for as long as their key is held. @type {Record<string, () => void>} */
const repeating = {
  i: () => lean(0, -1),
  k: () => lean(0, 1),
  j: () => lean(-1, 0),
  l: () => lean(1, 0),
  ".": step,
  ",": goBack,
  n: debuggerKey("over"),
  e: debuggerKey("into"),
  u: debuggerKey("out"),
  z: debuggerKey("back"),
};

/** With Ctrl, or on a Mac with Command, these work in the editor too. @type {Record<string, () => unknown>} */
const controlled = { enter: run, s: run, g: toggleDebugger, b: toggleBreakpoint };

/** A frame has no controls for these, so nothing would show what they had done. */
const unframed = ["f", "-", "+", "=", ".", ","];

/** The focus is where a click left it, and was not taken there with Tab. */
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), { capture: true });

/**
 * On a Greek or Cyrillic layout, a letter is known by its place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const foreignLetter = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (foreignLetter ? code.slice(3) : key).toLowerCase();
}

/**
 * A place for typing keeps every key. Any other control keeps only those that work it, and only if Tab led there.
 * @param {Element} target
 * @param {string} key
 */
function belongsTo(target, key) {
  if (target.closest("dialog, [popover], textarea, input:not([type=range], [type=checkbox])")) return true;
  if (byPointer) return false;
  if (key === " ") return target.matches("button, select, summary, [type=checkbox]");
  if (key === "arrowup" || key === "arrowdown") return target.matches("input, pre, select, .table, .log");
  return key.startsWith("arrow") && target.matches("input, pre, .table");
}

/**
 * Escape gives the keys back to the board. A list that is open hears the key go down itself.
 * @param {KeyboardEvent} event
 */
function leaveControl({ key, target, isComposing }) {
  const control = /** @type {Element} */ (target);
  if (key === "Escape" && !isComposing && control.matches("input, pre, select") && !control.closest("dialog, [popover]")) focusBoard();
}

addEventListener("keydown", (event) => {
  const key = nameOf(event);
  leaveControl(event);
  if (key === "tab") byPointer = false;
  if ((event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && Object.hasOwn(controlled, key)) {
    event.preventDefault();
    controlled[key]();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || belongsTo(/** @type {Element} */ (event.target), key)) return;
  const button = /^\d$/.test(key) ? buttonOfDigit(key) : buttons[key];
  if (!button && ![commands, repeating].some((keys) => Object.hasOwn(keys, key))) return;
  if (embedded && unframed.includes(key)) return;
  event.preventDefault();
  repeating[key]?.();
  if (event.repeat) return;
  if (button) press(event.code, button, key.startsWith("arrow") ? secondPlayer() : 0);
  commands[key]?.();
});

addEventListener("keyup", (event) => {
  if (event.target instanceof HTMLSelectElement) leaveControl(event);
  if (event.key === "Meta") liftAll(); // macOS keeps other keys' ups to itself while Command is down
  else lift(event.code);
});

// After a click on one of the board's controls, Space and the arrows are still the game's.
const stage = byId("stage");
stage.addEventListener("change", () => byPointer && focusBoard());
stage.addEventListener("click", (event) => {
  if (event.detail > 0 && /** @type {Element} */ (event.target).closest("button, input")) focusBoard();
});
