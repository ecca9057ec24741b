"use strict";
/* exported Rules */

// The rules, as `exactmirrors check` applies them. A board is {height, width, holes}, its cells
// are characters row by row, and a point is [x, y].
const Rules = (() => {
  function inward(board, [x, y]) {
    if (x === 0) return [1, 0];
    if (y === 0) return [0, 1];
    return x === 2 * board.width ? [-1, 0] : [0, -1];
  }

  const holeIndex = (board, [x, y]) => board.holes.findIndex((at) => at[0] === x && at[1] === y);

  // `points` has the entry and every cell centre and side after it, one unit apart. `reason`
  // is null for a valid beam.
  function trace(board, cells, entry) {
    if (!entry) return {points: [], strength: 0, reason: "the board has no hole"};
    const points = [entry];
    const end = (absorber, returned = false) => ({
      points, returned,
      at: points[points.length - 1],
      strength: absorber ? 0 : points.length - 1,
      reason: absorber && `the beam is absorbed by ${absorber}`,
    });
    let [x, y] = entry;
    let [dx, dy] = inward(board, entry);
    for (;;) {
      points.push([x += dx, y += dy]);
      const cell = cells[(y >> 1) * board.width + (x >> 1)];
      if (cell === "@") return end("a block");
      if (cell === (dx ? "|" : "-")) return end(null, true);
      if (cell === "|" || cell === "-") return end("the edge of a flat mirror");
      if (cell === "/") [dx, dy] = [-dy, -dx];
      if (cell === "\\") [dx, dy] = [dy, dx];
      points.push([x += dx, y += dy]);
      if (x === 0 || y === 0 || x === 2 * board.width || y === 2 * board.height)
        return end(holeIndex(board, [x, y]) < 0 ? "the border" : null);
    }
  }

  // The points may have tenths. In big integers, since the products can pass 2^53.
  function score(mission, strength) {
    const [full, alpha, beta, length] =
      [Math.round(10 * mission.points), mission.alpha, mission.beta, strength].map(BigInt);
    const span = beta - alpha;
    let tenths = full;
    if (length < alpha) tenths = full * 6n * length / (10n * alpha);
    else if (length < beta) tenths = full * (6n * span + 4n * (length - alpha)) / (10n * span);
    return `${tenths / 10n}.${tenths % 10n}`;
  }

  return {inward, holeIndex, trace, score};
})();
