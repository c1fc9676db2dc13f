// Plays a recorded play on a small board. The data comes from replay.go.

/** @import { Recording } from "./types.js" */
import { el, fill } from "./parts.js";

const speeds = [1, 2, 4, 0.5];
const shakeMs = 400;

/**
 * @param {Recording} recording
 * @param {number} time
 */
function sceneAt(recording, time) {
  /** @type {Record<string, string>} */
  const scene = { frame: "0".repeat(25), held: "", text: "", error: "", pixels: "", shake: "" };
  for (const [ms, what, value] of recording.cues) {
    if (ms > time) break;
    if (what === "shake") scene.shake = time - ms < shakeMs ? "yes" : "";
    else scene[what] = what === "text" ? `${scene.text} ${value}`.slice(-40) : value;
  }
  return scene;
}

/** @param {string} colour six hex digits */
function neoPixel(colour) {
  const made = el("i", "");
  made.style.background = `#${colour}`;
  return made;
}

export class Replay {
  /** @type {Recording} */
  #recording = { length: 0, caption: "", cues: [] };
  #time = 0;
  #speed = 0;
  #request = 0;
  #isTouched = false;

  #leds = Array.from({ length: 25 }, () => el("i", ""));
  #keys = { a: el("span", "replay-key a", "A"), b: el("span", "replay-key b", "B") };
  #board = el("div", { className: "replay-board", role: "img", ariaLabel: "A replay of the play" }, this.#keys.a, el("div", "replay-leds", ...this.#leds), this.#keys.b);
  #caption = el("p", "replay-caption");
  #states = el("p", "replay-states");
  #clock = el("span", "replay-clock");
  #playButton = el("button", { type: "button", className: "replay-play", onclick: () => this.toggle() }, "Play");
  #speedButton = el("button", { type: "button", title: "Speed", onclick: () => this.#nextSpeed() }, "1×");
  #slider = el("input", { type: "range", min: "0", step: "any", ariaLabel: "Time in the play", oninput: () => this.#scrub() });

  element = el("div", "replay", this.#board, this.#caption, this.#states, el("div", "replay-controls", this.#playButton, this.#slider, this.#clock, this.#speedButton));

  /**
   * Shows a play at the moment to look at.
   * @param {Recording} recording
   * @param {number} [at] ms; the end if it is 0 or left out
   */
  load(recording, at) {
    this.pause();
    [this.#recording, this.#isTouched, this.#slider.max] = [recording, false, String(recording.length)];
    this.#show(Math.min(at || recording.length, recording.length));
  }

  /** Plays the last few seconds before the moment that is shown, and stops there. */
  leadIn() {
    const leadMs = 4000;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#run(Math.max(this.#time - leadMs, 0), this.#time);
  }

  /** Goes on from where it was paused, or else starts from power-on. */
  play() {
    this.#run(this.#isTouched && this.#time < this.#recording.length ? this.#time : 0, this.#recording.length);
    this.#isTouched = true;
  }

  pause() {
    cancelAnimationFrame(this.#request);
    [this.#request, this.#playButton.textContent] = [0, "Play"];
  }

  toggle() {
    if (!this.#request) return this.play();
    this.#isTouched = true;
    this.pause();
  }

  #scrub() {
    this.#isTouched = true;
    this.pause();
    this.#show(this.#slider.valueAsNumber);
  }

  #nextSpeed() {
    this.#speed = (this.#speed + 1) % speeds.length;
    this.#speedButton.textContent = `${speeds[this.#speed]}×`;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #run(from, to) {
    this.pause();
    [this.#time, this.#playButton.textContent] = [from, "Pause"];
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      this.#show(Math.min(this.#time + (now - before) * speeds[this.#speed], to));
      before = now;
      if (this.#time < to && this.element.isConnected) this.#request = requestAnimationFrame(step);
      else this.pause();
    };
    step();
  }

  /** @param {number} time */
  #show(time) {
    const { frame, held, text, error, pixels, shake, ...states } = sceneAt(this.#recording, time);
    this.#time = this.#slider.valueAsNumber = time;
    this.#leds.forEach((led, i) => (led.className = `l${frame[i]}`));
    for (const [name, key] of Object.entries(this.#keys)) key.classList.toggle("down", held.includes(name));
    this.#board.classList.toggle("shaking", shake !== "");
    this.#caption.classList.toggle("error", error !== "");
    this.#caption.textContent = this.#caption.title = error || text;
    fill(this.#states, ...(pixels.match(/[\da-f]{6}/g) ?? []).map(neoPixel), ...Object.entries(states).map(([what, value]) => el("span", "", `${what}: ${value}`)));
    this.#clock.textContent = `${(time / 1000).toFixed(1)} s`;
  }
}
