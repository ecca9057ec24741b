"use strict";

// A hint is the optimum of the board with the player's mirrors fixed, and the first step of that
// beam which the player's answer lacks. Each mirror that is placed on a hint keeps that optimum and
// fixes one more cell, so following the hints reaches it.
class Hints {
  /** @param {AppState} state @param {BoardDisplay} display @param {() => Player} player */
  constructor(state, display, player) {
    this.state = state;
    this.display = display;
    this.player = player;
    /** @type {(() => void) | undefined} */
    this.move = undefined;
    onClicks({hint: () => this.ask(), "take-hint": () => this.take()});
    document.addEventListener("played", () => this.show(""));
    state.addEventListener("board", () => this.show(""));
  }

  /** @param {string} words @param {() => void} [move] */
  show(words, move) {
    write("advice", words);
    this.move = move;
    element("take-hint").hidden = !move;
    this.display.svg.classList.remove("hinting");
  }

  take() {
    if (!this.move) return;
    this.player().act(this.move);
    element("hint").focus();
  }

  ask() {
    const {state} = this;
    const {game} = this.player();
    const {board, now, entry} = game;
    const cells = board.cells.replace(/\?/g, (_, index) =>
      now.cells[index] === "." ? "?" : now.cells[index],
    );
    const text = boardText({...board, cells});
    return state.run("Looking for a hint", async (engine) => {
      let best = await engine.call("solve", [text], state.limits());
      if (entry && best.entry && String(best.entry) !== String(entry)) {
        const here = await engine.call("solve", [text], {...state.limits(), entry});
        if (here.strength === best.strength) best = {...here, bound: best.bound};
      }
      if (game.now === now) this.advise(game, best);
      return "";
    });
  }

  /** @param {Result} best */
  describe({strength, bound}) {
    const optimum = this.state.best?.strength ?? 0;
    const reach = strength === bound ? `${strength}` : `at least ${strength}, and at most ${bound}`;
    const loss = bound < optimum ? ` To reach ${optimum}, you would have to change one.` : "";
    return `With the mirrors placed so far, the best still possible is ${reach}.${loss}`;
  }

  /** @param {Game} game @param {Result} best */
  advise(game, best) {
    const {board, now} = game;
    const {entry, rows} = best;
    if (!entry || !rows)
      return this.show(
        best.bound
          ? "No beam was found within the limits."
          : "No beam is possible with the mirrors placed so far.",
      );
    if (Rules.trace(board, now.cells, game.entry).strength >= best.strength)
      return this.show(`${this.describe(best)} You have it.`);
    if (String(entry) !== String(game.entry)) {
      this.display.picture.view.reveal(entry);
      return this.show(
        `${this.describe(best)} Move the laser to the hole at ${place(entry)}.`,
        () => game.aim(Rules.holeIndex(board, entry)),
      );
    }
    const wanted = rows.join("");
    let cell = -1;
    Rules.trace(board, wanted, entry, (met) => {
      if (cell < 0 && wanted[met] !== now.cells[met]) cell = met;
    });
    this.show(
      `${this.describe(best)} Put ${wanted[cell]} in the framed cell, ` +
        `at ${place(Rules.centre(board, cell))}.`,
      () => game.place(cell, wanted[cell]),
    );
    this.display.moveTo(cell);
    this.display.svg.classList.add("hinting");
  }
}
