"use strict";
/* global Rules */
/* exported Picture */

const element = (id) => document.getElementById(id);

// Draws the board. All cells of a kind share one path, which keeps large boards quick.
class Picture {
  // In the puzzle's units: room for the laser, and for a digit and a line of the axes.
  static MARGIN = 1.8;
  static DIGIT = .7;
  static LINE = 1.3;
  static MIRRORS = {"/": [.68, -.68], "\\": [.68, .68], "|": [0, .76], "-": [.76, 0]};
  // Sides of a cell, in pixels.
  static LARGEST = 112;
  static CLICKABLE = 18;
  static SMALLEST_WHOLE = 12; // a board opens whole if its cells are then this large
  // In pixels: the least size of the axes' digits, and how far from a hole a tap may be.
  static LEGIBLE = 9;
  static REACH = 32;

  constructor(board) {
    this.board = board;
    this.svg = element("board");
    const [right, bottom, margin] = [2 * board.width, 2 * board.height, Picture.MARGIN];
    const left = margin + Picture.DIGIT * String(bottom).length;
    const top = margin + Picture.LINE;
    this.extent = [left + right + margin, top + bottom + margin];
    this.svg.setAttribute("viewBox", [-left, -top, ...this.extent].join(" "));
    Picture.set("floor", {width: right, height: bottom});
    let grid = "";
    for (let x = 2; x < right; x += 2) grid += `M${x} 0V${bottom}`;
    for (let y = 2; y < bottom; y += 2) grid += `M0 ${y}H${right}`;
    Picture.set("grid", {d: grid});
    this.drawCells("free", (cell, x, y) => cell === "?" ? `M${x - 1} ${y - 1}h2v2h-2z` : "");
    this.drawCells("blocks", (cell, x, y) => cell === "@" ? `M${x - 1} ${y - 1}h2v2h-2z` : "");
    this.drawCells("fixed", Picture.mirror);
    this.drawWall();
    this.drawAxes();
    this.holes = board.holes.map((hole) => this.drawHole(hole));
  }

  static set(target, attributes) {
    const node = typeof target === "string" ? element(target) : target;
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }

  static add(parent, tag, attributes) {
    const node = document.createElementNS(element(parent).namespaceURI, tag);
    return element(parent).appendChild(Picture.set(node, attributes));
  }

  static mirror(cell, x, y) {
    const half = Picture.MIRRORS[cell];
    return half ? `M${x - half[0]} ${y - half[1]}l${2 * half[0]} ${2 * half[1]}` : "";
  }

  // The transform that puts the origin at a point and turns the x axis to a heading.
  static facing([x, y], [dx, dy]) {
    return `matrix(${dx} ${dy} ${-dy} ${dx} ${x} ${y})`;
  }

  centre(index) {
    return [2 * (index % this.board.width) + 1, 2 * Math.floor(index / this.board.width) + 1];
  }

  drawCells(id, shape) {
    const shapes = this.board.cells.map((cell, index) => shape(cell, ...this.centre(index), index));
    Picture.set(id, {d: shapes.join("")});
  }

  drawWall() {
    const [right, bottom] = [2 * this.board.width, 2 * this.board.height];
    const holes = new Set(this.board.holes.map(String));
    const side = (length, hole, point) => {
      let path = `M${point(-.15)}`;
      for (let at = 1; at < length; at += 2)
        if (holes.has(String(hole(at)))) path += `L${point(at - .65)}M${point(at + .65)}`;
      return `${path}L${point(length + .15)}`;
    };
    Picture.set("wall", {d:
      side(right, (x) => [x, 0], (x) => [x, -.15]) +
      side(right, (x) => [x, bottom], (x) => [x, bottom + .15]) +
      side(bottom, (y) => [0, y], (y) => [-.15, y]) +
      side(bottom, (y) => [right, y], (y) => [right + .15, y])});
  }

  // Numbers the cells' centres. Four digits are wider than a cell, so those skip every other one.
  drawAxes() {
    const [right, bottom] = [2 * this.board.width, 2 * this.board.height];
    const label = (axis, x, y, text) => { Picture.add(axis, "text", {x, y}).textContent = text; };
    for (let x = 1; x < right; x += x < 999 ? 2 : 4) label("x-axis", x, -Picture.MARGIN, x);
    for (let y = 1; y < bottom; y += 2) label("y-axis", -Picture.MARGIN, y, y);
    label("x-axis", right + 1, -Picture.MARGIN, "x");
    label("y-axis", -Picture.MARGIN, bottom + 1, "y");
  }

  drawHole(hole) {
    const transform = Picture.facing(hole, Rules.inward(this.board, hole));
    return Picture.add("holes", "circle", {transform, cx: -.75, r: .22});
  }

