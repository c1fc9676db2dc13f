// The Share dialog, and a link that is pasted into an open page.

/** @import { Project } from "./project.js" */
import { showDialog } from "./dialogs.js";
import { byId, onClick } from "./dom.js";
import { isOnThisComputer } from "./line.js";
import { complain, note } from "./notify.js";
import { embedded, openLink, present } from "./programs.js";
import { isLink } from "./shared.js";
import { toFragment } from "./sharelink.js";

const link = byId("share-link", HTMLInputElement);
const frame = byId("share-frame", HTMLInputElement);

/**
 * A game as it came needs only its name.
 * @param {Project} project
 */
async function addressOf(project) {
  const address = new URL(location.pathname, location.origin);
  const { game, edits } = project.named(project.files);
  if (project.about.readOnly) throw new Error("A link holds Python or Go, and this hex has neither that can be run. Download it, and send the file.");
  if (game && !edits) address.searchParams.set("game", game);
  else address.hash = await toFragment({ name: byId("title").textContent, game, files: project.files });
  const board = byId("board-choice", HTMLSelectElement).value;
  if (board) address.searchParams.set("board", board);
  return address;
}

/** @param {URL} address */
function show(address) {
  const longestSafe = 2000; // characters
  link.value = address.href;
  byId("share-local").hidden = !isOnThisComputer;
  byId("share-long").hidden = link.value.length <= longestSafe;
  address.search += address.search ? "&embed" : "embed";
  frame.value = `<iframe src="${address.href}" title="A micro:bit program" width="400" height="560"></iframe>`;
  showDialog(byId("share", HTMLDialogElement));
  link.select();
}

onClick("show-share", () => {
  const project = present();
  if (project) addressOf(project).then(show, (error) => complain(error.message));
});

for (const field of [link, frame, byId("pupils-link", HTMLInputElement)]) {
  field.nextElementSibling?.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      note("Copied.");
    } catch {
      note("It is selected. Press Ctrl+C to copy it."); // there is no clipboard for a page without TLS
    }
  });
}

addEventListener("hashchange", () => isLink() && (embedded ? location.reload() : openLink()));
