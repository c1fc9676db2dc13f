// The program's name and rules, and what it is running on.

import { byId, make, setText } from "./dom.js";
import { onOpened, present } from "./programs.js";
import { onChanged } from "./project.js";

/** @param {string} title */
function showTitle(title) {
  setText(byId("title"), title);
  document.title = `${title} · bitcade`;
}

onChanged((project) => project === present() && project.kind !== "game" && showTitle(project.name));

onOpened((project, { game, board, runtime, problems }) => {
  showTitle(game?.title ?? project.name);
  for (const shade of /** @type {const} */ (["bright", "deep"])) document.documentElement.style.setProperty(`--${shade}`, game?.colours[shade] ?? "");
  byId("tagline").textContent = project.kind === "served" && !project.isDetached ? "Runs again whenever you save it." : "";
  byId("how-to").textContent = game?.howTo ?? "";
  byId("rules").replaceChildren(...(game?.rules ?? []).map((rule) => make("li", "", rule)));

  const running = board ? [runtime, board.toUpperCase()].filter(Boolean).join(" on a ") : "Running as Go";
  byId("runtime").textContent = problems.length > 0 ? "" : running;
});
