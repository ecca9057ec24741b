"use strict";

/** The tool for playing a board, with the cards beside it that show the result and the answer.
 * @implements {Tool} */
class Player {
  /** @param {BoardDisplay} display @param {Puzzle} puzzle */
  constructor(display, puzzle) {
    this.display = display;
    this.name = puzzle.name;
    this.game = new Game(puzzle.board, puzzle.start);
    this.store = new Store(this.game, puzzle);
    /** @type {Best | undefined} */
    this.best = undefined;
    /** @type {Scoring | undefined} */
    this.mission = undefined;
    /** The answer that the box was last filled for. @type {Answer | undefined} */
    this.boxed = undefined;
    this.store.load();
    list("hole").replaceChildren(...puzzle.board.holes.map((hole) => new Option(place(hole))));
    withAttributes(element("answer"), {rows: Math.min(puzzle.board.height + 2, 11)});
    for (const id of ["hole", "answer", "copy", "download"]) field(id).disabled = !this.game.entry;
    this.listen();
  }

  listen() {
    const {game} = this;
    onClicks({
      reset: () => this.act(() => game.play(game.first)),
      reveal: () =>
        this.act(() => this.best?.answer && game.play(Game.adopt(game.board, this.best.answer))),
      "answer-restore": () => this.act(() => {}),
      download: () =>
        pointOutRefusal("answer", "Nothing was downloaded.") ||
        download(`${stemOf(this.name)}.answer`, game.text),
      copy: async () =>
        pointOutRefusal("answer", "Nothing was copied.") ||
        tell(await copyText("answer", game.text)),
    });
    element("hole").onchange = () => {
      const hole = list("hole").selectedIndex;
      this.act(() => game.aim(hole));
    };
    element("answer").oninput = () => this.read(field("answer").value);
    window.onstorage = () => this.catchUp();
    // After Back, a browser may fill the controls as it remembers them.
    window.onpageshow = () => {
      this.boxed = undefined;
      if (this.display.tool === this) this.show();
    };
  }

  // Another tab may have played the same board.
  catchUp() {
    if (!this.store.load()) return;
    if (this.display.tool === this) this.show();
    document.dispatchEvent(new Event("played"));
  }

  // ---- Showing ----

  /** @param {Beam} beam */
  describeBeam({reason, at, returned, strength}) {
    const {best} = this;
    if (reason || !at) return `Invalid: ${reason}${at ? ` at ${place(at)}` : ""}.`;
    const way = returned ? "comes back from the flat mirror at" : "leaves through the hole at";
    let praise = "";
    if (best && strength === best.bound) praise = " No beam is stronger.";
    else if (best && strength > best.strength) praise = " That beats the best found.";
    return `Valid: the beam ${way} ${place(at)}.${praise}`;
  }

  /** @param {Best} best */
  static describeBest({answer, strength, bound}) {
    if (strength === bound)
      return answer
        ? `The proved optimum is ${strength}.`
        : "It is proved that this board has no valid beam.";
    const found = answer ? `Best found: ${strength}` : "No beam was found";
    return `${found}, and no beam is stronger than ${bound}.`;
  }

  showBest() {
    const {best} = this;
    write("best", best ? Player.describeBest(best) : "");
    write(
      "reveal",
      best && best.strength < best.bound ? "Reveal the best found" : "Reveal the optimum",
    );
    offer("reveal", best?.answer);
  }

  /** Returns the score in words.
   * @param {number} strength */
  showScore(strength) {
    const {mission} = this;
    element("scoring").hidden = element("thresholds").hidden = !mission;
    if (!mission) return "";
    write("score", Rules.score(mission, strength));
    write("points", ` / ${mission.points}`);
    write("thresholds", `60% at ${mission.alpha}, full marks at ${mission.beta}.`);
    return `, score ${Rules.score(mission, strength)}`;
  }

  // Shows the answer, and returns the result in words.
  show() {
    const {game} = this;
    const beam = this.display.picture.draw(game.now.cells, game.entry);
    element("result").classList.toggle("invalid", Boolean(beam.reason));
    element("result").classList.toggle("untouched", game.is(game.first));
    write("strength", beam.strength);
    write("verdict", this.describeBeam(beam));
    this.showBest();
    if (this.boxed !== game.now) {
      refuseText("answer", "");
      field("answer").value = game.now.cells.length > MOST_CELLS_IN_A_BOX ? "" : game.text;
    }
    this.boxed = game.now;
    list("hole").selectedIndex = game.now.hole;
    offer("undo", game.past.length);
    offer("redo", game.future.length);
    offer("reset", !game.is(game.first));
    return `Strength ${beam.strength}${this.showScore(beam.strength)}. ${this.describeBeam(beam)}`;
  }

  /** Makes a change to the game, and then shows it and saves it.
   * @param {() => unknown} change */
  act(change) {
    const {game, display} = this;
    if (this.store.load()) document.dispatchEvent(new Event("played"));
    const before = game.now;
    change();
    this.boxed = undefined;
    if (element("stop").hidden) tell("");
    const words = this.show();
    if (game.now === before) return display.speak();
    this.store.save();
    const aimed = game.entry && game.now.hole !== before.hole ? game.entry : undefined;
    if (aimed) display.picture.view.reveal(aimed);
    else display.moveToChange(before.cells, game.now.cells);
    display.speak(aimed ? `${words} Laser at ${place(aimed)}.` : words);
    document.dispatchEvent(new Event("played"));
  }

  // ---- Answers as text ----

  /** Plays the text, or shows it with the reason why not. Text that is being typed stays as it is.
   * @param {string} text */
  read(text) {
    const box = field("answer");
    const {value, selectionStart, selectionEnd} = box;
    try {
      const given = readAnswer(this.game.board, text);
      this.act(() => this.game.play(Game.adopt(this.game.board, given)));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      refuseText("answer", error.message, Number(error.cause));
    }
    if (box.value !== text && text.length <= 2 * MOST_CELLS_IN_A_BOX) box.value = text;
    if (value === text) box.setSelectionRange(selectionStart, selectionEnd);
    else pointOutRefusal("answer", "That is no answer to this board.");
  }

  /** Several lines, pasted anywhere, are a whole answer. But in the box, rows that have no line for
   * the hole go in at the caret.
   * @param {ClipboardEvent} event */
  onPaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    const partial = event.target === element("answer") && !/\d/.test(text);
    if (!this.game.entry || partial || !/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    this.read(text);
  }

  // ---- As a tool ----

  /** @param {number} cell @param {number} step */
  pressCell(cell, step) {
    this.act(() => this.game.turn(cell, step));
  }

  /** @param {Point} hole */
  pressHole(hole) {
    this.act(() => this.game.aim(Rules.holeIndex(this.game.board, hole)));
  }

  holes() {
    return this.game.board.holes;
  }

  /** @param {number} cell */
  canPress(cell) {
    return this.game.board.cells[cell] === "?";
  }

  /** @param {string} key @param {number} cell @param {number} step */
  pressKey(key, cell, step) {
    const places = key.length === 1 && Game.CHOICES.includes(key);
    if (places || key === "h")
      this.act(() =>
        places ? this.game.place(cell, key) : this.game.aim(this.game.now.hole + step),
      );
    return places || key === "h";
  }

  /** @param {number} cell */
  describe(cell) {
    return `${this.canPress(cell) ? "free" : "fixed"}, ${CELL_NAMES[this.game.now.cells[cell]]}`;
  }

  /** @param {boolean} forward */
  travel(forward) {
    this.act(() => this.game.travel(forward));
  }
}
