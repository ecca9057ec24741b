"use strict";

// The Boards tab: new boards, and the list of those that are kept.
class BoardList {
  /** Red, green and blue, for a board's small picture. @type {Record<string, number[]>} */
  static COLORS = {"?": [150, 190, 245], ".": [255, 255, 255], "@": [20, 25, 35]};
  static MIRROR_COLOR = [225, 120, 60];

  /** @param {AppState} state */
  constructor(state) {
    this.state = state;
    /** What the lists show, so that they are made again only when it changes. */
    this.listed = "";
    onClicks({
      generate: () => this.generate(),
      another: () => this.generate({height: state.board.height, width: state.board.width}),
    });
    state.addEventListener("board", () => this.show());
    addEventListener("storage", () => this.show());
  }

  /** @param {{height: number, width: number}} [size] for a random board, in place of the fields */
  async generate(size) {
    try {
      const {height, width} = size ?? readSize("new-");
      const seed = (!size && field("seed").value.trim()) || String(Math.floor(Math.random() * 1e6));
      const family = field("family").value || undefined;
      const made = await this.state.reader.inTurn("generate", [], {family, height, width, seed});
      this.state.open(Rules.boardOf(made), `${made.family}-${height}x${width}-${made.seed}`);
    } catch (error) {
      complain(error);
    }
  }

  /** @param {SavedBoard} saved */
  static describe({id, board, made}) {
    const mission = Saved.missionOf(id);
    return [
      `${board.height}×${board.width}`,
      ...(mission ? [`mission ${mission}`] : []),
      ...(Saved.isPlayed(board) ? ["played"] : []),
      new Date(made).toLocaleString([], {dateStyle: "medium", timeStyle: "short"}),
    ].join(" · ");
  }

  /** @param {Board} board */
  static picture({width, height, cells}) {
    const pixels = new ImageData(width, height);
    pixels.data.fill(255);
    for (let i = 0; i < cells.length; i++)
      pixels.data.set(BoardList.COLORS[cells[i]] ?? BoardList.MIRROR_COLOR, 4 * i);
    const canvas = withAttributes(make("canvas"), {width, height});
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas;
  }

  /** @param {SavedBoard} saved @param {string} facts */
  row(saved, facts) {
    const words = make("span", make("b", saved.name), make("small", facts));
    const opener = make("button", BoardList.picture(saved.board), words);
    const remover = withAttributes(make("button", "×"), {"aria-label": `Remove ${saved.name}`});
    opener.onclick = () => this.state.open(saved.board, saved.name);
    remover.onclick = () => this.remove(saved);
    return withAttributes(make("li", opener, remover), {"data-id": saved.id});
  }

  /** @param {SavedBoard} saved */
  remove(saved) {
    if (saved.id === this.state.now.id)
      return tell("Open another board before you remove this one.", "bad");
    if (!confirm(`Remove ${saved.name} for good, with your play and its best beam?`)) return;
    Saved.remove(saved);
    this.show();
  }

  show() {
    if (this.state.tab !== "boards") return;
    const all = Saved.all();
    const facts = all.map(BoardList.describe);
    const listed = JSON.stringify([facts, all.map(({id, name, draft}) => [id, name, draft])]);
    const hadFocus = document.activeElement?.closest(".boards");
    if (listed !== this.listed) {
      for (const id of ["kept-boards", "earlier-edits"]) element(id).replaceChildren();
      for (const [i, saved] of all.entries())
        element(saved.draft === "earlier" ? "earlier-edits" : "kept-boards").append(
          this.row(saved, facts[i]),
        );
    }
    this.listed = listed;
    for (const row of element("boards-panel").querySelectorAll("li"))
      withAttributes(row, {"aria-current": String(row.dataset.id === this.state.now.id)});
    const current = element("boards-panel").querySelector("[aria-current=true] button");
    if (hadFocus && !hadFocus.contains(document.activeElement) && current instanceof HTMLElement)
      current.focus({preventScroll: true});
  }
}
