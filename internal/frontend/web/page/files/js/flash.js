// Send to micro:bit: its progress, and what to do when it fails.

/** @import { Project } from "./project.js" */
import { ask, sayWhyNot } from "./asking.js";
import { BoardError, chooseBoard } from "./daplink.js";
import { clearTheWay, disconnect, listen } from "./device.js";
import { showDialog } from "./dialogs.js";
import { byId, onClick } from "./dom.js";
import { downloadHex } from "./exports.js";
import { supplyFirmware } from "./firmware.js";
import { note } from "./notify.js";
import { present } from "./programs.js";

const button = byId("flash", HTMLButtonElement);
const progress = byId("flashed", HTMLProgressElement);
const dialog = byId("not-flashed", HTMLDialogElement);

const replug = "Unplug it, plug it in again and try again.";
const advice = {
  unsupported: "This browser cannot reach a micro:bit. Chrome and Edge can, on a computer.",
  insecure: "A browser can reach a micro:bit only from an address that starts with https, or from localhost.",
  unchosen: "No micro:bit was chosen. If none was in the list, plug one in, or try another cable: some carry only power.",
  old: "This micro:bit's USB firmware is too old, or it was plugged in with its reset button held. To update it, see microbit.org/get-started/user-guide/firmware.",
  busy: `The micro:bit is busy. Close any other tab or program that is using it, such as MakeCode. If there is none: ${replug.toLowerCase()}`,
  denied: "This computer does not let the page use the micro:bit. At school, ask whoever looks after the computers. On Linux it needs a udev rule.",
  unplugged: "The micro:bit was unplugged before it had the whole program, so it may show nothing. It is not harmed. Plug it in and try again.",
  silent: `The micro:bit has stopped answering. ${replug}`,
  refused: `The micro:bit could not store the program. ${replug}`,
};

/**
 * Sends what the editor has, whether or not that has run.
 * @param {Project} project
 */
async function flash(project) {
  await disconnect();
  const link = await chooseBoard();
  await link.open();
  try {
    progress.removeAttribute("value");
    byId("flashing").hidden = false;
    await supplyFirmware();
    const built = await ask({ type: "usb", boardId: link.boardId, ...project.named(project.files) });
    await link.flash(built.hex, (done) => (progress.value = Math.floor(done * 100) / 100));
    if (built.hasRepl) await clearTheWay(link).catch(() => {}); // it has its program, and listen meets the same failure
    listen(link, built.hasRepl);
    note(`Sent to the micro:bit ${built.board.toUpperCase()}. What it prints is in the console.`);
  } catch (error) {
    await link.close();
    throw error;
  } finally {
    byId("flashing").hidden = true;
  }
}

/** @param {keyof typeof advice} cause */
function explain(cause) {
  byId("flash-advice").textContent = advice[cause];
  byId("flash-again").hidden = !navigator.usb;
  showDialog(dialog);
}

async function start() {
  const project = present();
  dialog.close();
  if (!project) return;
  if (!navigator.usb) return explain(isSecureContext ? "unsupported" : "insecure");
  button.disabled = true;
  try {
    await flash(project);
  } catch (error) {
    if (error instanceof BoardError) explain(error.cause);
    else sayWhyNot(error);
  } finally {
    button.disabled = false;
  }
}

onClick("flash", start);
onClick("flash-again", start);
onClick("flash-download", () => downloadHex(present()));
addEventListener("beforeunload", (event) => byId("flashing").hidden || event.preventDefault());
