"use strict";
/* exported Store */

// Keeps a game in the browser's local storage, under its board and its starting answer. The value
// is a list of {entry, rows}: the latest steps that Undo can reach, and then the answer.
class Store {
  static VERSION = 1;
  // Earlier steps are kept up to this many cells in all, and always one.
  static HISTORY_CELLS = 20000;

  constructor(game) {
    const {board, first} = game;
    this.game = game;
    this.key = JSON.stringify(["exactmirrors", Store.VERSION, board.width, board.cells.join(""),
                               board.holes.map(String).sort(), this.describe(first)]);
  }

  describe({cells, hole}) {
    return {entry: this.game.board.holes[hole] ?? [], rows: [cells]};
  }

  // Returns whether there was work to restore. Storage may be forbidden, or its value damaged.
  load() {
    try {
      const answers = JSON.parse(localStorage.getItem(this.key)) ?? [];
      for (const answer of answers.map((given) => this.game.adopt(given))) this.game.play(answer);
    } catch {
      return false;
    }
    return !this.game.is(this.game.first);
  }

  // Returns whether the work is kept. Storage may be forbidden or full.
  save() {
    const {past, answer} = this.game;
    const steps = [...past.slice(-Math.ceil(Store.HISTORY_CELLS / answer.cells.length)), answer];
    try {
      localStorage.setItem(this.key, JSON.stringify(steps.map((step) => this.describe(step))));
      return true;
    } catch {
      return false;
    }
  }
}
