// A pupil's program that the teacher's desk has opened this tab for. It becomes a project of its own.

/** @import { Handed } from "../../desk.js" */
import { ask, sayWhyNot } from "./asking.js";
import { lineupOf } from "./lineup.js";
import { on } from "./link.js";
import { arrange, usualProject } from "./programs.js";
import { projectFrom } from "./projects.js";
import { watching } from "./watching.js";

const address = new URL(location.href);
let isAwaited = address.searchParams.has("from-desk") && Boolean(opener);

/** @param {Handed["programs"][number]} program */
async function projectOf({ name, files }) {
  const { sources, readOnly } = await ask({ type: "read", files });
  return projectFrom({ name, readOnly }, sources, files);
}

/** @returns {Promise<Handed>} */
const fetchHanded = () =>
  new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => source === opener && origin === location.origin && resolve(data));
    opener.postMessage("ready", location.origin);
  });

/** @param {Handed} handed */
async function lineupFor({ programs, debug, replay }) {
  const [project, ...partners] = await Promise.all(programs.map(projectOf));
  Object.assign(watching(project), { isOpen: debug, atFirstLine: debug && !replay });
  return lineupOf(project, ...partners);
}

on("hello", async () => {
  if (!isAwaited) return;
  isAwaited = false;
  address.searchParams.delete("from-desk");
  history.replaceState(null, "", address);
  void arrange(new Promise(() => {})); // or the usual game would start meanwhile
  const handed = await fetchHanded();
  await lineupFor(handed).then((boards) => arrange(boards, handed.replay), (error) => (sayWhyNot(error), arrange(lineupOf(usualProject()))));
});
