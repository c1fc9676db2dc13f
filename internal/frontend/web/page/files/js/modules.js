// Adding, renaming and removing a project's files. Each is a version in its history.

/** @import { Source } from "../../messages.js" */
import { ask, noneIfRefused } from "./asking.js";
import { byId, onClick } from "./dom.js";
import { goToEnd } from "./editor.js";
import { isKeyword, python } from "./highlight.js";
import { askForName } from "./naming.js";
import { note } from "./notify.js";
import { present } from "./programs.js";
import { select, shownFile, shownFiles } from "./source.js";

const mostFiles = 64;

/** A module of the same name as one of MicroPython's would never be imported. */
async function builtInModules() {
  const text = "import ";
  const found = await ask({ type: "complete", edits: [{ name: "main.py", text }], file: "main.py", caret: text.length, board: "v2" }).catch(noneIfRefused);
  return found.map(({ name }) => name);
}

/** @param {string} name */
const endingOf = (name) => name.match(/\.[^.]*$/)?.[0] ?? "";

/**
 * @param {string} title
 * @param {string} action
 * @param {string} ending that the name must have, and is given if it has none
 * @param {string} [old]
 */
async function askForFileName(title, action, ending, old) {
  const builtIn = await builtInModules();
  const whole = (/** @type {string} */ name) => (endingOf(name) ? name : name + ending);
  const objection = (/** @type {string} */ typed) => {
    const stem = whole(typed).slice(0, whole(typed).length - ending.length);
    if (endingOf(whole(typed)) !== ending) return `The name must end in ${ending}.`;
    if (!/^[A-Za-z_]\w{0,39}$/.test(stem)) return "Use up to 40 letters from A to Z, digits and _, starting with a letter.";
    if (ending === ".py" && (builtIn.includes(stem) || isKeyword(stem, python))) return `Python already has a use for “${stem}”.`;
    if (ending === ".go" && /^_|_test$/i.test(stem)) return "Go leaves such a file out of a program.";
    const isTaken = shownFiles().some(({ name }) => name !== old && name.toLowerCase() === whole(typed).toLowerCase());
    return isTaken ? `There is already a ${whole(typed)}.` : "";
  };
  const name = await askForName({ title, action, suggested: old ?? `helper${ending}`, objection });
  return name && whole(name);
}

/** @param {Source[]} files */
const keep = (files) => present()?.add("modules", files, ["shown"]);

onClick("add-module", async () => {
  const [main] = shownFiles();
  const ending = endingOf(main.name).toLowerCase();
  const name = await askForFileName("Add a module", "Add", ending);
  if (!name) return;
  const text = ending === ".go" ? `${main.text.match(/^package \S+/m)?.[0] ?? "package game"}\n\n` : `# To use this in ${main.name}: import ${name.slice(0, -3)}\n\n`;
  keep([...shownFiles(), { name, text }]);
  select(name);
  goToEnd();
});

onClick("rename-module", async () => {
  const old = shownFile()?.name ?? "";
  const name = await askForFileName(`Rename ${old}`, "Rename", endingOf(old), old);
  if (!name || name === old) return;
  keep(shownFiles().map((file) => (file.name === old ? { ...file, name } : file)));
  select(name);
  if (name.endsWith(".py")) note(`Where the program imports ${old.slice(0, -3)}, change that to ${name.slice(0, -3)}.`);
});

onClick("remove-module", () => {
  const old = shownFile()?.name;
  keep(shownFiles().filter(({ name }) => name !== old));
  note(`Removed ${old}. It is still in History.`);
});

byId("project-menu").addEventListener("beforetoggle", () => {
  const [files, file] = [shownFiles(), shownFile()];
  const isEditable = files.length > 0 && !present()?.about.readOnly;
  byId("add-module").hidden = !isEditable || files.length >= mostFiles;
  for (const [id, verb] of [["rename-module", "Rename"], ["remove-module", "Remove"]]) {
    byId(id).hidden = !isEditable || !file || file === files[0];
    byId(id).textContent = `${verb} ${file?.name}`;
  }
});
