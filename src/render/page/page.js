"use strict";

// Starts the page that `render` writes, from the data that src/render/html.c puts into it.
(() => {
  /** @type {{name: string, rows: string[], holes: Point[], start: Given | null, flaw: string,
   *          best?: Best, mission?: Scoring & {number: number}}} */
  const data = JSON.parse(element("data").textContent ?? "");
  const {name, start, best, mission} = data;
  const board = Rules.boardOf(data);
  const display = new BoardDisplay(board);
  display.setName(mission?.number ? `${name} · mission ${mission.number}` : name);
  display.setBoard(board);
  const player = (display.tool = new Player(display, {name, board, start, reveals: Boolean(best)}));
  player.best = best;
  player.mission = mission;
  const {game} = player;
  if (
    start &&
    (start.rows.join("") !== game.first.cells || Rules.holeIndex(board, start.entry) < 0)
  )
    write("flaw", `The given answer was repaired, because ${data.flaw}.`);
  if (!game.is(game.first)) tell("Your earlier work is back. Reset starts again.");
  element("solution").hidden = !best;
  element("earlier").hidden = !player.store.stepsOnRequest().length;
  onClicks({
    "open-earlier": () =>
      player.act(() => player.store.stepsOnRequest().forEach((answer) => game.play(answer))),
  });
  document.onpaste = (event) => player.onPaste(event);
  player.show();
  if (game.entry) display.picture.view.reveal(game.entry);
})();
