// Opening a pupil's program on the main page, in another tab. fromdesk.js takes it there.

/** @import { Handed, Opening, Pupil } from "../../../desk.js" */
/** @import { Marking } from "./marking.js" */
import { encode } from "../files.js";
import { complain } from "../notify.js";

/**
 * @param {Marking} marking
 * @param {Pupil} pupil
 * @param {Opening} how
 */
export async function openOnWorkbench(marking, pupil, { board, debug, exhibit }) {
  const kept = marking.outcomes.get(pupil.work)?.files ?? [];
  if (kept.length === 0) return complain("That program could not be read, so it cannot be opened.");
  const files = await Promise.all(kept.map(async ({ name, sum }) => encode(new File([/** @type {BlobPart} */ (await marking.load(sum))], name))));
  const { name, partner } = marking.lesson ?? {};
  const programs = [{ name: `${pupil.heading}, ${name}${kept[0].name.replace("main", "")}`, files }];
  if (partner) programs.push({ name: `${name} partner.py`, files: [partner] });
  const replay = debug && exhibit?.script ? /** @type {Handed["replay"]} */ ({ script: exhibit.script, until: exhibit.at, board }) : undefined;
  /** @type {Handed} */
  const handed = { programs, debug, replay };
  const tab = open(`./?${new URLSearchParams({ "from-desk": "", board, seed: String(exhibit?.seed ?? 0) })}`);
  if (!tab) return complain("The browser would not open another tab. Allow this site's pop-ups, and try again.");
  addEventListener("message", function give({ source, origin }) {
    if (source !== tab || origin !== location.origin) return;
    removeEventListener("message", give);
    tab.postMessage(handed, location.origin);
  });
}
