"use strict";

/** The size in a pair of fields. It throws if no board has that size.
 * @param {string} prefix of their ids */
function readSize(prefix) {
  const fields = [field(`${prefix}height`), field(`${prefix}width`)];
  if (!fields.every(({validity}) => validity.valid))
    throw new Error(`A board has from 1 to ${fields[0].max} rows and columns.`);
  return {height: fields[0].valueAsNumber, width: fields[1].valueAsNumber};
}

/** The Edit tab: the tool for drawing a board, its text, and the ways to pass it on.
 * @implements {Tool} */
class BoardEditor {
  /** @param {AppState} state @param {BoardDisplay} display */
  constructor(state, display) {
    this.state = state;
    this.display = display;
    this.isTyping = false; // the board is changing because its text has
    /** The cells as a drag has painted them so far, or "". */
    this.painted = "";
    onClicks({
      clear: () =>
        this.replace({...state.board, cells: "?".repeat(state.board.cells.length), holes: []}),
      resize: () => this.resize().catch(complain),
      "text-restore": () => this.showText(),
      share: () => pointOutRefusal("text", "No link was made.") || this.share(),
      "save-board": () =>
        pointOutRefusal("text", "Nothing was downloaded.") ||
        download(`${stemOf(state.now.name)}.txt`, state.text),
    });
    element("text").oninput = () => this.readText();
    state.addEventListener("board", () => this.showBoard());
    field("text").value = state.broken;
    if (state.broken) void this.readText();
  }

  showBoard() {
    const {board} = this.state;
    field("height").valueAsNumber = board.height;
    field("width").valueAsNumber = board.width;
    element("link").hidden = true;
    if (!this.isTyping && !this.state.broken) this.showText();
  }

  showText() {
    const {board, text} = this.state;
    field("text").value = board.cells.length > MOST_CELLS_IN_A_BOX ? "" : text;
    this.refuse(undefined);
  }

  /** An edit that may wipe out many cells leaves the board before it in the list.
   * @param {Board} board */
  replace(board) {
    this.state.keep();
    this.state.edit(board);
  }

  /** A broken text stays in its box until it is mended or discarded.
   * @param {unknown} error of the library's reader, or undefined if the text is a board */
  refuse(error) {
    const {message = "", line} = /** @type {Partial<Failure>} */ (error ?? {});
    refuseText("text", message, line);
    this.state.broken = message && field("text").value;
    this.state.savePlace();
  }

  async readText() {
    try {
      const read = await this.state.reader.inTurn("read", [field("text").value], {name: "board"});
      this.isTyping = true;
      this.state.edit(Rules.boardOf(read));
      this.isTyping = false;
      this.refuse(undefined);
    } catch (error) {
      this.refuse(error);
    }
  }

  async share() {
    const link = Link.to(this.state.text);
    if (!link) return tell("This board is too large for a link: download it instead.", "bad");
    this.state.keep();
    element("link").hidden = false;
    field("link").value = link;
    const use = link.startsWith("http") ? "open it" : "paste it into their own copy of this page";
    tell(`${await copyText("link", link)} The link holds the whole board. Others can ${use}.`);
  }

  // New cells are free. A hole on the right or the lower wall moves with that wall.
  async resize() {
    const {board} = this.state;
    const {height, width} = readSize("");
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
    this.replace({height, width, cells: cells.join(""), holes});
  }

  // ---- As a tool ----

  /** @param {number} index @param {string} cell */
  setCell(index, cell) {
    const {board} = this.state;
    this.state.edit({...board, cells: withCell(board.cells, index, cell)});
    this.display.speak();
  }

  static brush() {
    return /** @type {HTMLInputElement} */ (document.querySelector("[name=brush]:checked")).value;
  }

  /** A whole drag is one edit, so until it ends the cells are only drawn.
   * @param {number[]} cells */
  paint(cells) {
    const {board} = this.state;
    this.painted = cells.reduce(
      (all, cell) => withCell(all, cell, BoardEditor.brush()),
      this.painted || board.cells,
    );
    this.display.picture.setBoard({...board, cells: this.painted});
  }

  /** @param {boolean} keeps */
  endPainting(keeps) {
    const {board} = this.state;
    const cells = keeps ? this.painted : board.cells;
    this.painted = "";
    if (cells === board.cells) this.state.dispatchEvent(new Event("board"));
    else this.state.edit({...board, cells});
  }

  /** A press with the cell that is already there, or one that turns back, makes it free again.
   * @param {number} cell @param {number} step */
  pressCell(cell, step) {
    const brush = BoardEditor.brush();
    this.setCell(cell, step < 0 || this.state.board.cells[cell] === brush ? "?" : brush);
  }

  /** Opens each of these holes, or closes it if it is open. They stay in the library's order.
   * @param {Point[]} points */
  toggle(points) {
    const {board} = this.state;
    const kept = board.holes.filter((hole) => Rules.holeIndex({...board, holes: points}, hole) < 0);
    const opened = points.filter((point) => Rules.holeIndex(board, point) < 0);
    this.state.edit({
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
    if (key in CELL_NAMES) this.setCell(cell, key);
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
