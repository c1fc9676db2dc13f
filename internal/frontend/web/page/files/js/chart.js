// A line chart of a table's numbers.

import { draw, make } from "./dom.js";

const colours = 8;
const brief = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 6, useGrouping: false });

/** @param {string | undefined} cell */
const numberIn = (cell) => (cell?.trim() && Number.isFinite(Number(cell)) ? Number(cell) : null);

/**
 * The log's first column is its time, unless the program has switched that off. A restart takes it back to 0.
 * @param {string[]} columns
 * @param {string[][]} rows
 */
function timesOf(columns, rows) {
  const times = rows.map((row) => numberIn(row[0]) ?? NaN);
  return /^time \(/i.test(columns[0]) ? { times, isSteady: times.every((time, i) => time >= (times[i - 1] ?? 0)) } : null;
}

/**
 * @param {string[]} columns
 * @param {string[][]} rows the latest
 * @param {number} total of all the rows
 * @returns {{figure: HTMLElement, colours: Map<number, number>} | null} with each charted column's colour; null if there are no numbers
 */
export function chart(columns, rows, total) {
  const time = timesOf(columns, rows);
  const across = time?.isSteady ? time.times : rows.map((_, i) => total - rows.length + i + 1);
  const series = columns
    .map((name, column) => ({ name, column, points: rows.flatMap((row, i) => (numberIn(row[column]) === null ? [] : { x: across[i], y: Number(row[column]) })) }))
    .filter(({ column, points }) => points.length > 0 && (column > 0 || !time));
  if (series.length === 0) return null;

  const values = series.flatMap(({ points }) => points.map(({ y }) => y));
  const [low, high, first, last] = [Math.min(...values), Math.max(...values), across[0], across[across.length - 1]];
  /** @type {(value: number, from: number, to: number) => string} */
  const percent = (value, from, to) => (from === to ? 50 : (100 * (value - from)) / (to - from)).toFixed(2);
  const lines = series.map(({ points }, i) => {
    const places = points.map(({ x, y }) => `${percent(x, first, last)} ${percent(y, high, low)}`);
    return draw("path", { "data-series": i % colours, d: `M${places.join("L")}h0` }); // h0 makes a dot of a lone point
  });

  const figure = make(
    "div",
    "chart",
    make("p", "up", make("span", "", brief.format(high)), make("span", "", brief.format(low))),
    draw("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, draw("path", { class: "rules", d: "M0 0h100M0 50h100M0 100h100" }), ...lines),
    make("p", "along", ...[brief.format(first), time?.isSteady ? columns[0] : "Row", brief.format(last)].map((text) => make("span", "", text))),
  );
  figure.role = "img";
  figure.ariaLabel = `A chart of ${series.map(({ name }) => name).join(", ")}, from ${brief.format(low)} to ${brief.format(high)}. The table has the numbers.`;
  return { figure, colours: new Map(series.map(({ column }, i) => [column, i % colours])) };
}
