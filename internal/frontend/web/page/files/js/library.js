// My projects: the list of them, and renaming, copying, deleting and bringing back.

/** @import { Project } from "./project.js" */
/** @import { About } from "./store.js" */
import { sayWhyNot } from "./asking.js";
import { showDialog } from "./dialogs.js";
import { byId, make, onClick } from "./dom.js";
import { describeTime } from "./history.js";
import { askForName } from "./naming.js";
import { complain, note } from "./notify.js";
import { isOwn, pick } from "./picker.js";
import { choose, present, usualProject } from "./programs.js";
import { copy, erase, find, freeName, listed, takenNames } from "./projects.js";

const dialog = byId("projects", HTMLDialogElement);
const menu = byId("project-menu");

/**
 * @param {string} title
 * @param {string} action
 * @param {string} suggested
 */
async function askForProjectName(title, action, suggested) {
  const longest = 80;
  const taken = await takenNames();
  const objection = (/** @type {string} */ name) => {
    if (name.toLowerCase() === suggested.toLowerCase()) return "";
    if (name.length > longest) return `A name can have up to ${longest} characters.`;
    return taken.has(name.toLowerCase()) ? `Another project is called ${name}.` : "";
  };
  return askForName({ title, action, suggested, objection });
}

/** @param {Project} project */
async function rename(project) {
  const name = await askForProjectName(`Rename ${project.name}`, "Rename", project.name);
  if (name) project.update({ name, listed: true, fingerprint: undefined });
}

/** @param {Project} project */
async function duplicate(project) {
  const title = project === present() ? (byId("title").textContent ?? "") : project.name;
  const name = await askForProjectName(`Copy ${title}`, "Copy", await freeName(project.kind === "file" ? title : `My ${title}`));
  if (!name) return;
  dialog.close();
  await copy(project, name).then(pick, sayWhyNot);
}

/** @param {Project} project */
async function discard(project) {
  project.update({ deleted: true, listed: true });
  if (project === present()) await choose(usualProject());
  note(`Deleted ${project.name}. My projects can bring it back.`);
}

/** @param {Project} project */
const bringBack = async (project) => project.update({ deleted: false, name: await freeName(project.name) });

/** @param {Project} project */
async function destroy({ id, name }) {
  if (!confirm(`Erase ${name} and all its history? It cannot be brought back.`)) return;
  await erase(id).catch(() => complain(`The browser would not erase ${name}.`));
}

/** @param {Project} project */
function open(project) {
  dialog.close();
  return pick(project);
}

/**
 * @param {About} about
 * @param {HTMLButtonElement} button
 * @param {(project: Project) => Promise<unknown>} action
 */
function offer({ id }, button, action) {
  button.dataset.action = action.name;
  button.addEventListener("click", async () => {
    const project = await find(id);
    if (project) await action(project);
    if (dialog.open) await showList(id);
  });
  return button;
}

/** @param {About} about */
function row(about) {
  const { id, name, time, deleted } = about;
  const label = [make("b", "", name), describeTime(time)];
  const actions = Object.entries(deleted ? { "Bring back": bringBack, Erase: destroy } : { Rename: rename, Copy: duplicate, Delete: discard });
  const buttons = actions.map(([word, action]) => Object.assign(offer(about, make("button", "quiet", word), action), { ariaLabel: `${word} ${name}` }));
  const item = make("li", "", deleted ? make("span", "project", ...label) : offer(about, make("button", "project", ...label), open), ...buttons);
  item.dataset.project = id;
  item.ariaCurrent = String(id === present()?.id);
  return item;
}

/** @param {string} [focused] the project that keeps the focus, if it is still in sight */
async function showList(focused) {
  const projects = (await listed()).filter(isOwn);
  const [kept, deleted] = [false, true].map((isDeleted) => projects.filter((about) => Boolean(about.deleted) === isDeleted).map(row));
  byId("kept").replaceChildren(...kept);
  byId("deleted").replaceChildren(...deleted);
  byId("bin").hidden = deleted.length === 0;
  if (!focused) return;
  const item = kept.find(({ dataset }) => dataset.project === focused) ?? dialog;
  item.querySelector("button")?.focus();
}

onClick("show-projects", async () => {
  await showList();
  showDialog(dialog);
});

for (const [id, action] of Object.entries({ "rename-project": rename, "copy-project": duplicate, "delete-project": discard })) {
  onClick(id, () => {
    const project = present();
    if (project) void action(project);
  });
}

menu.addEventListener("click", () => menu.hidePopover(), { capture: true });
menu.addEventListener("beforetoggle", () => {
  const project = present();
  byId("rename-project").hidden = byId("delete-project").hidden = !project || !isOwn(project);
});
