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

async function handedLineup() {
  /** @type {Handed} */
  const { programs, debug, place } = await new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => source === opener && origin === location.origin && resolve(data));
    opener.postMessage("ready", location.origin);
  });
  const [project, ...partners] = await Promise.all(programs.map(projectOf));
  watching(project).isOpen = debug;
  if (debug && place) watching(project).breakpoints = [place];
  if (debug && !place) watching(project).atFirstLine = true;
  return lineupOf(project, ...partners);
}

on("hello", () => {
  if (!isAwaited) return;
  isAwaited = false;
  address.searchParams.delete("from-desk");
  history.replaceState(null, "", address);
  void arrange(handedLineup().catch((error) => (sayWhyNot(error), lineupOf(usualProject()))));
});
