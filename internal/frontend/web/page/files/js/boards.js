// Adding and removing boards, and the list of programs for the chosen one.

/** @import { Project } from "./project.js" */
/** @import { Replies } from "../../messages.js" */
import { focusBoard, showBoard } from "./board.js";
import { byId, make, onClick } from "./dom.js";
import { projectOfExample } from "./examples.js";
import { projectOfServed, projectWithId, served } from "./lineup.js";
import { on } from "./link.js";
import { complain, speak } from "./notify.js";
import { isOwn } from "./picker.js";
import { arrange, choose, lineup, onOpened, present, wantedLineup } from "./programs.js";
import { onChanged } from "./project.js";
import { gameProject, listed } from "./projects.js";
import { numberTag } from "./seat.js";

const list = byId("board-program", HTMLSelectElement);

/** @type {Pick<Replies["hello"], "games" | "examples" | "maxBoards">} */
let offered = { games: [], examples: [], maxBoards: 1 };

/** @typedef {[label: string, find: () => Promise<Project | undefined> | Project | void]} Offer */

/** @type {WeakMap<HTMLOptionElement, Offer[1]>} */
const finders = new WeakMap();

/** The new board runs the same program, which is what most radio programs want. */
function add() {
  const before = wantedLineup();
  if (!before) return;
  if (before.seats.length >= offered.maxBoards) return complain(`There can be up to ${offered.maxBoards} boards.`);
  const seats = [...before.seats, { project: before.seats[before.chosen - 1].project, x: 0, y: 0 }];
  void arrange({ seats, chosen: before.chosen });
  speak(`Added board ${seats.length}.`);
  showBoard();
}

function remove() {
  const { seats = [], chosen = 1 } = wantedLineup() ?? {};
  if (seats.length < 2) return;
  const rest = seats.toSpliced(chosen - 1, 1);
  void arrange({ seats: rest.length === 1 ? [{ ...rest[0], x: 0, y: 0 }] : rest, chosen: Math.min(chosen, rest.length) });
  speak(`Removed board ${chosen}.`);
  focusBoard();
}

/**
 * @param {string} label
 * @param {Offer[]} offers
 */
function group(label, offers) {
  const options = offers.map(([text, find]) => {
    const option = new Option(text);
    finders.set(option, find);
    return option;
  });
  return options.length > 0 ? [Object.assign(make("optgroup", "", ...options), { label })] : [];
}

async function fillList() {
  const own = (await listed()).filter((about) => isOwn(about) && !about.deleted);
  const [playing, seats] = [present(), lineup()?.seats ?? []];
  const others = [...new Set(seats.map(({ project }) => project))].filter((project) => project !== playing);
  const onDisk = new Map(served.filter(({ kind }) => kind === "served").map((program) => [program.place, program]));
  list.replaceChildren(
    new Option(playing?.name),
    ...group("On other boards", others.map((project) => [project.name, () => project])),
    ...group("Served", [...onDisk.values()].map((program) => [program.name, () => projectOfServed(program)])),
    ...group("My projects", [...own.map(({ id, name }) => /** @type {Offer} */ ([name, () => projectWithId(id)])), ["Open a file…", () => byId("open").click()]]),
    ...group("Examples", offered.examples.map((example) => [example.title, () => projectOfExample(example)])),
    ...group("Games", offered.games.map(({ name, title }) => [title, () => gameProject(name)])),
  );
}

list.addEventListener("change", async () => {
  const find = finders.get(list.selectedOptions[0]);
  list.selectedIndex = 0; // until the other has opened
  const project = await find?.();
  if (project) await choose(project);
});

on("hello", (hello) => (offered = hello));

onOpened((_, { chosen }) => {
  const isAlone = lineup()?.seats.length === 1;
  byId("boards-bar").hidden = isAlone;
  if (isAlone) return;
  byId("chosen-number").replaceChildren(numberTag(chosen));
  list.ariaLabel = `The program of board ${chosen}`;
  byId("remove-board").title = byId("remove-board").ariaLabel = `Remove board ${chosen}`;
  void fillList();
});

onChanged((project) => project === present() && !byId("boards-bar").hidden && project.name !== list.options[0]?.text && void fillList());
for (const id of ["add-board", "add-another", "add-from-menu"]) onClick(id, add);
onClick("remove-board", remove);
