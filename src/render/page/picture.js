"use strict";

const element = (id) => document.getElementById(id);

// Draws the board. All cells of a kind share one path, which keeps large boards quick.
class Picture {
  static MARGIN = 1.8;
  static MIRRORS = {"/": [.68, -.68], "\\": [.68, .68], "|": [0, .76], "-": [.76, 0]};
  // Sides of a cell, in pixels.
  static LARGEST = 112;
  static CLICKABLE = 18;

  constructor(board) {
    this.board = board;
    this.svg = element("board");
    const [right, bottom, margin] = [2 * board.width, 2 * board.height, Picture.MARGIN];
    this.extent = [right + 2 * margin, bottom + 2 * margin];
    this.svg.setAttribute("viewBox", [-margin, -margin, ...this.extent].join(" "));
    Picture.set("floor", {width: right, height: bottom});
    let grid = "";
    for (let x = 2; x < right; x += 2) grid += `M${x} 0V${bottom}`;
    for (let y = 2; y < bottom; y += 2) grid += `M0 ${y}H${right}`;
    Picture.set("grid", {d: grid});
    this.drawCells("free", (cell, x, y) => cell === "?" ? `M${x - 1} ${y - 1}h2v2h-2z` : "");
    this.drawCells("blocks", (cell, x, y) => cell === "@" ? `M${x - 1} ${y - 1}h2v2h-2z` : "");
    this.drawCells("fixed", Picture.mirror);
    this.drawWall();
    this.holes = board.holes.map((hole, index) => this.drawHole(hole, index));
  }

  static set(target, attributes) {
    const node = typeof target === "string" ? element(target) : target;
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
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

  drawHole(hole, index) {
    const add = (parent, tag, attributes) => parent.appendChild(
      Picture.set(document.createElementNS(this.svg.namespaceURI, tag), attributes));
    const transform = Picture.facing(hole, Rules.inward(this.board, hole));
    const group = add(element("holes"), "g", {transform, "data-hole": index});
    add(group, "title", {}).textContent = `Hole (${hole.join(", ")})`;
    add(group, "rect", {x: -Picture.MARGIN, y: -1, width: Picture.MARGIN, height: 2});
    add(group, "circle", {cx: -.75, r: .22});
    return group;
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

  // The index of the cell under the pointer, or -1.
  cellAt(event) {
    const {x, y} = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(this.svg.getScreenCTM().inverse());
    const [row, column] = [Math.floor(y / 2), Math.floor(x / 2)];
    const inside = row >= 0 && row < this.board.height && column >= 0 && column < this.board.width;
    return inside ? row * this.board.width + column : -1;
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
    view.scrollTo(across * view.scrollWidth - view.clientWidth / 2,
                  down * view.scrollHeight - view.clientHeight / 2);
  }

  bringIntoView(id) {
    const view = element("viewport");
    const [inner, outer] = [element(id), view].map((node) => node.getBoundingClientRect());
    const room = 2 * this.side;
    const excess = (before, after) => Math.min(before - room, 0) || Math.max(after + room, 0);
    view.scrollBy(excess(inner.left - outer.left, inner.right - outer.right),
                  excess(inner.top - outer.top, inner.bottom - outer.bottom));
  }
}
