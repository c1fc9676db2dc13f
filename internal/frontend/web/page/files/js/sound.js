// The speaker. An emulated board at its own speed gives samples, and any other only its tones.

import { byId, onClick, setIcon } from "./dom.js";
import { on } from "./link.js";
import { SamplePlayer, sampleRate } from "./samples.js";
import { keepSetting, setting } from "./storage.js";
import { want } from "./wants.js";

const volume = 0.05; // a square wave is loud
const lead = 0.025; // seconds of delay, which keep a tune's rhythm though its notes arrive unevenly
const button = byId("mute");

let muted = setting("muted") === true;
let paused = false;
let speed = 1;
let sampled = false;
let sounding = 0; // Hz

/** @type {{oscillator: OscillatorNode, gain: GainNode} | undefined} */
let speaker;

// Making this holds the page up, which must not happen at the first key.
const context = new AudioContext({ sampleRate });
const loudspeaker = new GainNode(context, { gain: 0.4 });
const samples = new SamplePlayer(loudspeaker);
loudspeaker.connect(context.destination);

/** A board time in ms and the audio clock's time for it. */
let anchor = { ms: 0, at: 0 };

/** Browsers allow sound only after a key or a touch. */
function wake() {
  if (muted) return;
  if (!speaker) {
    const [oscillator, gain] = [new OscillatorNode(context, { type: "square" }), new GainNode(context, { gain: 0 })];
    oscillator.connect(gain).connect(context.destination);
    oscillator.start();
    speaker = { oscillator, gain };
    settle();
  }
  if (context.state !== "running") void context.resume();
}

/**
 * @param {number} hz
 * @param {number} at
 */
function play(hz, at) {
  const fade = 0.002; // seconds; without it each note clicks
  if (!speaker) return;
  const audible = hz > 0 && hz < context.sampleRate / 2 && !muted && !paused && !sampled && !document.hidden;
  if (audible) speaker.oscillator.frequency.setValueAtTime(hz, at);
  speaker.gain.gain.setTargetAtTime(audible ? volume : 0, at, fade);
}

/** Drops the notes that are waiting, and sounds as the board does now. */
function settle() {
  if (!speaker) return;
  want({ sound: !muted && !document.hidden });
  if (muted || paused || document.hidden || !sampled) samples.stop();
  speaker.gain.gain.cancelScheduledValues(0);
  speaker.oscillator.frequency.cancelScheduledValues(0);
  play(sounding, context.currentTime);
}

function showMute() {
  button.ariaPressed = String(muted);
  setIcon(button, muted ? "muted" : "sound");
}

export function toggleMute() {
  keepSetting("muted", (muted = !muted));
  showMute();
  wake();
  settle();
}

on("tones", (tones) => {
  const longestDelay = 0.3;
  if (!speaker) return;
  const now = context.currentTime;
  for (const { ms, hz } of tones) {
    let at = anchor.at + (ms - anchor.ms) / 1000 / speed;
    if (at < now || at > now + longestDelay) {
      at = now + lead;
      speaker.gain.gain.cancelScheduledValues(at);
    }
    anchor = { ms, at };
    play(hz, at);
  }
});

on("samples", (stretches) => muted || stretches.forEach((stretch) => samples.play(stretch)));

on("view", ({ tone }) => (sounding = tone));

on("clock", (clock) => {
  const changed = clock.paused !== paused || clock.sampled !== sampled;
  ({ paused, speed, sampled } = clock);
  if (changed) settle();
});

for (const ending of /** @type {const} */ (["opened", "lost"])) {
  on(ending, () => {
    sounding = 0;
    samples.stop();
    settle();
  });
}

for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
  addEventListener(gesture, () => navigator.userActivation.isActive && wake());
}
document.addEventListener("visibilitychange", settle);
onClick("mute", toggleMute);
showMute();
