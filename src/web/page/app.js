"use strict";

// Joins the tabs to the state and the display, and decides what a pasted text or a dropped file is.
class App {
  static TABS = ["board", "play", "solve", "explain", "missions"];
  // One byte past the library's limit on a board is enough for it to refuse the file.
  static MOST_BOARD_BYTES = (16 << 20) + 1;
  static MOST_CERTIFICATE_BYTES = 1 << 30;
  static MOST_FILES = 1000;

  constructor() {
    const state = (this.state = new AppState());
    const display = (this.display = new BoardDisplay(state.board));
    this.tab = "board";
    /** Made when it is first needed for a board. @type {Player | undefined} */
    this.player = undefined;
    /** The answer on the board, outside the Play tab. @type {Given | null | undefined} */
    this.drawn = undefined;
    this.redrawing = false;
    this.editor = new BoardEditor(state, display);
    this.solving = new Solving(state);
    this.hints = new Hints(state, display, () => this.currentPlayer());
    this.explaining = new Explaining(state, () => this.show());
    this.missions = new Missions(state, (mission) => this.chooseMission(mission));
    state.addEventListener("board", () => this.onBoard());
    state.addEventListener("best", () => this.onBest());
    this.listenToTabs();
    this.listenToInput();
  }

  // The start has a worker of its own, so that nothing which the user does meanwhile can stop it.
  async begin() {
    const {state} = this;
    const stored = AppState.stored();
    const engine = new Engine();
    state.tell("Starting…");
    element("optimum").ariaBusy = "true";
    element("rules").toggleAttribute("open", !stored && innerWidth > 800);
    try {
      this.introduce(await engine.call("about", []));
      const example = await engine.call("generate", [], {height: 6, width: 10, seed: 3});
      if (stored)
        await engine.call("read", [stored.text], {name: stored.name}).then(
          (read) => state.restore({name: stored.name, board: Rules.boardOf(read)}),
          (error) => state.complain(error),
        );
      if (!state.text) state.put(Rules.boardOf(example), "mixed-6x10-3");
    } catch (error) {
      state.complain(error);
    }
    engine.worker?.terminate();
    await this.followAddress();
  }

  /** @param {import("../module/exactmirrors.mjs").About} about */
  introduce(about) {
    this.state.about = about;
    list("family").replaceChildren(...about.families.map((family) => new Option(family, family)));
    for (const {mission, height, width, beta} of about.missions)
      list("mission").add(new Option(`${mission}: ${height}×${width}, β ${beta}`, String(mission)));
    const solvers = `${about.sat_solver} and ${about.lp_solver}`;
    write("version", `exactmirrors ${about.version}, with ${solvers}`);
  }

  // ---- Showing ----

  currentPlayer() {
    const {name, board} = this.state.history.now;
    return (this.player ??= new Player(this.display, {name, board, start: null, reveals: true}));
  }

  onBoard() {
    this.player = undefined;
    this.display.setName(this.state.history.now.name);
    this.display.setBoard(this.state.board);
    this.drawn = null;
    this.open(this.tab);
  }

  // A search may report far more often than the board can be drawn.
  onBest() {
    if (this.redrawing) return;
    this.redrawing = true;
    setTimeout(() => {
      this.redrawing = false;
      this.showOptimum();
      if (this.tab === "play") this.showPlayersBest();
      else this.show();
    }, this.state.board.cells.length / 1000);
  }

  showOptimum() {
    const {best, board} = this.state;
    if (!best) write("optimum", board.cells.length > AppState.MOST_FOLLOWED_CELLS ? "?" : "…");
    else if (best.strength < best.bound) write("optimum", `${best.strength} to ${best.bound}`);
    else write("optimum", best.strength || "no beam");
  }

  showPlayersBest() {
    const player = this.currentPlayer();
    player.best = this.state.best;
    player.showBest();
  }

  show() {
    const {state, display, tab} = this;
    const {found} = this.explaining;
    this.showOptimum();
    this.explaining.overlay(tab === "explain");
    if (tab === "play") {
      const mission = state.about?.missions[Number(field("mission").value) - 1];
      const player = this.currentPlayer();
      player.mission =
        mission?.height === state.board.height && mission.width === state.board.width
          ? mission
          : undefined;
      player.best = state.best;
      player.show();
      this.drawn = undefined;
      return;
    }
    // An explanation's dark wires are those of its own beam.
    let answer =
      tab === "board" && !field("show-best").checked ? null : (state.best?.answer ?? null);
    if (tab === "explain" && found?.entry && found.rows)
      answer = {entry: found.entry, rows: found.rows};
    if (answer !== this.drawn)
      display.picture.draw(answer?.rows.join("") ?? state.board.cells, answer?.entry);
    this.drawn = answer;
    offer("undo", state.history.past.length);
    offer("redo", state.history.future.length);
  }

