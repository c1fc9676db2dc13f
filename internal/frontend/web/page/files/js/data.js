// The data log and the printed numbers, as a table and a chart, and the board's own files.

/** @import { Data } from "../../messages.js" */
import { chart } from "./chart.js";
import { onPanelChosen } from "./console.js";
import { byId, make, onClick, setText, whenChanged } from "./dom.js";
import { on, send } from "./link.js";
import { onOpened, present } from "./programs.js";
import { want } from "./wants.js";

const choice = byId("data-choice", HTMLSelectElement);
const table = byId("data-table", HTMLTableElement);

/** @type {Record<string, string>} */
const whenEmpty = {
  log: "Rows that the program adds to a V2's data log appear here.",
  printed: "Numbers that the program prints appear here. Try print(temperature()), or print((x, y)) for two lines.",
  files: "The board has no files. Only MicroPython and the data log keep any.",
};

let isOpen = false;
let isChosen = false; // by the user, for this program

/** @param {Pick<Data, "columns" | "rows" | "total">} data */
function showTable({ columns, rows, total }) {
  const charted = chart(columns, rows, total);
  const headings = columns.map((name, column) => {
    const heading = make("th", "", name);
    heading.scope = "col";
    if (charted?.colours.has(column)) heading.dataset.series = String(charted.colours.get(column));
    return heading;
  });
  const body = rows.toReversed().map((row) => make("tr", "", ...columns.map((_, column) => make("td", "", row[column] ?? ""))));
  table.replaceChildren(make("thead", "", make("tr", "", ...headings)), make("tbody", "", ...body));
  byId("data-chart").replaceChildren(charted?.figure ?? "");
  byId("data-rows").hidden = byId("download-data").hidden = total === 0;
  const count = total > rows.length ? `The latest ${rows.length} of ${total} rows` : `${total} ${total === 1 ? "row" : "rows"}`;
  setText(byId("data-count"), total === 0 ? "" : `${count}, newest first`);
}

// The buttons are made anew only when the names change, so that one can be clicked while its file grows.
const listFiles = whenChanged((/** @type {string[]} */ names) => {
  const items = names.map((file) => {
    const button = make("button", "quiet", file);
    button.title = `Download ${file}`;
    button.addEventListener("click", () => send({ type: "export", format: "file", file }));
    return make("li", "", button, make("span", ""));
  });
  byId("board-files").replaceChildren(...items);
});

/** @param {Data} data */
function show(data) {
  if (data.of !== choice.value) return;
  showTable(data);
  listFiles(data.files.map(({ name }) => name));
  byId("board-files").querySelectorAll("span").forEach((size, i) => setText(size, `${data.files[i].size.toLocaleString("en-GB")} bytes`));
  setText(byId("no-data"), data.total + data.files.length === 0 ? whenEmpty[data.of] : "");
}

const clear = () => show({ of: choice.value, columns: [], rows: [], total: 0, files: [] });
const ask = () => want({ data: isOpen ? choice.value : "" });

onPanelChosen((panel) => {
  isOpen = panel === "data";
  ask();
});

choice.addEventListener("change", () => {
  isChosen = true;
  clear();
  ask();
});

on("view", ({ hasLog }) => {
  byId("show-data").classList.toggle("has-news", hasLog);
  if (!hasLog || isChosen || choice.value === "log") return;
  choice.value = "log";
  ask();
});

on("data", show);
on("lost", clear);

/** @type {unknown} */
let shownProject;
onOpened((project) => {
  if (project !== shownProject) [shownProject, isChosen, choice.value] = [project, false, "printed"];
  clear();
  ask();
});

onClick("download-data", () => send({ type: "export", format: choice.value, name: present()?.name }));
