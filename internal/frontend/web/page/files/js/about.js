// The program's name and rules, and what it is running on.

import { byId, make } from "./dom.js";
import { onOpened } from "./programs.js";

onOpened((choice, { game, board, runtime, problems }) => {
  const title = game?.title ?? choice.name;
  document.title = `${title} · bitcade`;
  document.documentElement.dataset.game = game?.name ?? "";
  byId("title").textContent = title;
  byId("tagline").textContent = game?.tagline ?? (choice.kind === "served" ? "Runs again whenever you save it." : "");
  byId("how-to").textContent = game?.howTo ?? "";
  byId("rules").replaceChildren(...(game?.rules ?? []).map((rule) => make("li", "", rule)));

  const running = board ? [runtime, board.toUpperCase()].filter(Boolean).join(" on a ") : "Running as Go";
  byId("runtime").textContent = problems.length > 0 ? "" : running;
});
