// One of several boards: its drawing, its labels, and moving it by pointer or key.

/** @import { Floor, Point } from "./floor.js" */
/** @import { Glance } from "../../messages.js" */
import { board, copyOfBoard, focusBoard, light } from "./board.js";
import { makePressable } from "./buttons.js";
import { make, setText } from "./dom.js";
import { placeAt, reachTo } from "./floor.js";

/** @typedef {{choose(number: number): void, moved(seat: SeatView): void}} Handles */

const colours = 6;
const origin = { x: 0, y: 0 };

/** @type {Record<string, Point>} */
const arrows = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @param {number} number a board's */
export function numberTag(number) {
  const tag = make("b", "board-number", String(number));
  tag.dataset.colour = String((number - 1) % colours);
  return tag;
}

export class SeatView {
  /** In centimetres. @type {Point} */
  place = origin;

  /** Its middle on the floor. @type {Point} */
  at = origin;

  /** It has been moved, and the board has yet to report so. */
  isAhead = false;

  #copy = copyOfBoard();
  #title = make("span", "title");
  #keys = make("span", "own-keys");
  #state = make("span", "state");
  #text = make("span", "scrolled");
  #name;
  #handles;

  /** @type {Floor | undefined} */
  #floor;

  /** @type {{from: Point, at: Point, hasMoved: boolean} | undefined} */
  #drag;

  /**
   * @param {number} number
   * @param {Handles} handles
   */
  constructor(number, handles) {
    this.number = number;
    this.#handles = handles;
    const tag = numberTag(number);
    this.#name = make("button", "name", tag, this.#title);
    this.#name.setAttribute("aria-describedby", "seat-keys");
    this.element = make("div", "seat", this.#name, this.#copy, make("p", "words", this.#keys, this.#state), this.#text);
    Object.assign(this.element.dataset, { colour: tag.dataset.colour, seat: number });
    for (const control of this.#controls) makePressable(control, control.dataset.button ?? "", number);
    this.#name.addEventListener("click", (event) => event.detail === 0 && handles.choose(number));
    this.#name.addEventListener("keydown", (event) => this.#nudge(event));
    this.element.addEventListener("pointerdown", (event) => this.#pickUp(event));
    this.element.addEventListener("pointermove", (event) => this.#carry(event));
    this.element.addEventListener("lostpointercapture", (event) => event.target === this.element && this.#putDown());
  }

  get #controls() { return /** @type {NodeListOf<HTMLElement>} */ (this.#copy.querySelectorAll("[data-button]")); }

  /**
   * The chosen board is the page's own drawing, which has its tilt and its wires.
   * @param {{name: string, isChosen: boolean, keys: string[]}} how
   */
  label({ name, isChosen, keys }) {
    setText(this.#title, name);
    Object.assign(this.#name, { ariaLabel: `Board ${this.number}: ${name}`, title: name, ariaPressed: String(isChosen) });
    this.element.classList.toggle("chosen", isChosen);
    this.#keys.replaceChildren(...keys.map((key) => make("kbd", "", key)));
    if (isChosen && board.parentElement !== this.element) this.#copy.before(board);
  }

  /**
   * @param {Glance | undefined} glance none for a board that is off
   * @param {string} whereabouts
   */
  show(glance, whereabouts) {
    light(this.#copy, glance?.frame ?? "");
    this.#copy.dataset.board = glance?.board ?? "";
    for (const control of this.#controls) control.classList.toggle("down", glance?.pressed.includes(control.dataset.button ?? "") ?? false);
    this.element.classList.toggle("away", whereabouts !== "");
    this.element.classList.toggle("failed", glance?.failed ?? false);
    const radio = !glance || glance.group < 0 ? "radio off" : `group ${glance.group}`;
    setText(this.#state, glance?.failed ? "Error" : whereabouts || radio);
    setText(this.#text, glance?.text ?? "");
  }

  /**
   * @param {Floor} floor
   * @param {Point} place
   */
  stand(floor, place) {
    const isHome = place.x === 0 && place.y === 0 && !this.#drag;
    const wasHere = floor === this.#floor;
    const [reach, home] = [reachTo(place), floor.homes[this.number - 1]];
    [this.#floor, this.place] = [floor, place];
    this.#draw(isHome ? home : floor.pointAt(reach, wasHere ? this.at : home), floor.widthAt(reach));
  }

  get isHeld() { return this.#drag !== undefined; }

  /**
   * @param {Point} at
   * @param {number} width
   */
  #draw(at, width) {
    this.at = at;
    Object.assign(this.element.style, { left: `calc(50% + ${at.x}px)`, top: `calc(50% + ${at.y}px)`, width: `${width}px` });
  }

  /** @param {Point} reach */
  #moveTo(reach) {
    const place = placeAt(reach);
    if (place.x !== this.place.x || place.y !== this.place.y) this.isAhead = true;
    if (this.#floor) this.stand(this.#floor, place);
    this.#handles.moved(this);
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const steps = 8;
    const [arrow, reach] = [arrows[event.key], reachTo(this.place)];
    if (!arrow && event.key !== "Home") return;
    event.preventDefault();
    event.stopPropagation();
    const along = (/** @type {"x" | "y"} */ axis) => Math.min(Math.max(Math.round(reach[axis] * steps) + arrow[axis], -steps), steps) / steps;
    this.#moveTo(arrow ? { x: along("x"), y: along("y") } : origin);
  }

  /** @param {PointerEvent} event */
  #pickUp(event) {
    if (event.button !== 0 || this.#drag || /** @type {Element} */ (event.target).closest("[data-button]")) return;
    event.preventDefault();
    this.element.setPointerCapture(event.pointerId);
    this.#drag = { from: { x: event.clientX, y: event.clientY }, at: this.at, hasMoved: false };
    focusBoard();
  }

  /** @param {PointerEvent} event */
  #carry({ clientX, clientY, pointerId }) {
    const tremor = 5; // pixels
    const drag = this.#drag;
    if (!drag || !this.#floor || !this.element.hasPointerCapture(pointerId)) return;
    const [right, down] = [clientX - drag.from.x, clientY - drag.from.y];
    if (!(drag.hasMoved ||= Math.hypot(right, down) > tremor)) return;
    this.element.classList.add("held");
    this.at = { x: drag.at.x + right, y: drag.at.y + down };
    this.#moveTo(this.#floor.reachOf(this.at));
  }

  #putDown() {
    if (this.#drag?.hasMoved === false) this.#handles.choose(this.number);
    this.#drag = undefined;
    this.element.classList.remove("held");
    if (this.#floor) this.stand(this.#floor, this.place);
  }
}
