// The row of parts below one board, and the wires up to its pins.

/** @import { PartLook, WiredPart } from "../../messages.js" */
/** @import { Handles } from "./part.js" */
import { ringPlaces } from "./board.js";
import { draw, make } from "./dom.js";
import { Part } from "./part.js";

/** @param {WiredPart} wired */
const identity = (wired) => JSON.stringify(wired);

export class Breadboard {
  /** From left to right. @type {Part[]} */
  parts = [];

  #board;
  #handles;
  #row = make("div", "parts");
  #wires = draw("svg", { class: "wires", "aria-hidden": "true" });

  /** Where on the board each part's wire starts. They move with the board as it tilts. */
  #anchors = draw("g", {});
  #resizing = new ResizeObserver(() => this.drawWires());

  /**
   * @param {SVGSVGElement} board
   * @param {Handles} handles
   */
  constructor(board, handles) {
    this.#board = board;
    this.#handles = handles;
    board.append(this.#anchors);
    board.after(this.#wires, this.#row);
    for (const element of [board, this.#row, this.#wires]) this.#resizing.observe(element);
    for (const type of ["transitionend", "animationend"]) board.addEventListener(type, () => this.drawWires());
    this.#row.addEventListener("scroll", () => this.drawWires());
  }

  /**
   * Parts that stay are left alone, since a finger or the focus may be on them.
   * @param {WiredPart[]} wired
   * @param {string[]} names of all the kinds of part
   */
  wire(wired, names) {
    const old = new Map(this.parts.map((part) => [identity(part.wired), part]));
    const focused = this.parts.find(({ element }) => element.contains(document.activeElement));
    this.parts = wired.map((part) => old.get(identity(part)) ?? new Part(part, names, this.#handles));
    for (const part of old.values()) if (!this.parts.includes(part)) part.element.remove();
    this.parts.forEach(({ element }, i) => element.isConnected || this.#row.insertBefore(element, this.#row.children.item(i)));
    if (focused && !focused.element.isConnected) {
      const successor = this.parts.find((part) => part.wired.pin === focused.wired.pin)?.element.querySelector("select");
      (successor ?? this.#board.closest("section"))?.focus({ preventScroll: true });
    }
    this.#anchors.replaceChildren(...wired.map(({ place }) => draw("circle", { cx: along(place), cy: 412, r: 1, fill: "none" })));
    this.drawWires();
  }

  /** @param {PartLook[]} looks */
  show(looks) {
    looks.forEach((look, i) => this.parts[i]?.show(look));
  }

  drawWires() {
    const colours = 4;
    const origin = this.#wires.getBoundingClientRect();
    /** @param {Element} element */
    const topOf = (element) => {
      const { left, right, top } = element.getBoundingClientRect();
      return [(left + right) / 2 - origin.left, top - origin.top];
    };
    const wires = this.parts.map(({ picture, wired }, i) => {
      const [[x, y], [endX, endY]] = [topOf(this.#anchors.children[i]), topOf(picture)];
      const slack = (endY - y) * 0.7;
      const wire = draw("path", { d: `M${x} ${y}C${x} ${y + slack} ${endX} ${endY - slack} ${endX} ${endY}` });
      return draw("g", { "data-colour": wired.pin % colours }, wire, draw("path", { class: "plug", d: `M${x} ${y}v5` }));
    });
    this.#wires.replaceChildren(...wires);
  }
}

/** @param {number} place counted in rings from the first */
function along(place) {
  const ring = Math.max(Math.floor(place), 0);
  return ringPlaces[ring] + (place - ring) * (ringPlaces[ring + 1] - ringPlaces[ring]);
}
