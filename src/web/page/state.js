"use strict";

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

// Where this tab of the browser stands: its board, those that Undo and Redo lead to, and the best
// that any search has found on it. It sends the events "board" and "best" when those change.
class AppState extends EventTarget {
  // The tab's place is kept in its session storage, as {past, now, future, tab, broken}.
  static KEY = ["exactmirrors-tab", 1];
  static MOST_KEPT_STEPS = 200;
  // The optimum follows the edits of a board up to this size, and is sought for so long each time.
  static MOST_FOLLOWED_CELLS = 40000;
  static FOLLOW_SECONDS = 5;
  /** @type {NamedBoard} */
  static FIRST = {
    name: "a first board",
    board: Rules.boardOf({
      rows: ["??.??", "?\\?@?", "?????", ".??/?"],
      holes: [
        [0, 5],
        [3, 0],
        [10, 5],
      ],
    }),
  };

  constructor() {
    super();
    const place = AppState.inSession(AppState.KEY);
    const old = Saved.takeOverOldWork(!place && AppState.inSession(Saved.OLD_KEY));
    /** @param {unknown} ids @returns {(NamedBoard & {id: string})[]} */
    const boards = (ids) => [ids].flat().flatMap((id) => Saved.get(String(id)) ?? []);
    const latest = () => Saved.all().sort((a, b) => b.used - a.used)[0];
    this.now = boards(place?.now ?? old)[0] ?? latest() ?? AppState.withId(AppState.FIRST);
    this.past = boards(place?.past);
    /** The next is last. */
    this.future = boards(place?.future);
    this.tab = String(place?.tab);
    /** The text in the board's box, for as long as it is no board. */
    this.broken = String(place?.broken ?? "");
    this.text = "";
    /** @type {Best | undefined} */
    this.best = undefined;
    /** The timer for saving and showing a better `best`, or 0. */
    this.timer = 0;
    /** @type {import("../module/exactmirrors.mjs").About | undefined} */
    this.about = undefined;
    this.jobs = new Jobs();
    /** For short calls, none of which may stop a search or another of them. */
    this.reader = new Engine();
    this.follower = new Engine();
    addEventListener("pagehide", () => this.saveBest());
    addEventListener("storage", () => this.catchUp());
    document.addEventListener("played", () => this.keep());
  }

  /** @param {unknown[]} key */
  static inSession(key) {
    try {
      return JSON.parse(sessionStorage.getItem(JSON.stringify(key)) ?? "");
    } catch {
      return undefined;
    }
  }

  /** @param {NamedBoard} named */
  static withId({name, board}) {
    return {name, board, id: Saved.idOf(board)};
  }

  get board() {
    return this.now.board;
  }

  // Without it a reload opens the board that was used last, so a failure loses nothing.
  savePlace() {
    const [past, future] = [this.past, this.future].map((line) =>
      line.slice(-AppState.MOST_KEPT_STEPS).map(({id}) => id),
    );
    const place = {past, now: this.now.id, future, tab: this.tab, broken: this.broken};
    try {
      sessionStorage.setItem(JSON.stringify(AppState.KEY), JSON.stringify(place));
    } catch {
      // Kept has said so, if storage is forbidden.
    }
  }

  // ---- Changing the board ----

  // From now on the board stays until the user removes it.
  keep() {
    Saved.update(this.now, {draft: undefined});
  }

  // Another tab is at work, and its edits must not crowd out the board that this one shows.
  catchUp() {
    if (Saved.get(this.now.id)?.draft) this.keep();
    this.learn(Saved.bestOf(this.now, this.best));
  }

  /** @param {Board} board @param {string} name @param {boolean} [renames] a board that has one */
  open(board, name, renames = true) {
    this.keep();
    Saved.update({name, board}, renames ? {name, draft: undefined} : {draft: undefined});
    this.advance({name, board});
  }

  /** @param {Board} board */
  edit(board) {
    if (Saved.idOf(board) === this.now.id) return;
    const named = {name: this.now.name.replace(/( \(edited\))?$/, " (edited)"), board};
    const known = Saved.get(Saved.idOf(board));
    if (Saved.get(this.now.id)?.draft) Saved.update(this.now, {draft: "earlier"});
    if (!known || known.draft) Saved.update(named, {draft: "latest"});
    this.advance(named);
    Saved.dropOldestEdits();
  }

  /** @param {NamedBoard} named */
  advance(named) {
    const next = AppState.withId(named);
    if (next.id !== this.now.id) {
      this.past.push(this.now);
      this.future = [];
    }
    this.goTo(next);
  }

  /** @param {boolean} forward */
  travel(forward) {
    const [from, to] = forward ? [this.future, this.past] : [this.past, this.future];
    const next = from.pop();
    if (!next) return;
    to.push(this.now);
    this.goTo(next);
  }

  /** @param {NamedBoard & {id: string}} next */
  goTo(next) {
    this.saveBest();
    Saved.update(next, {used: Date.now()});
    this.now = AppState.withId(Saved.get(next.id) ?? next);
    this.savePlace();
    this.jobs.cancel();
    this.text = boardText(this.board);
    this.best = Saved.bestOf(this.now);
    void this.follow();
    this.dispatchEvent(new Event("board"));
  }

  // ---- The best beam and bound ----

  /** Every beam and bound of the board stays true, so the better of each is kept. A search may
   * report far more often than a large board can be saved and drawn, so those wait for a moment.
   * @param {Best | undefined} found */
  learn(found) {
    if (!found || !improves(found, this.best)) return;
    const known = this.best ?? found;
    const {answer, strength} = found.answer && found.strength > known.strength ? found : known;
    const bound = known.bound < strength ? found.bound : Math.min(found.bound, known.bound);
    this.best = {answer, strength, bound};
    this.timer ||= setTimeout(() => this.saveBest(), this.board.cells.length / 1000);
  }

  /** @param {Progress} report of a search of the whole board */
  hear({strength, bound, entry, rows}) {
    const answer = entry && rows ? {entry, rows} : null;
    this.learn({answer, strength: answer ? strength : 0, bound});
  }

  saveBest() {
    if (!this.timer) return;
    this.learn(Saved.bestOf(this.now, this.best));
    clearTimeout(this.timer);
    this.timer = 0;
    Saved.update(this.now, {best: this.best});
    this.dispatchEvent(new Event("best"));
  }

  get isSolved() {
    return Boolean(this.best && this.best.strength === this.best.bound);
  }

  // The best beam so far, for a search to begin from.
  start() {
    return this.best?.answer ? Rules.answerText(this.best.answer) : undefined;
  }

  async follow() {
    const seeks = !this.isSolved && this.board.cells.length <= AppState.MOST_FOLLOWED_CELLS;
    element("optimum").ariaBusy = String(seeks);
    if (!seeks) return this.follower.stop();
    try {
      const options = {time_limit: AppState.FOLLOW_SECONDS, memory_limit: 512, start: this.start()};
      this.hear(
        await this.follower.call("solve", [this.text], options, (soFar) => this.hear(soFar)),
      );
    } catch (error) {
      if (error instanceof Stopped) return;
      complain(error);
    }
    element("optimum").ariaBusy = "false";
  }
}
