"use strict";

/** @type {Record<string, string>} */
const CELL_NAMES = {
  "?": "free",
  ".": "empty",
  "/": "rising mirror",
  "\\": "falling mirror",
  "|": "upright mirror",
  "-": "level mirror",
  "@": "block",
};

// The board on the screen, with its cursor and its toolbar. It hands presses and keys to a tool.
class BoardDisplay {
  /** Rows down and columns across. @type {Record<string, Point>} */
  static ARROWS = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]};
  static REACH = 32; // how many pixels from a hole a tap may be

  /** @param {Board} board */
  constructor(board) {
    this.svg = element("board");
    this.board = board;
    this.picture = new Picture(board);
    this.cursor = 0;
    /** With none, the board is only to be looked at. @type {Tool | null} */
    this.tool = null;
    const {view} = this.picture;
    onClicks({
      undo: () => this.tool?.travel(false),
      redo: () => this.tool?.travel(true),
      smaller: () => view.zoom(1 / 1.4),
      larger: () => view.zoom(1.4),
      fit: () => view.zoom(null),
    });
    listenToPointer(this);
    this.svg.onmousemove = (event) => this.hover(this.targetAt(event));
    this.svg.onmouseleave = () => this.hover({cell: -1});
    this.svg.onkeydown = (event) => this.onKey(event);
    this.svg.onfocus = () => this.moveTo(this.cursor, this.svg.matches(":focus-visible"));
    document.addEventListener("keydown", (event) => this.onShortcut(event));
  }

  /** @param {Board} board */
  setBoard(board) {
    if (board.width !== this.board.width || board.height !== this.board.height || !this.tool)
      this.cursor = Math.max(board.cells.indexOf("?"), 0);
    this.board = board;
    this.picture.setBoard(board);
    this.picture.frame("cursor", this.cursor);
    const free = board.cells.length - board.cells.replaceAll("?", "").length;
    write(
      "facts",
      [
        `${board.height}×${board.width}`,
        count(free, "free cell"),
        count(board.holes.length, "hole"),
      ].join(" · "),
    );
  }

  /** @param {string} name */
  setName(name) {
    document.title = `${name} · Survival Signal`;
    write("name", name);
  }

  /** Tells a screen reader, after the cell under the cursor if the board has the focus. */
  speak(words = "") {
    const [row, column] = [
      Math.floor(this.cursor / this.board.width) + 1,
      (this.cursor % this.board.width) + 1,
    ];
    const cell = this.tool?.describe(this.cursor) ?? CELL_NAMES[this.board.cells[this.cursor]];
    const where =
      document.activeElement === this.svg ? `Row ${row}, column ${column}: ${cell}.` : "";
    write("spoken", `${where} ${words}`.trim());
  }

  /** @param {number} cell */
  moveTo(cell, reveals = true) {
    this.cursor = cell;
    this.picture.frame("cursor", cell);
    if (reveals) this.picture.view.reveal(Rules.centre(this.board, cell));
    this.speak();
  }

  /** Moves to the first cell in which two sets of cells differ, unless the one in sight does.
   * @param {string} before @param {string} after */
  moveToChange(before, after) {
    if (before === after || before.length !== after.length) return;
    let cell = before[this.cursor] === after[this.cursor] ? 0 : this.cursor;
    while (before[cell] === after[cell]) cell++;
    this.moveTo(cell);
  }

  /** The board is one target, divided here, because browsers move a tap to any small target that is
   * near it. Inside the wall it is always the cell, and outside it the nearest hole within reach.
   * @param {{clientX: number, clientY: number}} event @returns {{cell: number, hole?: Point}} */
  targetAt(event) {
    const {view} = this.picture;
    if (!view.showsBoardAt(event.clientX, event.clientY)) return {cell: -1};
    const [x, y] = view.pointAt(event.clientX, event.clientY);
    const {height, width} = this.board;
    const [row, column] = [Math.floor(y / 2), Math.floor(x / 2)];
    if (row >= 0 && row < height && column >= 0 && column < width)
      return {cell: row * width + column};
    const holes = this.tool?.holes() ?? [];
    const distances = holes.map((hole) => Math.hypot(hole[0] - x, hole[1] - y));
    const reach = Math.max(View.MARGIN, (2 * BoardDisplay.REACH) / view.side);
    return {cell: -1, hole: holes[distances.indexOf(Math.min(reach, ...distances))]};
  }

  /** The cells under a line that runs from a pixel of the window, so far across and down.
   * @param {Point} from @param {number} across @param {number} down */
  cellsAlong([x, y], across, down) {
    const steps = Math.ceil((4 * Math.hypot(across, down)) / this.picture.view.side) || 1;
    return Array.from(
      {length: steps + 1},
      (_, i) =>
        this.targetAt({clientX: x + (across * i) / steps, clientY: y + (down * i) / steps}).cell,
    ).filter((cell) => cell >= 0);
  }

  /** @param {{cell: number, hole?: Point}} target */
  hover({cell, hole}) {
    const usable = cell >= 0 && Boolean(this.tool?.canPress(cell));
    const point = cell < 0 ? hole : Rules.centre(this.board, cell);
    this.picture.frame("hover", usable ? cell : -1);
    this.picture.markHole(hole);
    this.svg.classList.toggle("pointing", usable || Boolean(hole));
    element("viewport").title = point ? place(point) : "";
  }

  /** @param {MouseEvent} event @param {number} step */
  onPress(event, step) {
    const {cell, hole} = this.targetAt(event);
    if (!this.tool || (cell < 0 && !hole)) return;
    event.preventDefault();
    this.svg.classList.remove("typing");
    if (hole) return this.tool.pressHole(hole);
    this.moveTo(cell, false);
    this.tool.pressCell(cell, step);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const {key, shiftKey, ctrlKey, metaKey, altKey} = event;
    const {tool, cursor, board} = this;
    const step = shiftKey ? -1 : 1;
    // With Alt it is AltGr, which many keyboards need for \ and |.
    if (metaKey || (ctrlKey && !altKey) || (altKey && !(key in CELL_NAMES))) return;
    if (key in BoardDisplay.ARROWS) {
      const [down, across] = BoardDisplay.ARROWS[key].map((by) => (shiftKey ? 10 * by : by));
      const row = Math.min(Math.max(Math.floor(cursor / board.width) + down, 0), board.height - 1);
      this.moveTo(
        row * board.width + Math.min(Math.max((cursor % board.width) + across, 0), board.width - 1),
      );
    } else if (tool && (key === " " || key === "Enter")) {
      tool.pressCell(cursor, step);
    } else if (tool && key.toLowerCase() === "u") {
      tool.travel(shiftKey);
    } else if (
      !tool?.pressKey(
        key === "Delete" || key === "Backspace" ? "." : key.toLowerCase(),
        cursor,
        step,
      )
    ) {
      return;
    }
    event.preventDefault();
    this.svg.classList.add("typing");
  }

  /** Ctrl-Z and Ctrl-Y work anywhere, but text that is still being typed is the browser's to undo.
   * @param {KeyboardEvent} event */
  onShortcut(event) {
    const {key, shiftKey, ctrlKey, metaKey, altKey, target} = event;
    const letter = key.toLowerCase();
    if (!this.tool || !(ctrlKey || metaKey) || altKey || (letter !== "z" && letter !== "y")) return;
    if (
      target instanceof Element &&
      target.matches("[aria-invalid=true], input:not([type=radio], [type=checkbox])")
    )
      return;
    event.preventDefault();
    this.tool.travel(shiftKey || letter === "y");
  }
}
