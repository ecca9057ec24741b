"use strict";

// A hint solves the board with the player's mirrors fixed. If the best beam is still possible, it
// gives the first step of such a beam that the player's answer lacks. That keeps the beam possible
// and fixes one more cell. If not, it shows a mirror that is in the way. So following the hints
// reaches the best beam.
class Hints {
  static MOST_TRIED_MIRRORS = 40;

  /** @param {AppState} state @param {BoardDisplay} display @param {() => Player} player */
  constructor(state, display, player) {
    this.state = state;
    this.display = display;
    this.player = player;
    /** @type {(() => void) | undefined} */
    this.move = undefined;
    onClicks({hint: () => this.ask(), "take-hint": () => this.move && player().act(this.move)});
    document.addEventListener("played", () => this.offer(undefined));
    state.addEventListener("board", () => this.offer(undefined));
  }

  /** @param {(() => void) | undefined} move @param {number} [cell] which is then framed */
  offer(move, cell) {
    this.move = move;
    offer("take-hint", move);
    if (cell !== undefined) this.display.moveTo(cell);
    this.display.svg.classList.toggle("hinting", cell !== undefined);
  }

  ask() {
    const {state} = this;
    const {game} = this.player();
    const {board, now, entry} = game;
    const cells = board.cells.replace(/\?/g, (_, at) =>
      now.cells[at] === "." ? "?" : now.cells[at],
    );
    const text = boardText({...board, cells});
    return state.jobs.run("Looking for a hint", async (engine) => {
      let best = await engine.call("solve", [text], Jobs.limits());
      const goal = state.best;
      if (goal?.answer && best.bound < goal.strength) {
        const found = await this.findObstacle(engine, game, goal.answer, goal.strength);
        return [game.now === now ? this.adviseChange(game, best, goal.strength, found) : ""];
      }
      if (entry && best.entry && String(best.entry) !== String(entry)) {
        const here = await engine.call("solve", [text], {...Jobs.limits(), entry});
        if (here.strength === best.strength) best = {...here, bound: best.bound};
      }
      return [game.now === now ? this.adviseMove(game, best) : ""];
    });
  }

  /** The cells on an answer's beam that differ from the player's, in the beam's order.
   * @param {Game} game @param {Given} answer */
  static differences({board, now}, {entry, rows}) {
    const wanted = rows.join("");
    /** @type {Set<number>} */
    const cells = new Set();
    Rules.trace(board, wanted, entry, (met) => wanted[met] !== now.cells[met] && cells.add(met));
    return [...cells].map((cell) => ({cell, wanted: wanted[cell]}));
  }

  /** The answer reaches the goal, so only a mirror that it cannot keep can be in the way. Each of
   * those is tried by itself, for one that no such beam can keep.
   * @param {Engine} engine @param {Game} game @param {Given} answer @param {number} goal */
  async findObstacle(engine, game, answer, goal) {
    const {board, now} = game;
    const mirrors = Hints.differences(game, answer).filter(({cell}) => now.cells[cell] !== ".");
    for (const mirror of mirrors.slice(0, Hints.MOST_TRIED_MIRRORS)) {
      const cells = withCell(board.cells, mirror.cell, now.cells[mirror.cell]);
      const alone = await engine.call("prove", [boardText({...board, cells}), goal], Jobs.limits());
      if (alone.bound < goal) return {...mirror, others: -1};
    }
    return {...mirrors[0], others: mirrors.length - 1};
  }

  /** @param {Result} best */
  static describe({strength, bound}) {
    const reach = strength === bound ? `${strength}` : `at least ${strength}, and at most ${bound}`;
    return `With your mirrors so far, the best still possible is ${reach}.`;
  }

  /** @param {Game} game @param {Result} best @param {number} goal
   * @param {{cell: number, wanted: string, others: number}} obstacle `others` is how many more
   *   mirrors one way to the goal changes, or -1 if every way changes this one */
  adviseChange(game, best, goal, {cell, wanted, others}) {
    const mirror = `the framed mirror at ${place(Rules.centre(game.board, cell))}`;
    const more = others > 0 ? `, and ${others} more` : "";
    this.offer(() => game.place(cell, wanted), cell);
    const advice =
      others < 0
        ? `To reach ${goal}, ${mirror} must change.`
        : `They cannot all stay. One way to ${goal} changes ${mirror}${more}.`;
    return `${Hints.describe(best)} ${advice}`;
  }

  /** @param {Game} game @param {Result} best */
  adviseMove(game, best) {
    const {board, now} = game;
    const {entry, rows} = best;
    if (!entry || !rows)
      return best.bound ? "No beam was found within the limits." : "No beam is possible.";
    if (Rules.trace(board, now.cells, game.entry).strength >= best.strength)
      return `${Hints.describe(best)} You have it.`;
    if (String(entry) !== String(game.entry)) {
      this.display.picture.view.reveal(entry);
      this.offer(() => game.aim(Rules.holeIndex(board, entry)));
      return `${Hints.describe(best)} Move the laser to the hole at ${place(entry)}.`;
    }
    const [{cell, wanted}] = Hints.differences(game, {entry, rows});
    this.offer(() => game.place(cell, wanted), cell);
    const at = place(Rules.centre(board, cell));
    return `${Hints.describe(best)} Put ${wanted} in the framed cell, at ${at}.`;
  }
}
