// Modal dialogs. A button with data-close closes the one that it is in.

import { showMessagesIn } from "./notify.js";

/** @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  dialog.showModal();
  showMessagesIn(dialog);
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => showMessagesIn(document.querySelector("dialog[open]") ?? document.body));
  for (const button of dialog.querySelectorAll("[data-close]")) button.addEventListener("click", () => dialog.close());
}
