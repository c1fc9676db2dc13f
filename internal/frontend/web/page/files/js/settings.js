// The list of keys, and the choices in Settings.

import { forgetBest } from "./best.js";
import { board } from "./board.js";
import { showDialog } from "./dialogs.js";
import { byId, onClick } from "./dom.js";
import { listFirmware } from "./firmware.js";
import { forgetProgress } from "./programs.js";
import { keepSetting, setting } from "./storage.js";

for (const name of ["digits", "narrate"]) {
  const box = byId(name, HTMLInputElement);
  box.checked = setting(name) === true;
  box.addEventListener("change", () => keepSetting(name, box.checked));
}

const digits = byId("digits", HTMLInputElement);
const showDigits = () => board.classList.toggle("digits", digits.checked);
digits.addEventListener("change", showDigits);
showDigits();

for (const id of ["help", "settings"]) onClick(`show-${id}`, () => showDialog(byId(id, HTMLDialogElement)));
onClick("show-settings", listFirmware);
onClick("forget-save", () => {
  if (!confirm(`Forget the scores and progress of ${byId("title").textContent}?`)) return;
  byId("settings", HTMLDialogElement).close();
  forgetBest();
  forgetProgress();
});
