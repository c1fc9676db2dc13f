// The Download menu. A program is downloaded as the editor has it, whether or not that has run.

/** @import { Project } from "./project.js" */
/** @import { Download } from "../../messages.js" */
import { ask, Refusal, sayWhyNot } from "./asking.js";
import { byId, onClick } from "./dom.js";
import { download, downloadText } from "./files.js";
import { supplyFirmware } from "./firmware.js";
import { go, languageOf } from "./highlight.js";
import { on, send } from "./link.js";
import { note } from "./notify.js";
import { present } from "./programs.js";
import { isEditedSinceRun } from "./source.js";

const menu = byId("downloads");
const filming = byId("filming");

/** @param {Download} file */
function save(file) {
  download(file);
  note(`Saved ${file.name}. ${file.note}`);
}

/**
 * @param {Project} project
 * @param {string} format hex, py or zip
 */
export async function build(project, format) {
  if (format === "hex") await supplyFirmware();
  return ask({ type: "build", format, ...project.named(project.files) });
}

/** @param {Project | undefined} project */
export const downloadHex = (project) => project && build(project, "hex").then(save, sayWhyNot);

/**
 * Downloads a project's source, even when the board is not there to pack it.
 * @param {Project} project
 * @param {string} [format]
 */
export async function downloadSource(project, format = project.files.some(({ name }) => languageOf(name) === go) ? "zip" : "py") {
  try {
    save(await build(project, format));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.problem) sayWhyNot(error);
    else project.files.forEach(downloadText);
  }
}

for (const button of menu.querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    const [format, project] = [button.dataset.export ?? "", present()];
    menu.hidePopover();
    if (format === "script" && isEditedSinceRun()) note("This play was of the program before your latest changes.");
    if (format === "script" || format === "gif") send({ type: "export", format, name: project?.name });
    else if (format === "hex") await downloadHex(project);
    else if (project) await downloadSource(project, format);
  });
}

on("download", save);

on("filming", (done) => {
  filming.hidden = done >= 1;
  byId("filmed", HTMLProgressElement).value = done;
});

on("lost", () => (filming.hidden = true));
onClick("cancel-filming", () => send({ type: "cancel" }));