  /** @param {string} tab */
  open(tab) {
    document.body.dataset.tab = this.tab = tab;
    for (const name of App.TABS) {
      element(`${name}-panel`).hidden = name !== tab;
      withAttributes(element(`${name}-tab`), {
        "aria-selected": String(name === tab),
        tabindex: name === tab ? 0 : -1,
      });
    }
    this.display.tool =
      tab === "board" ? this.editor : tab === "play" ? this.currentPlayer() : null;
    const {view} = this.display.picture;
    if (view.opensWhole !== !this.display.tool) {
      view.opensWhole = !this.display.tool;
      view.follow();
    }
    write("how", element(`${tab}-panel`).dataset.how ?? "");
    this.show();
    const quick = this.state.board.cells.length <= Explaining.MOST_DRAWN_CELLS;
    // Not before the job that has brought the board has ended, and not in place of another.
    setTimeout(() => {
      if (this.tab === "explain" && quick && !this.explaining.found && element("stop").hidden)
        void this.explaining.ask();
    });
  }

  /** @param {number} mission */
  chooseMission(mission) {
    field("mission").value = String(mission);
    element("mission").dispatchEvent(new Event("change"));
    this.show();
  }

  listenToTabs() {
    for (const [index, name] of App.TABS.entries()) {
      element(`${name}-tab`).onclick = () => this.open(name);
      element(`${name}-tab`).onkeydown = ({key}) => {
        const step = {ArrowRight: 1, ArrowLeft: App.TABS.length - 1}[key];
        if (!step) return;
        this.open(App.TABS[(index + step) % App.TABS.length]);
        element(`${this.tab}-tab`).focus();
      };
    }
    element("show-best").onchange = () => this.show();
  }

  // ---- What the user brings ----

  /** Returns whether the text is a link, which may be a damaged one.
   * @param {string} text */
  async followLink(text) {
    try {
      const board = Link.read(text);
      if (board !== null) await this.state.open(board, "shared board");
      return board !== null;
    } catch (error) {
      this.state.complain(error);
      return true;
    }
  }

  // The link leaves the address, or a reload would undo later edits.
  async followAddress() {
    if (await this.followLink(location.hash))
      history.replaceState(null, "", location.href.split("#")[0]);
  }

  /** An answer has no `?`, and no line with just the number of holes, as a board does.
   * @param {string} text */
  static isAnswer(text) {
    const [pair, single] = [/^[^\S\r\n]*\d+[\s,]+\d/m, /^[^\S\r\n]*\d+[^\S\r\n]*$/m];
    return pair.test(text) && !text.includes("?") && !single.test(text);
  }

  /** @param {string} text @param {string} name @param {string | Uint8Array} original */
  async take(text, name, original) {
    if (/^\W*exactmirrors-certificate/.test(text)) return this.solving.verify(original, name);
    if (await this.followLink(text)) return;
    if (!App.isAnswer(text)) return this.state.open(original, name);
    this.open("play");
    this.currentPlayer().read(text);
  }

  /** @param {File[]} files
   * @param {string} as "missions", "certificate", or "" to tell from the files */
  async takeFiles(files, as) {
    /** @param {Blob} file */
    const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());
    const [first] = files;
    if (files.length > App.MOST_FILES)
      throw new Error(`more than ${App.MOST_FILES} files were given`);
    if (as === "missions" || files.length > 1) {
      this.open("missions");
      return this.missions.solve(
        await Promise.all(
          files.map(async (file) => ({
            name: file.name,
            text: await bytesOf(file.slice(0, App.MOST_BOARD_BYTES)),
          })),
        ),
      );
    }
    const bytes = await bytesOf(first.slice(0, App.MOST_BOARD_BYTES));
    const text = new TextDecoder({0xff: "utf-16le", 0xfe: "utf-16be"}[bytes[0]]).decode(bytes);
    if (as !== "certificate" && !/^\W*exactmirrors-certificate/.test(text))
      return this.take(text, first.name, bytes);
    if (first.size > App.MOST_CERTIFICATE_BYTES)
      throw new Error(`${first.name}: larger than the limit of 1024 MiB`);
    return this.solving.verify(await bytesOf(first), first.name);
  }

  /** @param {FileList | null | undefined} files @param {string} as */
  onFiles(files, as) {
    if (files?.length) this.takeFiles([...files], as).catch((error) => this.state.complain(error));
  }

  /** What is pasted into a field is that field's, unless it is too large for one.
   * @param {ClipboardEvent} event */
  onPaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (event.target === element("answer")) return this.currentPlayer().onPaste(event);
    const isWhole = /[\r\n]|#board-/.test(text.trim());
    const isEdit =
      event.target === element("text") && !/^\D*\d+[\s,]+\d+\s*[\r\n]\s*[^\d\s]|#board-/.test(text);
    if (!isWhole || isEdit) return;
    event.preventDefault();
    void this.take(text, "pasted text", text);
  }

  listenToInput() {
    for (const as of ["board", "certificate", "missions"]) {
      const picker = field(`${as}-file`);
      onClicks({[`open-${as}`]: () => picker.click()});
      picker.onchange = () => {
        this.onFiles(picker.files, as);
        picker.value = "";
      };
    }
    document.onpaste = (event) => this.onPaste(event);
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.onFiles(event.dataTransfer.files, this.tab === "missions" ? "missions" : "");
    };
    window.onhashchange = () => this.followAddress();
  }
}

void new App().begin();
