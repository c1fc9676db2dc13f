// The program or the assignment in the page's own address.

import { embedded, projectFrom } from "./projects.js";
import { assignmentKey, fromFragment, holdsProgram } from "./sharelink.js";
import { begin, briefOf } from "./tasks.js";

const readyMade = () => new URLSearchParams(location.search).get("assignment");

/** Whether it asks for a teacher to write an assignment. */
export const asksToWrite = () => !embedded && readyMade() === "new";

export const holdsAssignment = () => !embedded && (location.hash.startsWith(assignmentKey) || (!!readyMade() && !asksToWrite()));

export const isLink = () => holdsProgram(location.hash) || holdsAssignment();

/** Gives the pupil's project and any partner, or fails with words for the user. */
export async function assignedBoards() {
  const [fragment, name] = [location.hash, readyMade() ?? ""];
  history.replaceState(null, "", location.pathname + location.search);
  return begin(await briefOf(fragment.startsWith(assignmentKey) ? await fromFragment(fragment) : { name }));
}

/** Makes a project of it, or fails with words for the user. From then on the address names that project. */
export async function sharedProject() {
  const fragment = location.hash;
  if (!embedded) history.replaceState(null, "", location.pathname + location.search);
  const { name, game, files } = await fromFragment(fragment);
  return projectFrom({ name, game }, files);
}
