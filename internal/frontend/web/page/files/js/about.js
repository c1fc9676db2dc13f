// The program's name and rules, and what it is running on.

/** @import { Game } from "../../messages.js" */
import { byId, make, setText, whenChanged } from "./dom.js";
import { on } from "./link.js";
import { speak } from "./notify.js";
import { onOpened, present } from "./programs.js";
import { onChanged } from "./project.js";

/** @param {string} title */
function showTitle(title) {
  setText(byId("title"), title);
  document.title = `${title} · bitcade`;
}

/** @type {Game | null} */
let playing = null;

/** The rules that the play has brought to light follow the others, and the newest stands out. */
const showRules = whenChanged((/** @type {{game: Game | null, found: string[]}} */ { game, found }) => {
  const newest = found.at(-1);
  byId("how-to").textContent = newest ?? game?.howTo ?? "";
  byId("how-to").classList.toggle("found", newest !== undefined);
  byId("rules").replaceChildren(...[...(game?.rules ?? []), ...found].map((rule) => make("li", rule === newest ? "found" : "", rule)));
  if (newest) speak(newest, "found");
});

on("view", ({ found }) => showRules({ game: playing, found: found ?? [] }));

onChanged((project) => project === present() && project.kind !== "game" && showTitle(project.name));

onOpened((project, { game, board, runtime, problems }) => {
  showTitle(game?.title ?? project.name);
  for (const shade of /** @type {const} */ (["bright", "deep"])) document.documentElement.style.setProperty(`--${shade}`, game?.colours[shade] ?? "");
  byId("tagline").textContent = project.kind === "served" && !project.isDetached ? "Runs again whenever you save it." : "";
  playing = game;
  showRules({ game, found: [] });

  const running = board ? [runtime, board.toUpperCase()].filter(Boolean).join(" on a ") : "Running as Go";
  byId("runtime").textContent = problems.length > 0 ? "" : running;
});
