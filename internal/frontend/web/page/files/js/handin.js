// The files that a pupil hands in.

/** @import { SentFile } from "../../messages.js" */
import { ask, Refusal } from "./asking.js";
import { showDialog } from "./dialogs.js";
import { byId, make, onClick, setText } from "./dom.js";
import { download } from "./files.js";
import { supplyFirmware } from "./firmware.js";
import { note } from "./notify.js";
import { shownTask } from "./taskcard.js";

const dialog = byId("hand-in", HTMLDialogElement);
const period = byId("period", HTMLInputElement);
const lastName = byId("last-name", HTMLInputElement);
const made = byId("hand-in-files");

let lastAsked = 0;

/**
 * @param {SentFile} file
 * @param {string} className
 */
function offer(file, className, label = file.name) {
  const button = make("button", className, label);
  button.addEventListener("click", () => {
    download(file);
    note(`Saved ${file.name}.`);
  });
  return button;
}

/** Files are never left on offer under another name than the one that is typed. */
function clear() {
  lastAsked++;
  made.replaceChildren();
  setText(byId("hand-in-objection"), "");
}

async function makeFiles() {
  const { project, brief } = shownTask() ?? {};
  if (!project || !brief) return;
  clear();
  const [asked, pupil] = [lastAsked, { period: period.value, lastName: lastName.value }];
  try {
    await supplyFirmware();
    const { files, zip, notes } = await ask({ type: "handIn", ...project.named(project.files), task: brief.task, ...pupil });
    if (asked !== lastAsked) return;
    project.update({ pupil });
    made.append(make("p", "", files.length > 1 ? "Save each file, and hand them all in." : "Save this file, and hand it in."));
    made.append(make("p", "row", ...files.map((file) => offer(file, "chip")), ...(files.length > 1 ? [offer(zip, "quiet", "All in one zip")] : [])));
    made.append(...(notes ?? []).map((text) => make("p", "aside", text)));
    made.querySelector("button")?.focus();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (asked === lastAsked) setText(byId("hand-in-objection"), error.message.replace(/^./, (first) => first.toUpperCase()));
  }
}

onClick("show-hand-in", () => {
  const { project, brief } = shownTask() ?? {};
  const { pupil } = project?.about ?? {};
  const { classList } = byId("task");
  clear();
  [period.value, lastName.value] = [pupil?.period ?? "", pupil?.lastName ?? ""];
  setText(byId("hand-in-title"), `Hand in ${brief?.title}`);
  byId("hand-in-unchecked").hidden = classList.contains("done");
  showDialog(dialog);
  period.focus();
  if (pupil) void makeFiles();
});

dialog.addEventListener("input", clear);
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  void makeFiles();
});
