"use strict";

// Draws a board and a beam. All cells of a kind share one path.
class Picture {
  /** Half of each mirror. @type {Record<string, Point>} */
  static MIRRORS = {"/": [0.68, -0.68], "\\": [0.68, 0.68], "|": [0, 0.76], "-": [0.76, 0]};
  /** By side. @type {Point[]} */
  static SIDES = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  static SMALLEST_IN_DETAIL = 10; // pixels to a cell, for arrows and the glow

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.cells = board.cells;
    /** By cell: a bit for each side that the beam uses, and above those one for each arrowhead. */
    this.light = new Uint8Array(board.cells.length);
    /** @type {Point[]} */
    this.lit = [];
    this.view = new View(board, () => this.drawArea());
  }

  /** @param {string} id @param {Record<string, string | number>} attributes */
  static set(id, attributes) {
    withAttributes(element(id), attributes);
  }

  /** The transform that puts the origin at a hole, with the x axis pointing in or out.
   * @param {Point} hole @param {number} sign */
  facing(hole, sign) {
    const [dx, dy] = Rules.inward(this.board, hole).map((step) => sign * step);
    return `matrix(${dx} ${dy} ${-dy} ${dx} ${hole.join(" ")})`;
  }

  /** Shows the board, with no beam.
   * @param {Board} board */
  setBoard(board) {
    this.board = board;
    Picture.set("floor", {width: 2 * board.width, height: 2 * board.height});
    this.drawWall();
    this.traceBeam(board.cells, undefined);
    this.view.setBoard(board);
  }

  drawWall() {
    const [right, bottom] = [2 * this.board.width, 2 * this.board.height];
    const holes = new Set(this.board.holes.map(String));
    /** @param {number} length @param {(at: number, out: number) => Point} point */
    const side = (length, point) => {
      let path = `M${point(-0.15, 0.15)}`;
      for (let at = 1; at < length; at += 2)
        if (holes.has(String(point(at, 0))))
          path += `L${point(at - 0.65, 0.15)}M${point(at + 0.65, 0.15)}`;
      return `${path}L${point(length + 0.15, 0.15)}`;
    };
    Picture.set("wall", {
      d:
        side(right, (x, out) => [x, -out]) +
        side(right, (x, out) => [x, bottom + out]) +
        side(bottom, (y, out) => [-out, y]) +
        side(bottom, (y, out) => [right + out, y]),
    });
  }

  /** Shows these cells and their beam, and returns the beam.
   * @param {string} cells @param {Point | undefined} entry */
  draw(cells, entry) {
    const beam = this.traceBeam(cells, entry);
    this.drawArea();
    return beam;
  }

  /** A beam that comes back runs both ways, and its arrows show the way in.
   * @param {string} cells @param {Point | undefined} entry */
  traceBeam(cells, entry) {
    const light = (this.light = new Uint8Array(cells.length));
    let passed = 0;
    const beam = Rules.trace(this.board, cells, entry, (cell, side, leaves) => {
      light[cell] |= (leaves && passed++ % 2 === 0 ? 17 : 1) << side;
    });
    const exit = beam.reason || beam.returned ? undefined : beam.at;
    /** @param {string} id @param {string | undefined} transform */
    const mark = (id, transform) =>
      Picture.set(id, transform ? {transform, visibility: "visible"} : {visibility: "hidden"});
    mark("laser", entry && this.facing(entry, 1));
    mark("exit", exit && this.facing(exit, -1));
    mark("failure", beam.reason && beam.at ? `translate(${beam.at})` : undefined);
    this.cells = cells;
    this.lit = [entry, exit].filter((hole) => hole !== undefined);
    return beam;
  }

  /** A turn is rounded to touch the mirror's face, or two on one mirror would look like a crossing.
   * @param {number} index @param {number} x @param {number} y */
  beamIn(index, x, y) {
    const twin = {"/": 1, "\\": 3}[this.cells[index]]; // side ^ twin is the other side of a turn
    let path = "";
    for (let side = 0; side < 4; side++) {
      if (!((this.light[index] >> side) & 1)) continue;
      const [[dx, dy], [ex, ey]] = [Picture.SIDES[side], Picture.SIDES[side ^ (twin ?? 0)]];
      if (!twin) path += `M${x} ${y}l${dx} ${dy}`;
      else if (dx)
        path +=
          `M${x + dx} ${y}h${-0.45 * dx}` +
          `Q${x} ${y} ${x + 0.55 * ex} ${y + 0.55 * ey}V${y + ey}`;
    }
    return path;
  }

  /** @param {number} index @param {number} x @param {number} y */
  arrowsIn(index, x, y) {
    if (this.light[index] < 16 || this.view.side < Picture.SMALLEST_IN_DETAIL) return "";
    return Picture.SIDES.map(([dx, dy], side) =>
      (this.light[index] >> side) & 16
        ? `M${x + 1.24 * dx} ${y + 1.24 * dy}` +
          `l${-0.44 * dx - 0.22 * dy} ${-0.44 * dy + 0.22 * dx}` +
          `l${0.44 * dy} ${-0.44 * dx}z`
        : "",
    ).join("");
  }

  drawArea() {
    const {board, cells} = this;
    const {left, right, top, bottom} = this.view.area;
    const paths = {
      grid: "",
      free: "",
      blocks: "",
      fixed: "",
      placed: "",
      beam: "",
      arrows: "",
      holes: "",
    };
    for (let x = 2 * left + 2; x < 2 * right; x += 2)
      paths.grid += `M${x} ${2 * top}V${2 * bottom}`;
    for (let y = 2 * top + 2; y < 2 * bottom; y += 2)
      paths.grid += `M${2 * left} ${y}H${2 * right}`;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const [index, x, y] = [row * board.width + column, 2 * column + 1, 2 * row + 1];
        const [given, half] = [board.cells[index], Picture.MIRRORS[cells[index]]];
        if (given === "?" || given === "@")
          paths[given === "?" ? "free" : "blocks"] += `M${x - 1} ${y - 1}h2v2h-2z`;
        if (half)
          paths[given === "?" ? "placed" : "fixed"] +=
            `M${x} ${y}m${half}l${-2 * half[0]} ${-2 * half[1]}`;
        paths.beam += this.light[index] ? this.beamIn(index, x, y) : "";
        paths.arrows += this.arrowsIn(index, x, y);
      }
    }
    for (const hole of board.holes)
      if (!this.lit.some((lit) => lit[0] === hole[0] && lit[1] === hole[1]))
        paths.holes += `M${this.outside(hole)}m-.22 0a.22 .22 0 0 0 .44 0a.22 .22 0 0 0-.44 0`;
    Picture.set("glow", {
      visibility: this.view.side < Picture.SMALLEST_IN_DETAIL ? "hidden" : "visible",
    });
    for (const [id, d] of Object.entries(paths)) Picture.set(id, {d});
  }

  /** Where a hole's ring stands.
   * @param {Point} hole */
  outside(hole) {
    return Rules.inward(this.board, hole).map((step, axis) => hole[axis] - 0.75 * step);
  }

  /** Puts a frame around a cell, or hides it for an index of -1.
   * @param {string} id @param {number} index */
  frame(id, index) {
    const [x, y] = Rules.centre(this.board, index);
    Picture.set(id, {x: x - 0.93, y: y - 0.93, visibility: index < 0 ? "hidden" : "visible"});
  }

  /** Marks the hole that a click would take.
   * @param {Point | undefined} hole */
  markHole(hole) {
    const [cx, cy] = hole ? this.outside(hole) : [0, 0];
    Picture.set("near", {cx, cy, visibility: hole ? "visible" : "hidden"});
  }
}
