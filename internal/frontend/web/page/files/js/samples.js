// Plays one board's samples, which arrive in small pieces at uneven times, as one unbroken sound.

/** @import { Stretch } from "../../messages.js" */
import { bytesOf } from "./files.js";

/** The context must run at this rate too, or each piece would be resampled by itself, and click. */
export const sampleRate = 32000;

// How long sound waits, in samples, so that the next piece is there in time.
const [shortestLead, longestLead, margin] = [0.08, 0.64, 0.01].map((seconds) => seconds * sampleRate);

export class SamplePlayer {
  #output;
  #lead = shortestLead;

  /** The audio clock less the board's. */
  #offset = -Infinity;

  /** The board's time at the end of the latest piece. */
  #end = -1;

  /** @type {Set<AudioBufferSourceNode>} */
  #waiting = new Set();

  /** @param {AudioNode} output */
  constructor(output) {
    this.#output = output;
  }

  /** @param {Stretch} stretch */
  play({ at, data }) {
    const { context } = this.#output;
    const samples = Float32Array.from(new Int16Array(bytesOf({ data }).buffer), (sample) => sample / 2 ** 15);
    if (context.state !== "running" || samples.length === 0) return;
    this.#keepTime(at, Math.round(context.currentTime * sampleRate));
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.#output);
    source.onended = () => this.#waiting.delete(source);
    source.start((at + this.#offset) / sampleRate);
    this.#waiting.add(source);
    this.#end = at + samples.length;
  }

  /**
   * A piece that is late makes all that follows wait longer. A silence wins some of that back.
   * @param {number} at
   * @param {number} now
   */
  #keepTime(at, now) {
    const [wait, goesOn] = [at + this.#offset - now, at === this.#end];
    const isSilent = this.#end + this.#offset < now;
    if (wait < margin && goesOn) this.#lead = Math.min(2 * this.#lead, longestLead);
    else if (isSilent) this.#lead = Math.max(Math.round(0.8 * this.#lead), shortestLead);
    if (wait > 2 * longestLead) this.stop();
    if (wait < margin || wait > (isSilent ? 2 * this.#lead : 2 * longestLead)) this.#offset = now + this.#lead - at;
  }

  /** Drops all that is waiting. */
  stop() {
    for (const source of this.#waiting) source.stop();
    this.#waiting.clear();
    [this.#offset, this.#end] = [-Infinity, -1];
  }
}
