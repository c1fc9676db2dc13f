// The dialogs, and the choices in Settings.

import { board } from "./board.js";
import { byId, onClick } from "./dom.js";
import { listFirmware } from "./firmware.js";
import { showMessagesIn } from "./notify.js";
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

for (const dialog of document.querySelectorAll("dialog")) {
  onClick(`show-${dialog.id}`, () => {
    dialog.showModal();
    showMessagesIn(dialog);
  });
  dialog.addEventListener("close", () => showMessagesIn(document.body));
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
}

onClick("show-settings", listFirmware);
onClick("forget-save", () => {
  if (!confirm(`Forget the scores and progress of ${byId("title").textContent}?`)) return;
  byId("settings", HTMLDialogElement).close();
  forgetProgress();
});
