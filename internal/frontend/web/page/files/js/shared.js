// The program in the page's own address.

import { embedded, projectFrom } from "./projects.js";
import { fromFragment } from "./sharelink.js";

/** Makes a project of it, or fails with words for the user. From then on the address names that project. */
export async function sharedProject() {
  const fragment = location.hash;
  if (!embedded) history.replaceState(null, "", location.pathname + location.search);
  const { name, game, files } = await fromFragment(fragment);
  return projectFrom({ name, game }, files);
}
