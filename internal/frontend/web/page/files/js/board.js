// The drawing of the board: its LEDs and its edge connector.

import { byId, draw } from "./dom.js";
import { on } from "./link.js";

export const board = byId("board", SVGSVGElement);

/** Gives the keys to the game. */
export const focusBoard = () => byId("stage").focus({ preventScroll: true });

/** On a small screen the board may be out of sight. */
export function showBoard() {
  focusBoard();
  byId("stage").scrollIntoView({ block: "nearest" });
}

const leds = Array.from({ length: 25 }, (_, i) => {
  const pitch = 48;
  const [x, y] = [260 + ((i % 5) - 2) * pitch, 200 + (Math.floor(i / 5) - 2) * pitch];
  return draw(
    "g",
    { class: "led", "data-level": 0, transform: `translate(${x} ${y})` },
    draw("path", { class: "pads-under", d: "M-7-17h14v34h-14z" }),
    draw("circle", { class: "halo", r: 44 }),
    draw("rect", { class: "lens", x: -10, y: -14, width: 20, height: 28, rx: 4 }),
    draw("text", { y: 7 }),
  );
});
byId("leds", SVGGElement).append(...leds);

const rings = { 0: 42, 1: 146, 2: 260, "3V": 374, GND: 478 };
export const ringPlaces = Object.values(rings);

/** Five rings for crocodile clips, with the narrow pins between them. */
function drawConnector() {
  const narrowPins = [8, 75, 88, 101, 114, 177, 190, 203, 216, 229, 291, 304, 317, 330, 343, 406, 419, 432, 445, 512];
  const pins = byId("pins", SVGGElement);
  for (const x of narrowPins) pins.append(draw("rect", { x: x - 5, y: 366, width: 10, height: 54, rx: 1 }));
  for (const [name, x] of Object.entries(rings)) {
    pins.append(draw("path", { d: `M${x - 24} 420v-62a24 24 0 0 1 48 0v62z` }));
    byId("holes", SVGGElement).append(draw("circle", { cx: x, cy: 359, r: 17 }));
    byId("notches", SVGGElement).append(draw("ellipse", { cx: x, cy: 422, rx: 17, ry: 12 }));
    byId("pin-names", SVGGElement).append(draw("text", { x, y: 400 }, name));
  }
  ringPlaces.slice(0, 3).forEach((x, pin) => {
    const reach = draw("rect", { x: x - 40, y: 326, width: 80, height: 94 });
    byId("rings", SVGGElement).append(draw("g", { class: "ring", "data-button": `pin${pin}` }, reach, draw("circle", { cx: x, cy: 359, r: 17 })));
  });
}
drawConnector();

const blank = /** @type {SVGSVGElement} */ (board.cloneNode(true));
blank.querySelector("defs")?.remove(); // a copy uses the original's
for (const named of [blank, ...blank.querySelectorAll("[id]")]) named.removeAttribute("id");
blank.ariaHidden = "true";

/** Returns a drawing for one more board. */
export const copyOfBoard = () => /** @type {SVGSVGElement} */ (blank.cloneNode(true));

/**
 * @param {SVGSVGElement} drawing
 * @param {string} frame
 */
export function light(drawing, frame) {
  if (drawing.dataset.frame === frame) return;
  const levels = frame.replaceAll(":", "");
  drawing.dataset.frame = frame;
  /** @type {NodeListOf<SVGElement>} */ (drawing.querySelectorAll(".led")).forEach((led, i) => {
    const level = levels[i] ?? "0";
    if (led.dataset.level === level) return;
    led.dataset.level = level;
    led.lastElementChild?.replaceChildren(level);
  });
}

/** @param {number} number of one of several boards, or 0 for the chosen one */
export const drawingOf = (number) => /** @type {SVGSVGElement} */ (document.querySelector(`[data-seat="${number}"] .board`) ?? board);

export const wobble = (drawing = board) => drawing.classList.add("shaking");
byId("scene").addEventListener("animationend", ({ target }) => /** @type {Element} */ (target).classList.remove("shaking"));

on("view", ({ frame, tone }) => {
  light(board, frame);
  board.classList.toggle("sounding", tone > 0);
});

on("opened", (opened) => {
  light(board, "");
  board.classList.remove("sounding");
  board.dataset.board = opened.board;
});

on("lost", () => light(board, ""));

// A phone on its side has no room for the header as well. scrollIntoView would also move a page that frames this one.
on("opened", () => {
  if (scrollY === 0 && matchMedia("(max-height: 480px)").matches) scrollTo(0, byId("stage").getBoundingClientRect().top);
});
