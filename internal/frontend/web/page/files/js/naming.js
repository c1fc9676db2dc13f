// Asking for a name.

import { showDialog } from "./dialogs.js";
import { byId } from "./dom.js";

const dialog = byId("naming", HTMLDialogElement);
const field = byId("name", HTMLInputElement);
const objection = byId("name-objection");

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.action the button's word
 * @param {string} question.suggested
 * @param {(name: string) => string} question.objection to a name, or "" if there is none
 * @returns {Promise<string | null>} null if the user thinks better of it
 */
export function askForName({ title, action, suggested, objection: objectTo }) {
  byId("naming-title").textContent = title;
  byId("name-accept").textContent = action;
  [field.value, objection.textContent, field.ariaInvalid] = [suggested, "", "false"];
  showDialog(dialog);
  field.focus();
  field.setSelectionRange(0, suggested.replace(/\.(py|go|hex)$/, "").length);
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.open || resolve(null);
    dialog.onsubmit = (event) => {
      event.preventDefault();
      const name = field.value.trim().normalize();
      objection.textContent = name ? objectTo(name) : "Type a name.";
      field.ariaInvalid = String(objection.textContent !== "");
      if (objection.textContent) return;
      resolve(name);
      dialog.close();
    };
  });
}
