"use strict";

/** @param {string} cells @param {number} index @param {string} cell */
const withCell = (cells, index, cell) => cells.slice(0, index) + cell + cells.slice(index + 1);

// The player's answer and its history. That is of changes, so a move takes little room in it.
class Game {
  static CHOICES = "./\\|-";

  /** @param {Board} board @param {Given | null} given */
  constructor(board, given) {
    this.board = board;
    this.now = Game.adopt(board, given);
    if (!given) this.now.hole = this.firstHole();
    this.first = this.now;
    /** What Undo does, the next last. @type {Change[]} */
    this.past = [];
    /** The same for Redo. @type {Change[]} */
    this.future = [];
  }

  /** Fills these cells of a board as wanted. What the rules forbid is left out.
   * @param {string} cells @param {string} wanted */
  static fill(cells, wanted) {
    return cells.replace(/\?/g, (_, at) => (Game.CHOICES.includes(wanted[at]) ? wanted[at] : "."));
  }

  /** @param {Board} board @param {Given | null} given @returns {Answer} */
  static adopt(board, given) {
    return {
      cells: Game.fill(board.cells, given?.rows.join("") ?? ""),
      hole: given ? Math.max(Rules.holeIndex(board, given.entry), 0) : 0,
    };
  }

  /** @param {Answer} from @param {Answer} to @returns {Change} */
  changeBetween(from, to) {
    let [first, end] = [0, to.cells.length];
    while (end > 0 && from.cells[end - 1] === to.cells[end - 1]) end--;
    while (first < end && from.cells[first] === to.cells[first]) first++;
    const [x, y] = this.board.holes[to.hole] ?? [0, 0];
    return [x, y, first, to.cells.slice(first, end)];
  }

  /** @param {Answer} answer @param {Change} change @returns {Answer} */
  changed({cells}, [x, y, at, wanted]) {
    const part = Game.fill(this.board.cells.slice(at, at + wanted.length), wanted);
    return {
      cells: cells.slice(0, at) + part + cells.slice(at + part.length),
      hole: Math.max(Rules.holeIndex(this.board, [x, y]), 0),
    };
  }

  // A beam is possible from a hole that leads to a free cell, or is valid as it is. If the board's
  // first hole is neither, the best is one that is both.
  firstHole() {
    const merits = this.board.holes.map((hole) => {
      let free = false;
      const beam = Rules.trace(this.board, this.now.cells, hole, (cell) => {
        free ||= this.board.cells[cell] === "?";
      });
      return (free ? 2 : 0) + (beam.reason ? 0 : 1);
    });
    return merits[0] === 0 ? merits.indexOf(Math.max(...merits)) : 0;
  }

  /** @returns {Point | undefined} */
  get entry() {
    return this.board.holes[this.now.hole];
  }

  // In the contest's format.
  get text() {
    const {entry} = this;
    return entry ? Rules.answerText({entry, rows: Rules.rowsOf(this.board, this.now.cells)}) : "";
  }

  /** @param {Answer} answer */
  is(answer) {
    return answer.cells === this.now.cells && answer.hole === this.now.hole;
  }

  /** @param {Answer} answer */
  play(answer) {
    if (this.is(answer)) return;
    this.past.push(this.changeBetween(answer, this.now));
    this.future = [];
    this.now = answer;
  }

  /** @param {boolean} forward */
  travel(forward) {
    const [from, to] = forward ? [this.future, this.past] : [this.past, this.future];
    const change = from.pop();
    if (!change) return;
    const next = this.changed(this.now, change);
    to.push(this.changeBetween(next, this.now));
    this.now = next;
  }

  /** @param {number} index @param {string} cell */
  place(index, cell) {
    if (this.board.cells[index] === "?")
      this.play({cells: withCell(this.now.cells, index, cell), hole: this.now.hole});
  }

  /** @param {number} index @param {number} step */
  turn(index, step) {
    const {length} = Game.CHOICES;
    this.place(
      index,
      Game.CHOICES[(Game.CHOICES.indexOf(this.now.cells[index]) + step + length) % length],
    );
  }

  /** @param {number} hole an index, which wraps around */
  aim(hole) {
    const {length} = this.board.holes;
    if (length) this.play({cells: this.now.cells, hole: (hole + length) % length});
  }
}
