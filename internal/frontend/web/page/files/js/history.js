// The present project's history: looking through its versions, and restoring one.

/** @import { Source } from "../../messages.js" */
/** @import { Version, Why } from "./store.js" */
import { showDialog } from "./dialogs.js";
import { byId, make, onClick } from "./dom.js";
import { shownPart } from "./editor.js";
import { highlight, languageOf, openings } from "./highlight.js";
import { followLines } from "./lines.js";
import { note } from "./notify.js";
import { present, rerun } from "./programs.js";
import { areSame, historyOf } from "./project.js";
import { shownFiles } from "./source.js";

const dialog = byId("history", HTMLDialogElement);
const list = byId("versions", HTMLSelectElement);
const preview = byId("version");

/** @type {Record<Why, string>} */
const reasons = {
  opened: "Started",
  changed: "Original changed",
  typed: "Typed",
  ran: "Ran",
  undone: "Edits undone",
  restored: "Restored",
  modules: "Files changed",
  checks: "Added checks",
  former: "Earlier edits",
};

/** Newest first. @type {Version[]} */
let versions = [];

const [clock, calendar] = [{ timeStyle: "short" }, { dateStyle: "medium" }].map((style) => new Intl.DateTimeFormat([], /** @type {object} */ (style)));

/** @param {number} time */
function describeDay(time) {
  const day = calendar.format(time);
  return day === calendar.format() ? "Today" : day;
}

/** @param {number} time */
export const describeTime = (time) => `${describeDay(time)}, ${clock.format(time)}`;

/**
 * A line that a version has and the one before it lacks, which helps to know it again.
 * @param {Version} version
 * @param {Version | undefined} earlier
 */
function newLineIn({ files }, earlier) {
  const longest = 60;
  const linesOf = (/** @type {Source[]} */ some) => some.flatMap(({ text }) => text.split("\n"));
  const old = new Set(linesOf(earlier?.files ?? files));
  return linesOf(files).find((line) => line.trim() && !old.has(line))?.trim().slice(0, longest);
}

/**
 * Lines that the editor does not have stand out.
 * @param {Source} file
 */
function describeFile({ name, text }) {
  const language = languageOf(name);
  const lines = shownPart(text).split("\n");
  const now = shownFiles().find((file) => file.name === name)?.text.split("\n") ?? [];
  const [moved, opened] = [followLines(lines, now), openings(lines, language)];
  const rows = lines.map((line, i) => make("div", now[moved[i]] === line ? "" : "differs", ...highlight(line, opened[i], language)));
  return [make("h3", "", name), make("div", "painted", ...rows)];
}

function showVersion() {
  const files = versions[list.selectedIndex]?.files ?? [];
  preview.replaceChildren(...files.flatMap(describeFile));
  preview.querySelector(".differs")?.scrollIntoView({ block: "center" });
  byId("restore", HTMLButtonElement).disabled = files.length === 0 || areSame(files, shownFiles());
}

/** A version that only repeats the one before it gives way. */
function showList() {
  versions = versions.filter((version, i) => i === 0 || !areSame(version.files, versions[i - 1].files));
  list.replaceChildren();
  versions.forEach((version, i) => {
    const day = describeDay(version.time);
    if (list.lastElementChild?.getAttribute("label") !== day) list.append(Object.assign(make("optgroup", ""), { label: day }));
    const words = [clock.format(version.time), reasons[version.why], newLineIn(version, versions[i + 1])];
    list.lastElementChild?.append(make("option", "", words.filter(Boolean).join(" · ")));
  });
  list.selectedIndex = 0;
}

onClick("show-history", async () => {
  versions = await historyOf(present()?.id ?? "");
  byId("history-title").textContent = `History of ${byId("title").textContent}`;
  byId("no-history").hidden = versions.length > 0;
  byId("history-body").hidden = versions.length === 0;
  showList();
  showDialog(dialog);
  showVersion();
  list.focus();
});

list.addEventListener("change", showVersion);

onClick("restore", () => {
  const { files, time } = versions[list.selectedIndex];
  present()?.restore(files);
  void rerun();
  dialog.close();
  note(`Restored the version of ${describeTime(time).replace("Today", "today")}. What it replaced is in History.`);
});
