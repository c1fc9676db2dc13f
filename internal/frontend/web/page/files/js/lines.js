// Where the lines of one text have gone in another.

/**
 * For each line before, its index after, or -1 if it has gone. A line that was changed in place is followed too.
 * @param {string[]} before
 * @param {string[]} after
 */
export function followLines(before, after) {
  const places = before.map(() => -1);
  const stretches = [[0, before.length, 0, after.length]];
  for (let [from, to, start, end] of stretches) {
    while (from < to && start < end && before[from] === after[start]) places[from++] = start++;
    while (from < to && start < end && before[to - 1] === after[end - 1]) places[--to] = --end;

    // A line that is there once on each side splits the rest in two.
    const there = loneLines(after, start, end);
    const shared = [...loneLines(before, from, to)].filter(([line]) => there.has(line));
    if (shared.length > 0) {
      const [line, was] = shared[shared.length >> 1];
      const is = there.get(line) ?? start;
      stretches.push([from, was, start, is], [was, to, is, end]);
    } else {
      while (from < to && start < end) places[from++] = start++;
    }
  }
  return places;
}

/**
 * The lines of a stretch that are like no other in it, with their indexes.
 * @param {string[]} lines
 * @param {number} start
 * @param {number} end
 */
function loneLines(lines, start, end) {
  /** @type {Map<string, number>} */
  const indexes = new Map();
  for (let i = start; i < end; i++) indexes.set(lines[i], indexes.has(lines[i]) ? -1 : i);
  for (const [line, index] of indexes) if (index < 0) indexes.delete(line);
  return indexes;
}
