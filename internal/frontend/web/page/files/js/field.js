// Several boards on the stage at once.

/** @import { Glance } from "../../messages.js" */
import { board } from "./board.js";
import { liftAll } from "./buttons.js";
import { byId } from "./dom.js";
import { describeDistance, distance, Floor } from "./floor.js";
import { on, send } from "./link.js";
import { speak } from "./notify.js";
import { drawWires } from "./parts.js";
import { keepLineup, lineup, onOpened, turnTo } from "./programs.js";
import { onChanged } from "./project.js";
import { SeatView } from "./seat.js";

const field = byId("field");

/** None while there is one board. @type {SeatView[]} */
export let views = [];

/** @type {Glance[]} */
let glances = [];
let floor = new Floor(1, { width: 0, height: 0 });
let keeping = 0;

/** The board that the arrow keys work: the one after the chosen one, or 0 for a lone board. */
export const secondPlayer = () => (views.length > 0 ? ((lineup()?.chosen ?? 1) % views.length) + 1 : 0);

/** @param {number} number */
function choose(number) {
  if (number === lineup()?.chosen) return;
  liftAll();
  turnTo(number);
}

/** @param {SeatView} view */
function whereabouts(view) {
  if (view.place.x === 0 && view.place.y === 0) return "";
  const [nearest] = views.filter((other) => other !== view).sort((a, b) => distance(a.place, view.place) - distance(b.place, view.place));
  return `${describeDistance(distance(nearest.place, view.place))} from board ${nearest.number}`;
}

function show() {
  views.forEach((view, i) => view.show(glances[i], whereabouts(view)));
}

/**
 * A restart or a reload finds the board where it was left.
 * @param {SeatView} view
 */
function keepPlace({ number, place }) {
  const quietMs = 300; // Safari limits how often the history may be written
  Object.assign(lineup()?.seats[number - 1] ?? {}, place);
  clearTimeout(keeping);
  keeping = setTimeout(keepLineup, quietMs);
  drawWires();
}

/** @param {SeatView} view */
function moved(view) {
  if (view.isAhead) send({ type: "place", on: view.number, ...view.place });
  speak(`Board ${view.number} is ${whereabouts(view) || "on the table"}.`, "place");
  keepPlace(view);
  show();
}

function layOut() {
  const seats = lineup()?.seats ?? [];
  if (views.length === 0) return;
  floor = new Floor(views.length, field.getBoundingClientRect());
  field.classList.toggle("crowded", floor.isCrowded);
  Object.assign(byId("table").style, { width: `${floor.tableSize.x}px`, height: `${floor.tableSize.y}px` });
  views.forEach((view, i) => view.stand(floor, { x: seats[i].x, y: seats[i].y }));
  drawWires();
}

function label() {
  const { seats = [], chosen = 0 } = lineup() ?? {};
  const keys = { [chosen]: ["A", "B"], [secondPlayer()]: ["←", "→"] };
  for (const view of views) view.label({ name: seats[view.number - 1].project.name, isChosen: view.number === chosen, keys: keys[view.number] ?? [] });
}

let playId = 0;

onOpened((_, { id }) => {
  const count = lineup()?.seats.length ?? 1;
  const wanted = count > 1 ? count : 0;
  const isAnotherPlay = id !== playId;
  if (isAnotherPlay) glances = [];
  playId = id;
  if (wanted !== views.length) {
    field.after(board);
    for (const view of views) view.element.remove();
    views = Array.from({ length: wanted }, (_, i) => new SeatView(i + 1, { choose, moved }));
    byId("table").after(...views.map(({ element }) => element));
  }
  field.hidden = wanted === 0;
  byId("stage").classList.toggle("several", wanted > 0);
  for (const view of views) view.isAhead = false;
  label();
  if (isAnotherPlay) layOut();
  show();
  drawWires();
});

on("boards", (next) => {
  glances = next;
  views.forEach((view, i) => {
    const { x, y } = glances[i];
    if (x === view.place.x && y === view.place.y) view.isAhead = false;
    else if (!view.isAhead && !view.isHeld) {
      view.stand(floor, { x, y }); // as after a rewind
      keepPlace(view);
    }
  });
  show();
});

on("lost", () => {
  glances = [];
  show();
});

onChanged(label);
new ResizeObserver(layOut).observe(field);
field.addEventListener("transitionend", drawWires);