  // A beam that comes back runs both ways, and its arrows show the way in.
  drawArrows(points) {
    let path = "";
    for (let step = 2; step < points.length - 1; step += 4) {
      const [x, y] = points[step];
      const [dx, dy] = [x - points[step - 1][0], y - points[step - 1][1]];
      path += `M${x + .24 * dx} ${y + .24 * dy}l${-.44 * dx - .22 * dy} ${-.44 * dy + .22 * dx}` +
              `l${.44 * dy} ${-.44 * dx}z`;
    }
    Picture.set("arrows", {d: path});
  }

  draw(cells, beam) {
    this.drawCells("placed", (cell, x, y, index) =>
      cell === "?" ? Picture.mirror(cells[index], x, y) : "");
    const outside = (hole, distance) =>
      Rules.inward(this.board, hole).map((step, axis) => hole[axis] - distance * step);
    const entry = beam.points[0];
    if (!entry) {
      for (const id of ["laser", "failure"]) Picture.set(id, {visibility: "hidden"});
      return;
    }
    const leaves = !beam.reason && !beam.returned;
    const points = [outside(entry, .4), ...beam.points];
    if (leaves) {
      points.push(outside(beam.at, .6));
      const outward = Rules.inward(this.board, beam.at).map((step) => -step);
      Picture.set("exit", {transform: Picture.facing(beam.at, outward)});
    }
    Picture.set("exit", {visibility: leaves ? "visible" : "hidden"});
    for (const id of ["glow", "beam"]) Picture.set(id, {d: `M${points.join("L")}`});
    this.drawArrows(beam.points);
    Picture.set("laser", {transform: Picture.facing(entry, Rules.inward(this.board, entry))});
    Picture.set("failure", {transform: `translate(${beam.at})`});
    const lit = [entry, beam.at].map((point) => Rules.holeIndex(this.board, point));
    this.holes.forEach((hole, index) => hole.classList.toggle("lit", lit.includes(index)));
  }

  // Puts a frame around a cell, or hides it for an index of -1.
  frame(id, index) {
    const [x, y] = this.centre(index);
    Picture.set(id, {x: x - .93, y: y - .93, visibility: index < 0 ? "hidden" : "visible"});
  }

  // What is under the pointer: {cell, hole}, two indices of which at least one is -1. The board is
  // one target, divided here, because browsers move a tap to any small target that is near it.
  // Inside the wall it is always the cell, and outside it the nearest hole within reach.
  targetAt(event) {
    const {x, y} = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(this.svg.getScreenCTM().inverse());
    const {height, width, holes} = this.board;
    const [row, column] = [Math.floor(y / 2), Math.floor(x / 2)];
    if (row >= 0 && row < height && column >= 0 && column < width)
      return {cell: row * width + column, hole: -1};
    const distances = holes.map((hole) => Math.hypot(hole[0] - x, hole[1] - y));
    const reach = Math.max(Picture.MARGIN, 2 * Picture.REACH / this.side);
    return {cell: -1, hole: distances.indexOf(Math.min(reach, ...distances))};
  }

  hover({cell, hole}) {
    const free = this.board.cells[cell] === "?";
    const point = cell < 0 ? this.board.holes[hole] : this.centre(cell);
    this.frame("hover", free ? cell : -1);
    this.holes.forEach((node, index) => node.classList.toggle("near", index === hole));
    this.svg.classList.toggle("pointing", free || hole >= 0);
    element("viewport").title = point ? `(${point.join(", ")})` : "";
  }

  fittingSide() {
    const {offsetWidth, offsetHeight} = element("viewport");
    return 2 * Math.min((offsetWidth - 2) / this.extent[0], (offsetHeight - 2) / this.extent[1]);
  }

  // Sets the side of a cell, and keeps the middle of the view where it is.
  zoom(side) {
    const view = element("viewport");
    const across = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const down = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    const smallest = Math.min(this.fittingSide(), Picture.CLICKABLE);
    this.side = Math.min(Math.max(side, smallest), Picture.LARGEST);
    const [width, height] = this.extent.map((length) => length * this.side / 2);
    Picture.set(this.svg, {width, height});
    const legible = Math.min(2 * Picture.LEGIBLE / this.side, Picture.LINE - .1);
    Picture.set("axes", {"font-size": Math.max(legible, .4)});
    view.scrollTo(across * view.scrollWidth - view.clientWidth / 2,
                  down * view.scrollHeight - view.clientHeight / 2);
  }

  bringIntoView(id) {
    const view = element("viewport");
    const [inner, outer] = [element(id), view].map((node) => node.getBoundingClientRect());
    const spare = Math.min(view.clientWidth, view.clientHeight) - this.side;
    const room = Math.min(2 * this.side, spare / 2);
    const excess = (before, after) => Math.min(before - room, 0) || Math.max(after + room, 0);
    view.scrollBy(excess(inner.left - outer.left, inner.right - outer.right),
                  excess(inner.top - outer.top, inner.bottom - outer.bottom));
  }
}
