"use strict";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Area Columns and rows. */

// Zooms and scrolls the board, and keeps its axes in sight. Only the cells in or near the view are
// drawn, so the size of a board does not slow the page.
class View {
  static MARGIN = 1.8; // room for the laser, in the puzzle's units
  // Sides of a cell, in pixels.
  static LARGEST = 112;
  static CLICKABLE = 18;
  static SMALLEST_WHOLE = 12; // a board opens whole if its cells are then this large
  // In pixels: a digit and a line of the axes, and how far beyond the view cells are drawn.
  static DIGIT = 6;
  static LINE = 15;
  static AHEAD = 100;
  // A board of more cells than the first is never shown whole, and the second is then in sight.
  static MOST_CELLS_WHOLE = 40000;
  static MOST_CELLS_IN_SIGHT = 6000;

  /** @param {Board} board @param {() => void} redraw is called when `area` has changed */
  constructor(board, redraw) {
    this.port = element("viewport");
    this.board = board;
    this.redraw = redraw;
    this.side = View.CLICKABLE;
    /** What to do when the window changes. @type {"open" | "fit" | "stay"} */
    this.follows = "open";
    this.opensWhole = false; // even if the cells are then too small to press
    this.staysPut = false; // nothing is scrolled into sight
    /** @type {Area} */
    this.area = {left: 0, right: 0, top: 0, bottom: 0};
    this.port.onscroll = () => this.update();
    new ResizeObserver(() => requestAnimationFrame(() => this.follow())).observe(this.port, {
      box: "border-box",
    });
  }

  /** @param {Board} board */
  setBoard(board) {
    const resized = board.width !== this.board.width || board.height !== this.board.height;
    this.board = board;
    if (resized) this.follows = "open";
    this.port.style.setProperty(
      "--shape",
      String((board.height + View.MARGIN) / (board.width + View.MARGIN)),
    );
    this.follow();
  }

  // The width of the axis at the left, in pixels.
  get gutter() {
    return View.DIGIT * String(2 * this.board.height).length + 5;
  }

  get fittingSide() {
    const {port, board} = this;
    return Math.min(
      (port.offsetWidth - this.gutter - 2) / (board.width + View.MARGIN),
      (port.offsetHeight - View.LINE - 2) / (board.height + View.MARGIN),
    );
  }

  follow() {
    const whole =
      this.follows === "fit" || this.opensWhole || this.fittingSide >= View.SMALLEST_WHOLE;
    this.resize(this.follows === "stay" ? this.side : whole ? this.fittingSide : View.CLICKABLE);
  }

  /** @param {number | null} factor or null to fit the board to the view */
  zoom(factor) {
    this.follows = factor ? "stay" : "fit";
    this.resize(factor ? this.side * factor : this.fittingSide);
  }

  /** Sets the side of a cell, and keeps the middle of the view where it is.
   * @param {number} side */
  resize(side) {
    const {port, board} = this;
    const across = (port.scrollLeft + port.clientWidth / 2) / port.scrollWidth;
    const down = (port.scrollTop + port.clientHeight / 2) / port.scrollHeight;
    const crowded =
      board.cells.length > View.MOST_CELLS_WHOLE
        ? Math.sqrt((port.offsetWidth * port.offsetHeight) / View.MOST_CELLS_IN_SIGHT)
        : 0.1;
    const smallest = Math.max(Math.min(this.fittingSide, View.CLICKABLE), crowded);
    this.side = Math.min(Math.max(side, smallest), View.LARGEST);
    const unit = this.side / 2;
    const [left, top] = [this.gutter, View.LINE].map((pixels) => View.MARGIN + pixels / unit);
    const [width, height] = [
      left + 2 * board.width + View.MARGIN,
      top + 2 * board.height + View.MARGIN,
    ];
    withAttributes(element("board"), {
      viewBox: [-left, -top, width, height].join(" "),
      width: width * unit,
      height: height * unit,
    });
    element("board").classList.toggle("whole", this.side <= this.fittingSide);
    port.scrollTo(
      across * port.scrollWidth - port.clientWidth / 2,
      down * port.scrollHeight - port.clientHeight / 2,
    );
    this.update(true);
  }

