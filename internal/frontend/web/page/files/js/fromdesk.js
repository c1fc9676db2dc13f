// A pupil's program that the teacher's desk has opened this tab for. It becomes a project of its own.

/** @import { Handed } from "../../desk.js" */
import { ask, sayWhyNot } from "./asking.js";
import { on } from "./link.js";
import { choose, usualProject } from "./programs.js";
import { projectFrom } from "./projects.js";
import { watching } from "./watching.js";

const address = new URL(location.href);
let isAwaited = address.searchParams.has("from-desk") && Boolean(opener);

async function handedProject() {
  /** @type {Handed} */
  const { name, files, debug, place } = await new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => source === opener && origin === location.origin && resolve(data));
    opener.postMessage("ready", location.origin);
  });
  const { sources, readOnly } = await ask({ type: "read", files });
  const project = await projectFrom({ name, readOnly }, sources, files);
  watching(project).isOpen = debug;
  if (debug && place) watching(project).breakpoints = [place];
  if (debug && !place) watching(project).atFirstLine = true;
  return project;
}

on("hello", () => {
  if (!isAwaited) return;
  isAwaited = false;
  address.searchParams.delete("from-desk");
  history.replaceState(null, "", address);
  void choose(handedProject().catch((error) => (sayWhyNot(error), usualProject())));
});
