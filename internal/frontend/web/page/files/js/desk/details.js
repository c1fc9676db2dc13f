// The dialog of what a class is made of: its name, the work delivered, the roster, the assignment and the decisions.

/** @import { Choice, Tables } from "../../../desk.js" */
/** @import { Marking } from "./marking.js" */
import { button, counted, el, fill } from "../../drawing/parts.js";
import { byId } from "../dom.js";
import * as cabinet from "./cabinet.js";
import { showOffers } from "./choosing.js";

/** @param {number} time */
export const dated = (time) => new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/**
 * @param {Marking} marking
 * @param {(change: () => Promise<unknown>) => void} change does something, and shows the class afresh
 */
export async function showDetails(marking, change) {
  const { about, roster, deliveries, id } = marking;
  if (!about) return;
  const name = byId("class-name", HTMLInputElement);
  if (document.activeElement !== name) name.value = about.name;
  name.onchange = () => change(() => cabinet.put("markings", [{ ...about, name: name.value.trim() || about.name }]));

  const withdraw = (/** @type {Tables["deliveries"]} */ delivery) =>
    confirm(`Take ${delivery.name} out of this class? Your decisions are kept, in case it comes back.`) && change(() => marking.withdraw(delivery));
  fill(byId("deliveries"), ...deliveries.map((delivery, i) => el("li", "",
    el("span", "", el("b", "", delivery.name), ` ${counted(delivery.listing.entries?.length ?? 0, "file")}, added ${dated(delivery.time)}`),
    button(`withdraw-${i}`, "small", () => withdraw(delivery), "Take out"))));

  // A teacher has the same class next week.
  const others = new Map((await cabinet.all("rosters")).map((other) => [other.file.data, other]));
  const describe = (/** @type {Tables["rosters"]} */ { file, pupils }) => `${file.name} (${counted(pupils, "pupil")})`;
  fill(byId("rosters"), ...(roster
    ? [el("b", "", describe(roster)), button("no-roster", "small", () => change(() => cabinet.remove(["rosters"], [id])), "Take out")]
    : [...others.values()].map((other, i) => button(`roster-${i}`, "small", () => change(() => cabinet.put("rosters", [{ ...other, id }])), `Use ${describe(other)}`))));

  showOffers(byId("other-lessons"), marking.setting.assignment, (/** @type {Choice} */ choice) => change(() => marking.set(choice, about.name)));
}
