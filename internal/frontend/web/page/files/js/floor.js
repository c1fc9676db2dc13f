// Where several boards stand. Those on the table in the middle are all at one place. Beyond its
// edge distances grow ever faster, so that a few centimetres of screen reach out of radio range.

/** @typedef {{x: number, y: number}} Point in pixels from the middle, or a place in centimetres */

const shape = 420 / 520; // a board's height for its width
const axes = /** @type {const} */ (["x", "y"]);
const [nearest, farthest] = [10, 4000]; // centimetres; the usual range is 25 m
const slack = 14; // pixels that a board can move and still be on the table
const gap = 14;

/** @param {(axis: "x" | "y") => number} part */
const point = (part) => ({ x: part("x"), y: part("y") });

export class Floor {
  /** @type {Point[]} */
  homes;

  /** How far a board's middle can go, and stay on the table or in sight. @type {{table: Point, sight: Point}} */
  #bounds;

  /**
   * @param {number} boards
   * @param {{width: number, height: number}} room
   */
  constructor(boards, { width, height }) {
    const [tableShare, widest, roomyWidth] = [0.84, 420, 110];
    /** @param {number} labels their height @param {number} columns */
    const fit = (labels, columns) =>
      Math.min((width * tableShare) / columns - gap, ((height * tableShare) / Math.ceil(boards / columns) - gap - labels) / shape, widest);
    /** @param {number} labels */
    const bestColumns = (labels) => Array.from({ length: boards }, (_, i) => i + 1).reduce((best, n) => (fit(labels, n) > fit(labels, best) ? n : best));

    /** Only the boards' numbers have room. */
    this.isCrowded = fit(50, bestColumns(50)) < roomyWidth;
    const labels = this.isCrowded ? 0 : 50;
    const columns = bestColumns(labels);
    const rows = Math.ceil(boards / columns);
    this.boardWidth = Math.max(fit(labels, columns), 24);
    this.farWidth = Math.min(this.boardWidth, Math.max(this.boardWidth * 0.4, 84));
    const cell = { x: this.boardWidth + gap, y: this.boardWidth * shape + labels + gap };
    this.tableSize = { x: columns * cell.x + gap, y: rows * cell.y + gap };
    this.homes = Array.from({ length: boards }, (_, i) => {
      const row = Math.floor(i / columns);
      const inRow = Math.min(columns, boards - row * columns);
      return { x: ((i % columns) - (inRow - 1) / 2) * cell.x, y: (row - (rows - 1) / 2) * cell.y };
    });
    const table = { x: ((columns - 1) / 2) * cell.x + slack, y: ((rows - 1) / 2) * cell.y + slack };
    const sight = { x: (width - this.farWidth) / 2, y: (height - this.farWidth * shape - labels) / 2 };
    this.#bounds = { table, sight: point((axis) => Math.max(sight[axis], table[axis] + slack)) };
  }

  /**
   * How far a point is beyond the table, from -1 to 1 each way.
   * @param {Point} at
   */
  reachOf(at) {
    const { table, sight } = this.#bounds;
    return point((axis) => Math.sign(at[axis]) * Math.min(Math.max((Math.abs(at[axis]) - table[axis]) / (sight[axis] - table[axis]), 0), 1));
  }

  /**
   * The opposite of reachOf.
   * @param {Point} reach
   * @param {Point} otherwise for an axis on which it is level with the table
   */
  pointAt(reach, otherwise) {
    const { table, sight } = this.#bounds;
    return point((axis) => {
      if (reach[axis] === 0) return Math.min(Math.max(otherwise[axis], -table[axis]), table[axis]);
      return Math.sign(reach[axis]) * table[axis] + reach[axis] * (sight[axis] - table[axis]);
    });
  }

  /**
   * A board looks smaller the further away it is.
   * @param {Point} reach
   */
  widthAt(reach) {
    return this.boardWidth + (this.farWidth - this.boardWidth) * Math.max(...axes.map((axis) => Math.abs(reach[axis])));
  }
}

const growth = farthest / nearest + 1;

/** @param {Point} reach */
export const placeAt = (reach) => point((axis) => Math.sign(reach[axis]) * Math.round(nearest * (growth ** Math.abs(reach[axis]) - 1)));

/** @param {Point} place */
export const reachTo = (place) => point((axis) => Math.sign(place[axis]) * Math.min(Math.log(Math.abs(place[axis]) / nearest + 1) / Math.log(growth), 1));

/**
 * @param {Point} one
 * @param {Point} other
 */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {number} cm */
export const describeDistance = (cm) => (cm < 99.5 ? `${Math.round(cm)} cm` : `${Number((cm / 100).toPrecision(2))} m`);