  /** The point of the board at a pixel of the window.
   * @param {number} x @param {number} y @returns {Point} */
  pointAt(x, y) {
    const {left, top} = element("board").getBoundingClientRect();
    return [
      (2 * (x - left - this.gutter)) / this.side - View.MARGIN,
      (2 * (y - top - View.LINE)) / this.side - View.MARGIN,
    ];
  }

  /** Whether a pixel of the window shows the board, and not an axis that lies over it or nothing.
   * @param {number} x @param {number} y */
  showsBoardAt(x, y) {
    const [port, board] = [this.port, element("board")].map((node) => node.getBoundingClientRect());
    const [left, top] = [Math.max(port.left, board.left), Math.max(port.top, board.top)];
    return x >= left + this.gutter && y >= top + View.LINE && x < port.right && y < port.bottom;
  }

  /** The cells in sight, or within so many pixels of it.
   * @param {number} more @returns {Area} */
  areaInSight(more) {
    const box = this.port.getBoundingClientRect();
    const [left, top] = this.pointAt(box.left - more, box.top - more);
    const [right, bottom] = this.pointAt(box.right + more, box.bottom + more);
    return {
      left: Math.max(Math.floor(left / 2), 0),
      top: Math.max(Math.floor(top / 2), 0),
      right: Math.min(Math.ceil(right / 2), this.board.width),
      bottom: Math.min(Math.ceil(bottom / 2), this.board.height),
    };
  }

  update(always = false) {
    const [seen, drawn] = [this.areaInSight(0), this.area];
    this.drawAxes(seen);
    if (
      !always &&
      seen.left >= drawn.left &&
      seen.right <= drawn.right &&
      seen.top >= drawn.top &&
      seen.bottom <= drawn.bottom
    )
      return;
    this.area = this.areaInSight(View.AHEAD);
    this.redraw();
  }

  /** Numbers the cells' centres, and leaves out as many as it takes for the others to stand apart.
   * The axes are drawn in pixels, from the corner of the view.
   * @param {Area} seen */
  drawAxes(seen) {
    const {port, board, side, gutter} = this;
    const unit = side / 2;
    const corner = [port.scrollLeft - gutter, port.scrollTop - View.LINE].map(
      (at) => at / unit - View.MARGIN,
    );
    withAttributes(element("axes"), {transform: `translate(${corner}) scale(${1 / unit})`});
    /** @param {"x" | "y"} name @param {number} from @param {number} to @param {number} room */
    const drawAxis = (name, from, to, room) => {
      const [level, every] = [name === "x", Math.ceil(room / side)];
      const end = level ? board.width : board.height;
      /** @param {number} at @param {string} text */
      const label = (at, text) =>
        shape(
          "text",
          level
            ? {x: (at - corner[0]) * unit, y: View.LINE - 3}
            : {x: gutter - 2, y: (at - corner[1]) * unit},
          text,
        );
      const labels = [];
      for (let at = from - (from % every); at < to; at += every)
        labels.push(label(2 * at + 1, `${2 * at + 1}`));
      element(`${name}-axis`).replaceChildren(
        ...labels,
        label(2 * end + 1, side < View.SMALLEST_WHOLE ? "" : name),
      );
    };
    drawAxis("x", seen.left, seen.right, View.DIGIT * String(2 * seen.right - 1).length + 4);
    drawAxis("y", seen.top, seen.bottom, View.LINE);
    withAttributes(element("x-strip"), {width: port.clientWidth, height: View.LINE});
    withAttributes(element("y-strip"), {width: gutter, height: port.clientHeight});
    withAttributes(element("corner"), {width: gutter, height: View.LINE});
  }

  /** Scrolls no further than it takes to show the point with some room around it.
   * @param {Point} point */
  reveal([x, y]) {
    if (this.staysPut) return;
    const {port, side} = this;
    const {left, top} = port.getBoundingClientRect();
    const near = this.pointAt(left + this.gutter, top + View.LINE);
    const far = this.pointAt(left + port.clientWidth, top + port.clientHeight);
    /** @param {number} at @param {number} axis */
    const excess = (at, axis) => {
      const room = Math.min(5, (far[axis] - near[axis]) / 2);
      return (
        ((Math.min(at - room - near[axis], 0) || Math.max(at + room - far[axis], 0)) * side) / 2
      );
    };
    port.scrollBy(excess(x, 0), excess(y, 1));
    this.update();
  }
}
