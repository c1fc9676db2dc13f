// Requests to the board that have one answer.

/** @import { Answers, Problem, Question } from "../../messages.js" */
import { on, send } from "./link.js";
import { complain } from "./notify.js";

/** @type {Map<number, {resolve(value: any): void, reject(error: Error): void}>} */
const awaited = new Map();
let lastAsked = 0;
let isUp = false;

/** The board could not do it, or could not be asked. */
export class Refusal extends Error {
  /** @param {Problem | null} problem null if the line is down */
  constructor(problem) {
    super(problem ? problem.text + (problem.needsFirmware ? " Add it under Settings." : "") : "That cannot be done until the board is back.");
    this.problem = problem;
  }
}

/**
 * @template {Question} Q
 * @param {Q} question
 * @returns {Promise<Answers[Q["type"]]>} or a Refusal
 */
export function ask(question) {
  return new Promise((resolve, reject) => {
    if (!isUp) throw new Refusal(null);
    awaited.set(++lastAsked, { resolve, reject });
    send({ ...question, asked: lastAsked });
  });
}

/**
 * Tells the user of a Refusal. Any other error is a fault in the page, and goes on up.
 * @param {unknown} error
 */
export function sayWhyNot(error) {
  if (!(error instanceof Refusal)) throw error;
  complain(error.message);
}

/**
 * For help that nobody has asked for, and that can be done without.
 * @param {unknown} error
 */
export function noneIfRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  return [];
}

on("answer", ({ asked, value, problem }) => {
  if (problem) awaited.get(asked)?.reject(new Refusal(problem));
  else awaited.get(asked)?.resolve(value);
  awaited.delete(asked);
});

on("hello", () => (isUp = true));

on("lost", () => {
  isUp = false;
  for (const { reject } of awaited.values()) reject(new Refusal(null));
  awaited.clear();
});
