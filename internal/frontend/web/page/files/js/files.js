// Files on their way in, by the file dialog or a drop, and on their way out.

/** @import { SentFile, Source } from "../../messages.js" */
import { byId, make } from "./dom.js";
import { on } from "./link.js";
import { complain } from "./notify.js";

/** @typedef {(files: SentFile[]) => void} Receiver */

let maxBytes = Infinity;
on("hello", (hello) => (maxBytes = hello.maxBytes));

/**
 * @param {File} file
 * @returns {Promise<SentFile>}
 */
export function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, drop the files in it.`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {File[]} files
 * @param {Receiver} receive
 */
async function take(files, receive) {
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > maxBytes) {
    complain(`${files[0].name} is over the limit of ${maxBytes >> 20} MB. A micro:bit program is under 2 MB.`);
    return;
  }
  await Promise.all(files.map(encode)).then(receive, (error) => complain(error.message));
}

/**
 * @param {string} id of a file input
 * @param {Receiver} receive
 * @returns {() => void} shows the file dialog
 */
export function chooser(id, receive) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener("change", async () => {
    await take([...(input.files ?? [])], receive);
    input.value = ""; // so that the same file can be chosen again
  });
  return () => input.click();
}

/** @param {Receiver} receive */
export function onDrop(receive) {
  const zone = byId("drop-zone");
  // A drop comes straight after dragenter when the element under it has just changed, as a glowing LED does.
  for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.hidden = false;
    });
  }
  addEventListener("dragleave", () => (zone.hidden = true));
  addEventListener("drop", (event) => {
    zone.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void take([...event.dataTransfer.files], receive);
  });
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
function save(name, contents) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {{data: string}} file */
export function bytesOf({ data }) {
  const text = atob(data ?? "");
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/** @param {SentFile} file */
export const download = (file) => save(file.name, bytesOf(file));

/** @param {Source} file */
export const downloadText = ({ name, text }) => save(name, text);
