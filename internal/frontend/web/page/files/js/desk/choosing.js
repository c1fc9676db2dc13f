// Choosing the assignment: a ready-made one, a file, or one that the address holds.

/** @import { Choice, Lesson } from "../../../desk.js" */
import { button, el, fill } from "../../drawing/parts.js";
import { encode } from "../files.js";
import { fromFragment } from "../sharelink.js";
import * as cabinet from "./cabinet.js";
import { frontClerk } from "./clerk.js";

/** @typedef {{choice: Choice, lesson: Lesson}} Offer */

/** @type {Offer[]} */
export const offers = [];

/** Lists the ready-made assignments, and the teacher's own that a class has been marked by, as they last were. */
export async function listOffers() {
  offers.push(...(await frontClerk.ask("lessons")).map((lesson) => ({ lesson, choice: { name: lesson.name, files: [] } })));
  const own = (await cabinet.all("assignments")).filter(({ choice }) => choice.files.length > 0).sort((one, other) => one.time - other.time);
  for (const { choice } of own) await offer(choice).catch(() => {}); // its own class says what is wrong with it
}

/**
 * Adds an assignment to those on offer, in place of another version of its file.
 * @param {Choice} choice
 */
export async function offer(choice) {
  const made = { choice, lesson: await frontClerk.ask("describe", { state: { assignment: choice } }) };
  const at = offers.findIndex((other) => other.choice.name.toLowerCase() === choice.name.toLowerCase());
  offers.splice(at < 0 ? offers.length : at, 1, made);
  return made;
}

/** The main page links to desk.html?assignment=NAME, or has the teacher's own files in the fragment. */
export async function choiceInAddress() {
  const name = new URLSearchParams(location.search).get("assignment");
  if (!/^#(program|assignment)=/.test(location.hash)) return name ? { name, files: [] } : undefined;
  const { files } = await fromFragment(location.hash);
  return { name: files[0].name, files: await Promise.all(files.map((file) => encode(new File([file.text], file.name)))) };
}

/**
 * @param {Element} parent
 * @param {Choice | undefined} chosen
 * @param {(choice: Choice) => void} choose
 */
export function showOffers(parent, chosen, choose) {
  fill(parent, ...offers.map(({ choice, lesson }) => {
    const card = button(`lesson-${choice.name}`, "lesson", () => choose(choice), el("b", "", lesson.title), el("span", "", choice.files.length > 0 ? choice.name : `${lesson.example}.py`));
    card.ariaPressed = String(choice.name.toLowerCase() === chosen?.name.toLowerCase());
    return card;
  }));
}

/**
 * The assignment that more of a class's files are called after than after the one chosen.
 * @param {string[]} paths
 * @param {string} chosen its name
 */
export function likelierOffer(paths, chosen) {
  const words = paths.flatMap((path) => path.slice(path.lastIndexOf("/") + 1).toLowerCase().split(/\P{L}+/u));
  const count = (/** @type {string} */ name) => words.filter((word) => word === name.toLowerCase()).length;
  const [best] = offers.toSorted((one, other) => count(other.lesson.name) - count(one.lesson.name));
  return best && count(best.lesson.name) > Math.max(2 * count(chosen), paths.length / 4) ? best : undefined;
}
