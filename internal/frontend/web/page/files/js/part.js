// One part on a pin: its picture, drawn from the shapes that the board gives, and its controls.

/** @import { PartLook, Shape, WiredPart } from "../../messages.js" */
import { draw, make, setText } from "./dom.js";

/**
 * @typedef {object} Handles what a part can do to its board
 * @property {(control: HTMLElement, pin: number) => void} makePressable
 * @property {(pin: number, level: number) => void} turn
 * @property {(pin: number, name: string) => void} choose
 */

const height = 72; // of every drawing
const fullLevel = 1023;
const dialReach = 135; // degrees, either way

/** @param {Shape} shape */
const colourOf = ({ colour }) => `#${colour.toString(16).padStart(6, "0")}`;

/** @param {Shape} shape */
function box(shape) {
  const { x, y, width, height, radius } = shape;
  return draw("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: radius, fill: colourOf(shape) });
}

export class Part {
  element = make("div", "part");
  picture;

  #handles;
  #words = make("span", "words");
  #slider = make("input", "");
  #lights = "";

  /** The level that the dial has been turned to, until the board reports it. @type {number | null} */
  #ahead = null;
  #level = 0;

  /** @type {{shape: Shape, solid: SVGElement, glow: SVGElement | null}[]} */
  #shapes;

  /**
   * @param {WiredPart} wired
   * @param {string[]} names of the parts that it can be changed to
   * @param {Handles} handles
   */
  constructor(wired, names, handles) {
    const { pin, name, control, drawing } = (this.wired = wired);
    this.#handles = handles;
    this.#shapes = drawing.shapes.map((shape) => ({ shape, solid: box(shape), glow: shape.lamp ? box(shape) : null }));
    this.picture = draw(
      "svg",
      { viewBox: `${-drawing.width / 2} ${-height / 2} ${drawing.width} ${height}`, "aria-hidden": "true" },
      ...this.#shapes.map(({ solid }) => solid),
      draw("g", { class: "glow" }, ...this.#shapes.flatMap(({ glow }) => glow ?? [])),
    );
    const state = make("p", "state", make("span", "pin", `P${pin}`), ...(control === "turn" ? [this.#dial()] : []), this.#words);
    Object.assign(this.element, { role: "group", ariaLabel: `${name} on pin ${pin}` });
    Object.assign(this.element.dataset, { pin, name });
    this.element.style.setProperty("--shape", String(drawing.width / height));
    this.element.append(control === "press" ? this.#button() : this.picture, state, this.#list(names));
  }

  get description() { return `${this.element.ariaLabel}: ${this.#words.textContent}.`; }

  #button() {
    const { pin, key } = this.wired;
    const button = make("button", "", this.picture);
    Object.assign(button, { ariaLabel: `Press the button on pin ${pin}`, title: key ? `Press (${key})` : "Press" });
    this.#handles.makePressable(button, pin);
    return button;
  }

  #dial() {
    const [slider, knob] = [this.#slider, this.picture];
    Object.assign(slider, { type: "range", max: fullLevel, value: 0, ariaLabel: `Dial on pin ${this.wired.pin}` });
    const turn = () => this.#handles.turn(this.wired.pin, (this.#ahead = slider.valueAsNumber));
    /** @param {PointerEvent} event */
    const drag = (event) => {
      if (!knob.hasPointerCapture(event.pointerId)) return;
      const { left, right, top, bottom } = knob.getBoundingClientRect();
      const degrees = (Math.atan2(event.clientX - (left + right) / 2, (top + bottom) / 2 - event.clientY) * 180) / Math.PI;
      slider.valueAsNumber = ((degrees / dialReach + 1) / 2) * fullLevel;
      turn();
    };
    slider.addEventListener("input", turn);
    knob.classList.add("knob");
    knob.addEventListener("pointermove", drag);
    knob.addEventListener("pointerdown", (event) => {
      knob.setPointerCapture(event.pointerId);
      drag(event);
    });
    return slider;
  }

  /** @param {string[]} names */
  #list(names) {
    const { pin, name } = this.wired;
    const list = make("select", "", ...names.map((other) => new Option(other, other, false, other === name)), new Option("Take it away", "nothing"));
    list.ariaLabel = `The part on pin ${pin}`;
    list.addEventListener("change", () => this.#handles.choose(pin, list.value));
    return list;
  }

  /** @param {PartLook} look */
  show({ lights, turn, words, level }) {
    const digits = 8;
    for (const { shape, solid, glow } of this.#shapes) {
      if (shape.turns) solid.setAttribute("transform", `rotate(${turn} 0 ${shape.pivot ?? 0})`);
      if (!shape.lamp || !glow) continue;
      const light = lights.slice((shape.lamp - 1) * digits, shape.lamp * digits);
      if (this.#lights.startsWith(light, (shape.lamp - 1) * digits)) continue;
      solid.style.fill = `color-mix(in srgb, #${light.slice(0, 6)} ${Number.parseInt(light.slice(6), 16) / 2.55}%, ${colourOf(shape)})`;
      glow.style.fill = `#${light}`;
    }
    [this.#lights, this.#level] = [lights, level];
    setText(this.#words, words);
    if (this.#ahead === null || this.#ahead === level) this.followBoard();
  }

  followBoard() {
    this.#ahead = null;
    this.#slider.value = String(this.#level);
  }
}
