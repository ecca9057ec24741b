"use strict";
/* global Rules */
/* exported Game */

// The player's answer and its history. An answer is {cells, hole}: a string and an index.
class Game {
  static CHOICES = "./\\|-";

  // `given` is {entry, rows} or null. What the rules forbid in it is left out.
  constructor(board, given) {
    this.board = board;
    this.first = this.answer = this.adopt(given);
    this.past = [];
    this.future = [];
  }

  adopt(given) {
    const wanted = given ? given.rows.join("") : "";
    const cells = this.board.cells.map((cell, index) => {
      if (cell !== "?") return cell;
      return wanted && Game.CHOICES.includes(wanted[index]) ? wanted[index] : ".";
    });
    const hole = given ? Rules.holeIndex(this.board, given.entry) : 0;
    return {cells: cells.join(""), hole: Math.max(hole, 0)};
  }

  get entry() {
    return this.board.holes[this.answer.hole];
  }

  // In the contest's format.
  get text() {
    const rows = this.answer.cells.match(new RegExp(`.{${this.board.width}}`, "g"));
    return this.entry ? [this.entry.join(" "), ...rows, ""].join("\n") : "";
  }

  is(answer) {
    return answer.cells === this.answer.cells && answer.hole === this.answer.hole;
  }

  play(answer) {
    if (this.is(answer)) return;
    this.past.push(this.answer);
    this.future = [];
    this.answer = answer;
  }

  place(index, cell) {
    const {cells, hole} = this.answer;
    if (this.board.cells[index] === "?")
      this.play({cells: cells.slice(0, index) + cell + cells.slice(index + 1), hole});
  }

  turn(index, step) {
    const now = Game.CHOICES.indexOf(this.answer.cells[index]);
    this.place(index, Game.CHOICES.at((now + step) % Game.CHOICES.length));
  }

  // The index wraps around.
  aim(hole) {
    const count = this.board.holes.length;
    if (count) this.play({cells: this.answer.cells, hole: (hole + count) % count});
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.answer);
    this.answer = from.pop();
  }
}
