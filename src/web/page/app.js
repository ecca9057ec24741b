"use strict";

// Joins the tabs to the state and the display.
class App {
  static TABS = ["play", "boards", "edit", "solve", "explain", "missions"];

  constructor() {
    const state = (this.state = new AppState());
    const display = (this.display = new BoardDisplay(state.board));
    /** Made when it is first needed for a board. @type {Player | undefined} */
    this.player = undefined;
    /** The answer on the board, outside the Play tab. @type {Given | null | undefined} */
    this.drawn = undefined;
    this.list = new BoardList(state);
    this.editor = new BoardEditor(state, display);
    this.solving = new Solving(state, () => this.show());
    this.hints = new Hints(state, display, () => this.currentPlayer());
    this.explaining = new Explaining(state, () => this.show());
    this.missions = new Missions(state);
    this.intake = new Intake(this);
    state.addEventListener("board", () => this.onBoard());
    state.addEventListener("best", () => this.show());
    this.listenToTabs();
  }

  // The board can be played at once, since that needs no solver.
  async begin() {
    const {state} = this;
    if (!App.TABS.includes(state.tab)) state.tab = "play";
    state.keep();
    state.goTo(state.now);
    await state.reader.inTurn("about", []).then((about) => this.introduce(about), complain);
    await this.intake.followAddress();
  }

  /** @param {import("../module/exactmirrors.mjs").About} about */
  introduce(about) {
    this.state.about = about;
    list("family").replaceChildren(...about.families.map((family) => new Option(family, family)));
    for (const {mission, height, width} of about.missions)
      list("mission").add(new Option(`${mission} (${height}×${width})`, String(mission)));
    write(
      "version",
      `exactmirrors ${about.version}, with ${about.sat_solver} and ${about.lp_solver}.`,
    );
    this.open(this.state.tab);
  }

  // ---- Showing ----

  currentPlayer() {
    const {name, board} = this.state.now;
    return (this.player ??= new Player(this.display, {name, board, start: null, reveals: true}));
  }

  onBoard() {
    const {state} = this;
    // The best beam follows the edits, but is not shown unasked on a board that is opened.
    if (state.tab !== "edit") field("show-best").checked = false;
    this.player = this.drawn = undefined;
    this.display.setName(state.now.name);
    this.display.setBoard(state.board);
    this.open(state.tab);
  }

  // The mission that the board was given for, or else the chosen one if it has this size.
  mission() {
    const {about, board, now} = this.state;
    const found = about?.missions[(Saved.missionOf(now.id) ?? Number(field("mission").value)) - 1];
    return found?.height === board.height && found.width === board.width ? found : undefined;
  }

  showOptimum() {
    const {best, board, isSolved} = this.state;
    if (!best) write("optimum", board.cells.length > AppState.MOST_FOLLOWED_CELLS ? "?" : "…");
    else
      write("optimum", isSolved ? best.strength || "no beam" : `${best.strength} to ${best.bound}`);
  }

  // The beam that belongs on the board, outside the Play tab.
  answerToShow() {
    const {tab, best} = this.state;
    if (tab === "explain") return this.explaining.answer();
    if (tab === "boards" || tab === "missions" || !field("show-best").checked) return null;
    const step = tab === "solve" ? this.solving.log.answer() : undefined;
    return step === undefined ? (best?.answer ?? null) : step;
  }

  show() {
    const {state, display} = this;
    this.showOptimum();
    this.explaining.overlay(state.tab === "explain");
    if (state.tab === "play") {
      Object.assign(this.currentPlayer(), {best: state.best, mission: this.mission()}).show();
      this.drawn = undefined;
      return;
    }
    const answer = this.answerToShow();
    if (answer !== this.drawn && !this.editor.painted)
      display.picture.draw(answer?.rows.join("") ?? state.board.cells, answer?.entry);
    this.drawn = answer;
    offer("undo", state.past.length);
    offer("redo", state.future.length);
  }

  /** @param {string} tab */
  open(tab) {
    const {state, display} = this;
    document.body.dataset.tab = state.tab = tab;
    state.savePlace();
    for (const name of App.TABS) {
      element(`${name}-panel`).hidden = name !== tab;
      withAttributes(element(`${name}-tab`), {
        "aria-selected": String(name === tab),
        tabindex: name === tab ? 0 : -1,
      });
    }
    display.tool = tab === "edit" ? this.editor : tab === "play" ? this.currentPlayer() : null;
    const {view} = display.picture;
    if (view.opensWhole !== !display.tool) {
      view.opensWhole = !display.tool;
      view.follow();
    }
    write("how", element(`${tab}-panel`).dataset.how ?? "");
    this.show();
    this.list.show();
    if (tab === "missions") this.missions.show().catch(complain);
    if (tab === "explain") this.explaining.askIfQuick();
  }

  listenToTabs() {
    for (const [index, name] of App.TABS.entries()) {
      element(`${name}-tab`).onclick = () => {
        if (!this.state.jobs.isRunning) tell("");
        this.open(name);
      };
      element(`${name}-tab`).onkeydown = ({key}) => {
        const step = {ArrowRight: 1, ArrowLeft: App.TABS.length - 1}[key];
        if (!step) return;
        const next = element(`${App.TABS[(index + step) % App.TABS.length]}-tab`);
        next.click();
        next.focus();
      };
    }
    element("show-best").onchange = () => this.show();
  }
}

void new App().begin();
