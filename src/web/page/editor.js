"use strict";

/** The Board tab: the tool for drawing a board, and the other ways to get one or pass it on.
 * @implements {Tool} */
class BoardEditor {
  static MOST_SIDE = 1000;

  /** @param {AppState} state @param {BoardDisplay} display */
  constructor(state, display) {
    this.state = state;
    this.display = display;
    this.reader = new Engine();
    this.typed = false; // the board is changing because its text has
    onClicks({
      generate: () => this.generate(),
      blank: () =>
        state.put({...state.board, cells: "?".repeat(state.board.cells.length)}, "my board"),
      share: () => this.share(),
      "save-board": () => download(`${stemOf(state.history.now.name)}.txt`, state.text),
    });
    element("height").onchange = element("width").onchange = () => this.resize();
    element("text").oninput = () => this.readText();
    state.addEventListener("board", () => this.showBoard());
  }

  showBoard() {
    const {board, text} = this.state;
    field("height").valueAsNumber = board.height;
    field("width").valueAsNumber = board.width;
    if (!this.typed) field("text").value = board.cells.length > MOST_CELLS_IN_A_BOX ? "" : text;
    element("link").hidden = true;
    BoardEditor.refuse("");
  }

  /** @param {string} cause or "" if the box holds the board that is shown */
  static refuse(cause) {
    write("text-refusal", cause);
    withAttributes(element("text"), {"aria-invalid": String(Boolean(cause))});
  }

  async readText() {
    try {
      const read = await this.reader.call("read", [field("text").value], {name: "board"});
      this.typed = true;
      this.state.put(Rules.boardOf(read));
      this.typed = false;
      BoardEditor.refuse("");
    } catch (error) {
      if (error instanceof Error && !(error instanceof Stopped)) BoardEditor.refuse(error.message);
    }
  }

  generate() {
    const {state} = this;
    const {height, width} = state.board;
    const [family, seed] = [field("family").value, field("seed").value.trim()];
    return state.run("Generating", async (engine) => {
      state.put(
        Rules.boardOf(await engine.call("generate", [], {family, height, width, seed})),
        `${family}-${height}x${width}-${seed}`,
      );
      field("seed").value = String(BigInt(seed) + 1n);
      return "";
    });
  }

  async share() {
    const link = Link.to(this.state.text);
    if (!link)
      return this.state.tell("This board is too large for a link: download it instead.", true);
    element("link").hidden = false;
    field("link").value = link;
    this.state.tell(
      `${await copyText("link", link)}. ` +
        "The link holds the whole board: open it, or paste it into this page.",
    );
  }

  // New cells are free. A hole on the right or the lower wall moves with that wall.
  resize() {
    const {board} = this.state;
    const [height, width] = [field("height").valueAsNumber, field("width").valueAsNumber];
    if (
      ![height, width].every(
        (side) => Number.isInteger(side) && side >= 1 && side <= BoardEditor.MOST_SIDE,
      )
    )
      return this.state.tell(
        `A board has from 1 to ${BoardEditor.MOST_SIDE} rows and columns.`,
        true,
      );
    const rows = Rules.rowsOf(board, board.cells);
    const cells = Array.from({length: height}, (_, row) =>
      (rows[row] ?? "").slice(0, width).padEnd(width, "?"),
    );
    /** @type {Point[]} */
    const moved = board.holes.map(([x, y]) => [
      x === 2 * board.width ? 2 * width : x,
      y === 2 * board.height ? 2 * height : y,
    ]);
    const holes = moved.filter(([x, y]) => x <= 2 * width && y <= 2 * height);
    this.state.put({height, width, cells: cells.join(""), holes});
  }

  // ---- As a tool ----

  /** @param {number} index @param {string} cell */
  paint(index, cell) {
    const {board} = this.state;
    this.state.put({...board, cells: withCell(board.cells, index, cell)});
    this.display.speak();
  }

  /** A press with the cell that is already there, or one that turns back, makes it free again.
   * @param {number} cell @param {number} step */
  pressCell(cell, step) {
    const brush = /** @type {HTMLInputElement} */ (document.querySelector("[name=brush]:checked"))
      .value;
    this.paint(cell, step < 0 || this.state.board.cells[cell] === brush ? "?" : brush);
  }

  /** Opens each of these holes, or closes it if it is open. They stay in the library's order.
   * @param {Point[]} points */
  toggle(points) {
    const {board} = this.state;
    const kept = board.holes.filter((hole) => Rules.holeIndex({...board, holes: points}, hole) < 0);
    const opened = points.filter((point) => Rules.holeIndex(board, point) < 0);
    this.state.put({
      ...board,
      holes: [...kept, ...opened].sort((a, b) => a[0] - b[0] || a[1] - b[1]),
    });
    this.display.speak(
      points
        .map((point) => `Hole at ${place(point)} ${opened.includes(point) ? "opened" : "closed"}.`)
        .join(" "),
    );
  }

  /** @param {Point} hole */
  pressHole(hole) {
    this.toggle([hole]);
  }

  // Every side on the border may become a hole.
  holes() {
    const {height, width} = this.state.board;
    /** @type {Point[]} */
    const sides = [];
    for (let y = 1; y < 2 * height; y += 2) sides.push([0, y], [2 * width, y]);
    for (let x = 1; x < 2 * width; x += 2) sides.push([x, 0], [x, 2 * height]);
    return sides;
  }

  canPress() {
    return true;
  }

  /** A corner has two sides on the border. H counts through their holes as through a binary number.
   * @param {string} key @param {number} cell */
  pressKey(key, cell) {
    const {board} = this.state;
    if (key in CELL_NAMES) this.paint(cell, key);
    if (key !== "h") return key in CELL_NAMES;
    const [x, y] = Rules.centre(board, cell);
    const sides = this.holes().filter(
      (side) => Math.abs(side[0] - x) + Math.abs(side[1] - y) === 1,
    );
    const firstClosed = sides.findIndex((side) => Rules.holeIndex(board, side) < 0);
    this.toggle(firstClosed < 0 ? sides : sides.slice(0, firstClosed + 1));
    return true;
  }

  /** @param {number} cell */
  describe(cell) {
    return CELL_NAMES[this.state.board.cells[cell]];
  }

  /** @param {boolean} forward */
  travel(forward) {
    const before = this.state.board;
    this.state.travel(forward);
    this.display.moveToChange(before.cells, this.state.board.cells);
  }
}
