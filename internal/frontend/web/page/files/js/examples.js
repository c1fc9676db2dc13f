// New: a program to type in at once, and below it other examples to start from.

/** @import { Project } from "./project.js" */
/** @import { Example } from "../../messages.js" */
import { byId, make, onClick } from "./dom.js";
import { goToEnd, goToLine } from "./editor.js";
import { lineupOf } from "./lineup.js";
import { on } from "./link.js";
import { clearToasts } from "./notify.js";
import { arrange, choose, lineup, onOpened, present } from "./programs.js";
import { onChanged } from "./project.js";
import { projectFrom } from "./projects.js";

const choices = byId("example-choices");

/** @type {Example[]} */
let examples = [];

/** The project that is to have the keys when it opens. @type {Promise<Project> | undefined} */
let awaited;

/**
 * An example joins the user's projects once something is done to it.
 * @param {Example} example
 */
export const projectOfExample = ({ title, text, file }) => projectFrom({ name: title, listed: false }, [{ name: file, text }]);

/**
 * @param {Example} example
 * @param {boolean} onAllBoards it brings as many as it needs; otherwise it is for the chosen one
 */
function begin(example, onAllBoards) {
  clearToasts();
  awaited = projectOfExample(example);
  void (onAllBoards ? arrange(lineupOf(...Array(example.boards).fill(awaited))) : choose(awaited));
}

// Letters that are typed before it has opened are not meant for the board.
addEventListener("keydown", (event) => awaited && event.key.length === 1 && event.stopPropagation(), { capture: true });
addEventListener("pointerdown", () => (awaited = undefined));

/** @param {Example} example */
function exampleButton(example) {
  const button = make("button", "chip", example.title);
  button.title = example.summary.replace(/^./, (first) => first.toUpperCase());
  button.hidden = example.isLesson;
  button.addEventListener("click", () => begin(example, lineup()?.seats.every(({ project }) => project === present()) ?? true));
  return button;
}

/** The lessons wait behind one button, so that a beginner has few to choose from. */
function moreButton() {
  const more = make("button", "chip", "More…");
  more.title = "Examples with pins, sensors, speech and radio";
  more.addEventListener("click", () => {
    const lessons = [...choices.querySelectorAll("button")].filter((button) => button.hidden);
    for (const button of lessons) button.hidden = false;
    lessons[0].focus();
    more.remove();
  });
  return more;
}

function show() {
  const project = present();
  byId("examples").hidden = project?.kind !== "file" || project.about.listed === true;
  examples.forEach(({ text }, i) => (choices.children[i].ariaCurrent = String(text === project?.files[0]?.text)));
}

on("hello", (hello) => {
  examples = hello.examples;
  choices.replaceChildren(...examples.map(exampleButton), moreButton());
});

onOpened(async (project) => {
  const example = awaited;
  awaited = undefined;
  show();
  if (project !== (await example)) return;
  // The starter is there to be added to, and the others to be read from the top.
  if (choices.children[0].ariaCurrent === "true") goToEnd();
  else goToLine(1);
});

onChanged(show);
onClick("new", () => examples.length > 0 && begin(examples[0], false));
