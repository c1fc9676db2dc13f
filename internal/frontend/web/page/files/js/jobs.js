// Questions that take seconds, one at a time. They go down a second line, so that the board plays on, and closing it cancels them.

/** @import { Line } from "./line.js" */
/** @import { Answers, Question } from "../../messages.js" */
/** @import { Progress } from "../../task.js" */
import { Refusal } from "./asking.js";
import { byId, onClick, setText } from "./dom.js";
import { allFirmware } from "./firmware.js";
import { host, openLine } from "./line.js";

/** A worker is slow to start, so it is kept for the next job. A socket takes one of the server's boards, so it is not. */
const keptMs = host.board === "worker" ? 600_000 : 0;

const bar = byId("job-progress", HTMLProgressElement);

/** @type {{line: Line, greeted: Promise<unknown>, given: WeakSet<object>} | undefined} */
let open;

/** @type {{resolve(value: any): void, reject(error: Error): void} | undefined} */
let job;
let closing = 0;

function hangUp() {
  open?.line.close();
  open = undefined;
}

/** @param {Progress} progress */
function showProgress({ done, of }) {
  [bar.max, bar.value] = [of, done];
}

function dial() {
  let greet = () => {};
  const greeted = new Promise((resolve) => (greet = () => resolve(null)));
  const line = openLine(
    ({ type, body }) => {
      if (type === "hello") greet();
      if (type === "progress") showProgress(body);
      if (type === "answer" && body.problem) job?.reject(new Refusal(body.problem));
      if (type === "answer") job?.resolve(body.value);
    },
    (why) => {
      open = undefined;
      job?.reject(new Refusal({ text: why }));
    },
  );
  return { line, greeted, given: new WeakSet() };
}

/** @param {Question} question */
async function put(question) {
  const mine = (open ??= dial());
  const [firmware] = await Promise.all([allFirmware(), mine.greeted]);
  if (mine !== open) return;
  for (const hex of firmware.filter((file) => !mine.given.has(file))) {
    mine.given.add(hex);
    mine.line.send({ type: "firmware", data: hex.data });
  }
  mine.line.send({ ...question, asked: 1 });
}

/** @param {string} words "" when there is no job */
function showBusy(words) {
  const hadFocus = byId("job").contains(document.activeElement) || byId("task-actions").contains(document.activeElement);
  byId("job").hidden = !words;
  byId("task-actions").hidden = Boolean(words);
  setText(byId("job-words"), words);
  bar.removeAttribute("value");
  if (hadFocus) byId(words ? "cancel-job" : "task-body").focus({ preventScroll: true });
}

/**
 * Takes the place of any job that is going on.
 * @template {Question} Q
 * @param {string} words what is being done
 * @param {Q} question
 * @returns {Promise<Answers[Q["type"]] | null>} null if it is cancelled; or a Refusal
 */
export function work(words, question) {
  cancel();
  clearTimeout(closing);
  showBusy(words);
  return new Promise((resolve, reject) => {
    const ending = (/** @type {(outcome: any) => void} */ settle) => (/** @type {unknown} */ outcome) => {
      job = undefined;
      showBusy("");
      closing = setTimeout(hangUp, keptMs);
      settle(outcome);
    };
    job = { resolve: ending(resolve), reject: ending(reject) };
    void put(question);
  });
}

export function cancel() {
  if (job) hangUp();
  job?.resolve(null);
}

onClick("cancel-job", cancel);
