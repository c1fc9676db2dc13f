// Says that the browser cannot keep a project, for as long as that is so, and offers its download.

import { byId, make, whenChanged } from "./dom.js";
import { downloadSource } from "./exports.js";
import { find } from "./projects.js";
import { hasUnkeptWork, onUnkeptChange, unkept } from "./store.js";

const warning = byId("unkept");

/** @param {string} id */
async function downloadButton(id) {
  const project = await find(id);
  if (!project) return "";
  const button = make("button", "quiet", `Download ${project.name}`);
  button.addEventListener("click", () => downloadSource(project));
  return button;
}

let shown = 0;

const show = whenChanged(async (/** @type {[string, string][]} */ failures) => {
  const turn = ++shown;
  const buttons = await Promise.all(failures.map(([id]) => downloadButton(id)));
  if (turn !== shown) return;
  const isFull = failures.some(([, why]) => why === "QuotaExceededError");
  const words = isFull
    ? "This browser has no room for your work. Download it, or erase deleted projects to make room."
    : "This browser is not keeping your work. Download it before you close the page.";
  warning.replaceChildren(...(failures.length > 0 ? [words, ...buttons] : []));
});

onUnkeptChange(() => show([...unkept]));
addEventListener("beforeunload", (event) => hasUnkeptWork() && event.preventDefault());
