// One file's steps back and forwards. The browser's own are for the whole page, so they would cross from file to file.

/** @typedef {{text: string, start: number, end: number}} State a text and what is selected in it */

const mostCharacters = 10_000_000; // in all the steps of a file

export class Undo {
  /** @type {State[]} */
  #done = [];
  /** @type {State[]} */
  #undone = [];
  #stroke = "";
  #caret = -1;

  /**
   * Strokes of the same kind that follow on from each other are one step.
   * @param {State} before
   * @param {State} after
   * @param {string} stroke the kind, or "" for a change that stands alone
   */
  record(before, after, stroke) {
    const followsOn = stroke !== "" && stroke === this.#stroke && before.start === this.#caret && before.end === this.#caret;
    if (!followsOn) this.#done.push(before);
    while (this.#done.reduce((sum, { text }) => sum + text.length, 0) > mostCharacters) this.#done.shift();
    [this.#undone, this.#stroke, this.#caret] = [[], stroke, after.end];
  }

  /**
   * @param {State} now
   * @param {boolean} forwards
   * @returns {State | undefined}
   */
  step(now, forwards) {
    const [from, to] = forwards ? [this.#undone, this.#done] : [this.#done, this.#undone];
    if (from.length > 0) to.push(now);
    this.#stroke = "";
    return from.pop();
  }
}
