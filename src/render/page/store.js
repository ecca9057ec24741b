"use strict";

// Keeps a game under its board and its starting answer.
//
// In version 3 the value is {now, past, future}: the change from the starting answer, and the two
// lists of changes that Undo and Redo make. In version 2 it was {steps, at}: a list of whole
// answers and the index of the present one. In version 1 it was that list alone, which ended at the
// present one. An older version is read if there is no later one, and is never changed.
class Store {
  // Each list keeps so many characters, and four boards' worth more. A move takes about 16.
  static HISTORY_LETTERS = 200000;
  static MOVE_LETTERS = 16;

  /** @param {Game} game @param {Puzzle} puzzle */
  constructor(game, puzzle) {
    this.game = game;
    this.keys = Store.keysOf(puzzle);
    /** Version 1 does not say whether its page had a solution, so it may hold one. A page without
     * any reads it only when asked. */
    this.keyOnRequest = puzzle.reveals ? undefined : this.keys.pop();
    /** The value that this page last read or wrote. @type {string | null | undefined} */
    this.seen = undefined;
  }

  /** The latest version first.
   * @param {Omit<Puzzle, "name">} puzzle */
  static keysOf({board, start, reveals}) {
    const {cells, hole} = Game.adopt(board, start);
    const [contents, first] = [contentsOf(board), {entry: board.holes[hole] ?? [], rows: [cells]}];
    return [
      ["exactmirrors", 3, digest(contents), start && digest(first), reveals],
      ["exactmirrors", 2, ...contents, start && first, reveals],
      ["exactmirrors", 1, ...contents, first],
    ];
  }

  // Takes over what is stored, if this page has not seen it, and returns whether it did.
  load() {
    const text = this.keys.map(Kept.text).find((found) => found !== null);
    if (!text || text === this.seen) return false;
    this.seen = text;
    try {
      const stored = JSON.parse(text);
      const {now, past, future} = stored.now ? this.readChanges(stored) : this.readSteps(stored);
      Object.assign(this.game, {now, past, future});
      return true;
    } catch {
      return false; // the value is damaged
    }
  }

  /** @param {{now: Change, past: Change[], future: Change[]}} stored */
  readChanges({now, past, future}) {
    if (![now, ...past, ...future].every(([, , at, cells]) => at >= 0 && typeof cells === "string"))
      throw new TypeError("not a change");
    return {now: this.game.changed(this.game.first, now), past, future};
  }

  /** @param {Given[] | {steps: Given[], at: number}} stored */
  readSteps(stored) {
    const {steps, at} = Array.isArray(stored) ? {steps: stored, at: stored.length - 1} : stored;
    const {game} = this;
    const answers = steps.map((given) => Game.adopt(game.board, given));
    if (!Number.isInteger(at) || !answers[at]) throw new TypeError("no present step");
    /** @param {Answer[]} line which ends at the present answer */
    const changes = (line) => line.slice(1).map((answer, i) => game.changeBetween(answer, line[i]));
    return {
      now: answers[at],
      past: changes(answers.slice(0, at + 1)),
      future: changes(answers.slice(at).reverse()),
    };
  }

  /** The work that is read only when asked, step by step.
   * @returns {Answer[]} */
  stepsOnRequest() {
    try {
      const steps = /** @type {Given[]} */ (Kept.get(this.keyOnRequest ?? []));
      return steps.map((given) => Game.adopt(this.game.board, given));
    } catch {
      return [];
    }
  }

  save() {
    const {game} = this;
    /** @param {Change[]} changes */
    const nearest = (changes) => {
      let [room, first] = [Store.HISTORY_LETTERS + 4 * game.now.cells.length, changes.length];
      while (first > 0 && room > 0) room -= Store.MOVE_LETTERS + changes[--first][3].length;
      return changes.slice(first);
    };
    Kept.set(this.keys[0], {
      now: game.changeBetween(game.first, game.now),
      past: nearest(game.past),
      future: nearest(game.future),
    });
    this.seen = Kept.text(this.keys[0]);
  }
}
