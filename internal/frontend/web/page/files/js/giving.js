// Giving an assignment out: the pupils' link, its files, and the way to the desk. None has the model.

/** @import { Source } from "../../messages.js" */
/** @import { Brief } from "../../task.js" */
import { showDialog } from "./dialogs.js";
import { byId, onClick, setText } from "./dom.js";
import { downloadText } from "./files.js";
import { isOnThisComputer } from "./line.js";
import { assignmentKey, toFragment } from "./sharelink.js";

const link = byId("pupils-link", HTMLInputElement);

/** @type {Source[]} */
let files = [];

/** @param {Brief} brief */
export async function giveOut({ task, file }) {
  const { name } = task;
  const address = new URL(location.pathname, location.origin);
  files = file ? [{ name: `${name}.toml`, text: file }, ...(task.files?.slice(1) ?? [])] : [];
  const ending = task.files ? await toFragment({ name, files }, assignmentKey).catch(() => "") : `?assignment=${name}`;
  link.value = ending ? address.href + ending : "This assignment is too large for a link. Give out the file.";
  byId("to-desk", HTMLAnchorElement).href = `desk.html${ending}`;
  byId("pupils-local").hidden = !isOnThisComputer;
  byId("download-assignment").hidden = files.length === 0;
  setText(byId("download-assignment"), `Download ${files.map((each) => each.name).join(" and ")}`);
  showDialog(byId("giving", HTMLDialogElement));
  link.select();
}

onClick("download-assignment", () => files.forEach(downloadText));
