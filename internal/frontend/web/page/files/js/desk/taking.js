// Putting what the teacher has brought into a class: a new one, or one that is already on the desk.

/** @import { Brought, Choice, Listing, Tables } from "../../../desk.js" */
import { counted } from "../../drawing/parts.js";
import { showDialog } from "../dialogs.js";
import { byId, setText } from "../dom.js";
import { encode } from "../files.js";
import { note } from "../notify.js";
import { reading, unpack } from "./bringing.js";
import * as cabinet from "./cabinet.js";
import { frontClerk } from "./clerk.js";
import { dated } from "./details.js";
import { Marking, newId, sumsOf } from "./marking.js";

/**
 * @param {Marking} marking
 * @param {Brought[]} work
 * @param {Choice | undefined} choice
 */
async function unpackInto(marking, work, choice) {
  let found = 0;
  const show = () => setText(byId("unpacking"), `Unpacking… ${found > 0 ? `${counted(found, "program")} so far` : ""}`);
  show();
  return unpack(work, choice, (sum, data) => (found++, show(), marking.keep(sum, data))).finally(() => setText(byId("unpacking"), ""));
}

/**
 * @param {Marking} marking
 * @param {Brought[]} work
 */
export async function addWork(marking, work) {
  const delivery = await unpackInto(marking, work, marking.setting.assignment);
  const isSame = (/** @type {Tables["deliveries"]} */ { listing }) => JSON.stringify(listing) === JSON.stringify(delivery.listing);
  if (marking.deliveries.some(isSame)) return note(`${delivery.name} is in this class already.`);
  await marking.deliver(delivery);
  note(`Added ${delivery.name}.`);
}

/**
 * The latest class that has most of the same programs, as when its zip is downloaded again for the late work.
 * @param {Listing} listing
 */
async function sameClass(listing) {
  const [sums, markings] = [new Set(sumsOf({ listing })), await cabinet.all("markings")];
  for (const about of markings.sort((one, other) => other.time - one.time)) {
    const [first] = (await cabinet.all("deliveries", about.id)).sort((one, other) => one.time - other.time);
    const earlier = first ? [...new Set(sumsOf(first))] : [];
    if (earlier.filter((sum) => sums.has(sum)).length > earlier.length / 2) return about;
  }
  return undefined;
}

/** @param {Tables["markings"]} about */
function askToJoin({ name, title, time }) {
  const dialog = byId("same-class", HTMLDialogElement);
  setText(byId("same-class-words"), `Much of this work is already in ${name}, which you began to mark as ${title} on ${dated(time)}.`);
  dialog.returnValue = "";
  for (const choice of dialog.querySelectorAll("button")) choice.onclick = () => dialog.close(choice.value);
  showDialog(dialog);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue !== "afresh"), { once: true }));
}

/**
 * @param {Choice} choice
 * @param {Brought[]} work
 */
export async function beginClass(choice, work) {
  const marking = new Marking(newId());
  const abandon = () => cabinet.erase(marking.id);
  await marking.set(choice, work[0].path.split("/")[0]); // so that it can be erased, even if the page is closed halfway
  const delivery = await unpackInto(marking, work, choice).catch((error) => abandon().then(() => Promise.reject(error)));
  const about = await sameClass(delivery.listing);
  if (about && (await askToJoin(about))) {
    await abandon();
    const earlier = new Marking(about.id);
    await earlier.read();
    if (choice.files.length > 0 && choice.name === earlier.setting.assignment?.name) await earlier.set(choice, about.name); // a newer version of its file
    await addWork(earlier, work);
    return earlier;
  }
  await marking.deliver(delivery);
  await marking.set(choice, delivery.name.replace(/\.zip$/i, ""));
  await marking.read();
  return marking;
}

/** @param {File} file */
export const readRoster = (file) => reading(file, async (attached) => ({ pupils: await frontClerk.ask("roster", { attached }), file: await encode(file) }));

/**
 * Of two decisions about one thing the later stays, so an old file undoes nothing.
 * @param {Marking} marking
 * @param {File} file
 */
export async function addDecisions(marking, file) {
  const decisions = await reading(file, (attached) => frontClerk.ask("decisions", { state: marking.setting, attached }));
  await marking.readDecisions();
  note(`${file.name} had ${counted(marking.decide(decisions ?? []), "new decision")}.`);
}
