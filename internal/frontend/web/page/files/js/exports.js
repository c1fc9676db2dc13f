// The Download menu.

import { byId, onClick } from "./dom.js";
import { download } from "./files.js";
import { supplyFirmware } from "./firmware.js";
import { on, send } from "./link.js";
import { note } from "./notify.js";
import { runIfEdited } from "./source.js";

const menu = byId("downloads");
const filming = byId("filming");

for (const button of menu.querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    const format = button.dataset.export ?? "";
    menu.hidePopover();
    if (format === "hex") await supplyFirmware();
    if (format === "hex" || format === "py") await runIfEdited(); // the file is what the editor shows
    send({ type: "export", format });
  });
}

on("download", (file) => {
  download(file);
  note(`Saved ${file.name}. ${file.note}`);
});

on("filming", (done) => {
  filming.hidden = done >= 1;
  byId("filmed", HTMLProgressElement).value = done;
});

on("lost", () => (filming.hidden = true));
onClick("cancel-filming", () => send({ type: "cancel" }));
