"use strict";

/** @typedef {{name: string, board: Board}} NamedBoard */

/** In the contest's format.
 * @param {Board} board */
const boardText = (board) =>
  [
    `${board.height} ${board.width}`,
    ...Rules.rowsOf(board, board.cells),
    board.holes.length,
    ...board.holes.map((hole) => hole.join(" ")),
    "",
  ].join("\n");

// What the page's tabs share: the current board, its history and the best that any search has found
// on it. It sends the events "board" and "best" when those change.
class AppState extends EventTarget {
  // The last board is kept here, as {name, text}. The number is the format's version.
  static KEY = JSON.stringify(["exactmirrors-board", 1]);
  // The optimum follows the edits of a board up to this size, and is sought for so long each time.
  static MOST_FOLLOWED_CELLS = 40000;
  static FOLLOW_SECONDS = 5;

  constructor() {
    super();
    /** @type {Steps<NamedBoard>} */
    this.history = new Steps({name: "", board: {height: 1, width: 1, cells: "@", holes: []}});
    this.text = "";
    /** @type {Best | undefined} */
    this.best = undefined;
    /** @type {import("../module/exactmirrors.mjs").About | undefined} */
    this.about = undefined;
    this.follower = new Engine();
    this.engine = new Engine();
    /** Counts the jobs, so that only the latest reports. */
    this.jobs = 0;
    onClicks({stop: () => this.engine.stop()});
  }

  get board() {
    return this.history.now.board;
  }

  /** Replaces the board. Undo on the Board tab brings back the one before.
   * @param {Board} board */
  put(board, name = this.history.now.name) {
    if (boardText(board) === this.text && name === this.history.now.name) return;
    if (this.text) this.history.advance({name, board});
    else this.history.now = {name, board};
    this.changed();
  }

  /** Puts back the board of the last visit: behind Undo, if the user has brought another already.
   * @param {NamedBoard} named */
  restore(named) {
    if (this.text) this.history.past.unshift(named);
    else this.put(named.board, named.name);
  }

  /** @param {boolean} forward */
  travel(forward) {
    const before = this.history.now;
    this.history.travel(forward);
    if (this.history.now !== before) this.changed();
  }

  changed() {
    this.jobs++;
    this.engine.stop();
    element("stop").hidden = true;
    this.text = boardText(this.board);
    this.best = undefined;
    this.tell("");
    try {
      for (const storage of [sessionStorage, localStorage])
        storage.setItem(
          AppState.KEY,
          JSON.stringify({name: this.history.now.name, text: this.text}),
        );
    } catch {
      this.tell("This browser cannot keep the board for your next visit: download it.");
    }
    void this.follow();
    this.dispatchEvent(new Event("board"));
  }

  /** The board that was current last time: in this tab of the browser, or else in any.
   * @returns {{name: string, text: string} | null} */
  static stored() {
    try {
      const kept = sessionStorage.getItem(AppState.KEY) ?? localStorage.getItem(AppState.KEY);
      const {name, text} = JSON.parse(kept ?? "");
      return {name: String(name), text: String(text)};
    } catch {
      return null;
    }
  }

  /** Takes in what a search of the whole board has found. Every such beam and bound stays true.
   * @param {Progress} found */
  learn({strength, bound, entry, rows}) {
    const known = this.best ?? {answer: null, strength: 0, bound};
    this.best = {
      ...(entry && rows && strength > known.strength ? {answer: {entry, rows}, strength} : known),
      bound: Math.min(bound, known.bound),
    };
    this.dispatchEvent(new Event("best"));
  }

  async follow() {
    const large = this.board.cells.length > AppState.MOST_FOLLOWED_CELLS;
    element("optimum").ariaBusy = String(!large);
    if (large) return this.follower.stop();
    try {
      const options = {time_limit: AppState.FOLLOW_SECONDS, memory_limit: 512};
      this.learn(
        await this.follower.call("solve", [this.text], options, (soFar) => this.learn(soFar)),
      );
    } catch (error) {
      if (error instanceof Stopped) return;
      this.complain(error);
    }
    element("optimum").ariaBusy = "false";
  }

  /** @param {string} words */
  tell(words, bad = false) {
    write("status", words);
    element("status").classList.toggle("bad", bad);
  }

  /** @param {unknown} error */
  complain(error) {
    const message = error instanceof Error ? error.message : String(error);
    const outOfMemory = /memory/i.test(message) && !message.includes(":");
    this.tell(
      outOfMemory ? "The solver ran out of memory. Your board and your work are kept." : message,
      true,
    );
  }

  /** Runs something that the user has asked for, in place of any other such job, with a Stop button
   * and a message at the end.
   * @param {string} doing @param {(engine: Engine) => Promise<string>} work returns the message
   * @param {() => string} whenStopped */
  async run(doing, work, whenStopped = () => "Stopped.") {
    const job = ++this.jobs;
    this.tell(`${doing}…`);
    element("stop").hidden = false;
    try {
      const words = await work(this.engine);
      // A job may itself have changed the board, which ends every job.
      if (job === this.jobs || words) this.tell(words);
    } catch (error) {
      if (job !== this.jobs) return;
      if (error instanceof Stopped) this.tell(whenStopped());
      else this.complain(error);
    }
    if (job === this.jobs) element("stop").hidden = true;
  }

  /** Reads a board with the library, and makes it the current one.
   * @param {string | Uint8Array} text @param {string} name */
  open(text, name) {
    return this.run(`Reading ${name}`, async (engine) => {
      const read = await engine.call("read", [text], {name});
      this.put(Rules.boardOf(read), name);
      return read.notes.map((note) => `Note: ${note}.`).join(" ");
    });
  }

  // The limits that the Solve tab sets, which hold for every search that the user starts.
  limits() {
    return {
      time_limit: field("seconds").valueAsNumber,
      memory_limit: field("megabytes").valueAsNumber,
    };
  }

  // The best beam so far, for a search to begin from.
  start() {
    return this.best?.answer ? Rules.answerText(this.best.answer) : undefined;
  }
}
