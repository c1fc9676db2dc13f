// Light or dark, the big view, and the dialogs.

import { board, focusBoard } from "./board.js";
import { byId, onClick } from "./dom.js";
import { listFirmware } from "./firmware.js";
import { embedded, forgetProgress } from "./programs.js";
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

for (const name of ["digits", "narrate"]) {
  const box = byId(name, HTMLInputElement);
  box.checked = setting(name) === true;
  box.addEventListener("change", () => keepSetting(name, box.checked));
}

const digits = byId("digits", HTMLInputElement);
const showDigits = () => board.classList.toggle("digits", digits.checked);
digits.addEventListener("change", showDigits);
showDigits();

for (const dialog of document.querySelectorAll("dialog")) {
  onClick(`show-${dialog.id}`, () => dialog.showModal());
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
}

onClick("show-settings", listFirmware);
onClick("forget-save", () => {
  if (!confirm(`Forget the scores and progress of ${byId("title").textContent}?`)) return;
  byId("settings", HTMLDialogElement).close();
  forgetProgress();
});
