// Plays each pupil's recorded game on a small board. The data comes from replay.go.
"use strict";

/**
 * @typedef {[ms: number, what: "frame" | "held" | "shake" | "text" | "error", value: string]} Cue
 * @typedef {{length: number, cues: Cue[]}} Recording
 */

const speeds = [1, 2, 4, 0.5];
const shakeTime = 400;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {Recording} recording
 * @param {number} time
 */
function sceneAt(recording, time) {
  const scene = { frame: "0".repeat(25), held: "", text: "", error: "", shaking: false };
  for (const [ms, what, value] of recording.cues) {
    if (ms > time) break;
    if (what === "shake") scene.shaking = time - ms < shakeTime;
    else if (what === "text") scene.text = `${scene.text} ${value}`.slice(-40);
    else scene[what] = value;
  }
  return scene;
}

/**
 * The moment to show before the replay is started: the first press, or else the end.
 * @param {Recording} recording
 */
function posterTime(recording) {
  const press = recording.cues.find(([, what]) => what === "held");
  return press ? Math.max(press[0] - 1, 0) : recording.length;
}

class Replay {
  /** @param {Element} figure */
  constructor(figure) {
    /** @type {Recording} */
    this.recording = JSON.parse(find(figure, "script", HTMLScriptElement).text);
    figure.prepend(find(document, "#player", HTMLTemplateElement).content.cloneNode(true));
    this.figure = figure;
    this.leds = Array.from({ length: 25 }, () => document.createElement("i"));
    find(figure, ".leds", HTMLElement).append(...this.leds);
    this.slider = find(figure, "input", HTMLInputElement);
    this.playButton = find(figure, ".play", HTMLButtonElement);
    this.speed = 0;
    this.request = 0;
    this.untouched = true;
    this.time = posterTime(this.recording);

    this.slider.max = String(this.recording.length);
    this.slider.addEventListener("input", () => {
      this.untouched = false;
      this.show(this.slider.valueAsNumber);
    });
    this.playButton.addEventListener("click", () => (this.request ? this.pause() : this.play()));
    const speedButton = find(figure, ".speed", HTMLButtonElement);
    speedButton.addEventListener("click", () => {
      this.speed = (this.speed + 1) % speeds.length;
      speedButton.textContent = `${speeds[this.speed]}×`;
    });
    this.show(this.time);
  }

  play() {
    if (this.untouched || this.time >= this.recording.length) this.time = 0;
    this.untouched = false;
    this.playButton.textContent = "Pause";
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      this.show(Math.min(this.time + (now - before) * speeds[this.speed], this.recording.length));
      before = now;
      if (this.time < this.recording.length) this.request = requestAnimationFrame(step);
      else this.pause();
    };
    step();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.playButton.textContent = "Play";
  }

  /** @param {number} time */
  show(time) {
    this.time = time;
    const scene = sceneAt(this.recording, time);
    const part = (/** @type {string} */ selector) => find(this.figure, selector, HTMLElement);
    this.leds.forEach((led, i) => (led.className = `l${scene.frame[i]}`));
    part(".a").classList.toggle("down", scene.held.includes("a"));
    part(".b").classList.toggle("down", scene.held.includes("b"));
    part(".board").classList.toggle("shaking", scene.shaking);
    part(".caption").classList.toggle("error", scene.error !== "");
    part(".caption").textContent = scene.error || scene.text;
    part("output").textContent = `${(time / 1000).toFixed(1)} s`;
    this.slider.valueAsNumber = time;
  }
}

document.querySelectorAll(".replay").forEach((figure) => new Replay(figure));
