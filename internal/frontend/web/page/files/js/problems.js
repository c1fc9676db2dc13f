// What has gone wrong with the program, and the machine's remarks, below the editor.

/** @import { Problem } from "../../messages.js" */
import { byId, make, whenChanged } from "./dom.js";
import { askForFirmware } from "./firmware.js";
import { on } from "./link.js";
import { calibrate } from "./motion.js";

/** @type {{changed(problems: Problem[]): void, chosen(problem: Problem): void} | undefined} */
let editor;

/** @param {NonNullable<typeof editor>} listener */
export const onProblems = (listener) => (editor = listener);

/** @param {string} hint with its code in backticks */
export const withCode = (hint) => hint.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", "", part) : part));

/** @param {Problem} problem */
function describe(problem) {
  const what = make(problem.line ? "button" : "p", "what", problem.text);
  if (problem.line) what.addEventListener("click", () => editor?.chosen(problem));
  const box = make("div", "problem", what, make("p", "values", problem.values ?? ""), make("p", "hint", ...withCode(problem.hint ?? "")));
  if (problem.needsFirmware) {
    const editorLink = make("a", "", "python.microbit.org");
    Object.assign(editorLink, { href: "https://python.microbit.org", target: "_blank", rel: "noreferrer" });
    const button = make("button", "chip primary", "Choose that hex file");
    button.addEventListener("click", askForFirmware);
    box.append(make("p", "", "Press Save on any project at ", editorLink, ", and drop the file here. It holds MicroPython, which this browser will keep."), button);
  }
  return box;
}

/** @param {string} notice */
function remark(notice) {
  if (!notice.includes("compass to be calibrated")) return make("p", "problem notice", notice);
  const button = make("button", "chip primary", "Calibrate");
  button.addEventListener("click", calibrate);
  return make("p", "problem notice", "The compass is waiting for the board to be tilted about.  ", button);
}

const show = whenChanged((/** @type {{problems: Problem[], notices: string[]}} */ { problems, notices }) => {
  byId("problems").replaceChildren(...problems.map(describe), ...notices.map(remark));
  editor?.changed(problems);
});

on("opened", ({ problems }) => show({ problems, notices: [] }));
on("view", ({ error, notices }) => show({ problems: error ? [error] : [], notices }));
