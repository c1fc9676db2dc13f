// Light or dark, and the big view.

import { focusBoard } from "./board.js";
import { byId, onClick } from "./dom.js";
import { embedded } from "./programs.js";
import { keepSetting, setting } from "./storage.js";

const root = document.documentElement;

/** @param {string} theme */
function showTheme(theme) {
  root.dataset.theme = theme;
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  byId("theme").ariaPressed = String(dark);
}

showTheme(String(setting("theme") ?? ""));
onClick("theme", () => {
  const theme = byId("theme").ariaPressed === "true" ? "light" : "dark";
  keepSetting("theme", theme);
  showTheme(theme);
});

/** @param {boolean} big */
function showView(big) {
  root.dataset.view = embedded ? "embed" : big ? "big" : "";
  byId("big").ariaPressed = String(big);
}

export function toggleBigView() {
  showView(root.dataset.view !== "big");
  focusBoard();
}

showView(false);
onClick("big", toggleBigView);
addEventListener("keydown", ({ key }) => key === "Escape" && showView(false));
