"use strict";

// The Explain tab: the steps as a list, and the chosen step's regions on the board. The marks are
// the layers of the library's own picture (src/explain/svg.c), which holds no text of the user's.
class Explaining {
  static MOST_DRAWN_CELLS = 10000;

  /** @param {AppState} state @param {() => void} redraw */
  constructor(state, redraw) {
    this.state = state;
    this.redraw = redraw;
    /** @type {import("../module/exactmirrors.mjs").Explanation | undefined} */
    this.found = undefined;
    /** @type {Element[]} */
    this.layers = [];
    /** The wires that the beam leaves dark. @type {Element[]} */
    this.dark = [];
    /** @type {Element | undefined} */
    this.layer = undefined;
    onClicks({
      explain: () => this.ask(),
      "next-layer": () =>
        this.show(
          this.siblings()[
            (this.siblings().indexOf(/** @type {Element} */ (this.layer)) + 1) %
              this.siblings().length
          ],
        ),
      "save-picture": () =>
        download(`${stemOf(state.history.now.name)}.svg`, this.found?.svg ?? ""),
    });
    state.addEventListener("board", () => this.take(undefined));
  }

  ask() {
    const {state} = this;
    const svg = state.board.cells.length <= Explaining.MOST_DRAWN_CELLS;
    return state.run("Working out why", async (engine) => {
      const found = await engine.call("explain", [state.text], {
        ...state.limits(),
        start: state.start(),
        svg,
      });
      if (found.total === null)
        throw new Error(
          found.stopped_by === "time" ? "the time limit came before any step" : "out of memory",
        );
      state.learn(found);
      this.take(found);
      return [
        Solving.STOPS[found.stopped_by ?? ""],
        svg ? "" : "This board is too large to draw the regions on.",
      ]
        .join(" ")
        .trim();
    });
  }

  /** @param {import("../module/exactmirrors.mjs").Explanation | undefined} found */
  take(found) {
    const picture = new DOMParser().parseFromString(found?.svg ?? "<svg/>", "image/svg+xml");
    this.found = found;
    this.layers = [...picture.querySelectorAll(".layer")];
    this.dark = [...picture.querySelectorAll(".dark")];
    element("explain").hidden = Boolean(found && !found.stopped_by);
    element("save-picture").hidden = !found?.svg;
    write(
      "why",
      !found
        ? ""
        : found.bound
          ? `Why no beam is stronger than ${found.bound}`
          : "Why there is no beam",
    );
    element("steps").replaceChildren(
      ...(found
        ? [
            this.row("", found.total ?? 0, this.state.about?.wires ?? "", -1),
            ...found.steps.map(({loss, left, text}, step) =>
              this.row(`${loss < 0 ? "+" : "−"}${Math.abs(loss)}`, left, text, step),
            ),
          ]
        : []),
    );
    const cells = found?.steps.findIndex((step) => step.kind === "odd_cells");
    this.layer = this.layers.find((layer) => Explaining.stepOf(layer) === cells) ?? this.layers[0];
    if (found) this.show(this.layer);
  }

  /** @param {Element | undefined} layer */
  static stepOf(layer) {
    return Number(layer?.getAttribute("data-step"));
  }

  /** A step that has something to show is a button.
   * @param {string} change @param {number} left @param {string} text @param {number} step */
  row(change, left, text, step) {
    const layer = this.layers.find((each) => Explaining.stepOf(each) === step);
    const row = withAttributes(document.createElement(layer ? "button" : "div"), {
      "data-step": step,
    });
    for (const [tag, words] of [
      ["b", change],
      ["b", `${left}`],
      ["span", text],
    ])
      row.appendChild(document.createElement(tag)).textContent = words;
    if (layer) row.onclick = () => this.show(layer);
    const item = document.createElement("li");
    item.append(row);
    return item;
  }

  // The layers of the step that is shown.
  siblings() {
    return this.layers.filter(
      (layer) => Explaining.stepOf(layer) === Explaining.stepOf(this.layer),
    );
  }

  /** @param {Element | undefined} layer */
  show(layer) {
    this.layer = layer;
    for (const button of element("steps").querySelectorAll("button"))
      button.ariaPressed = String(Explaining.stepOf(button) === Explaining.stepOf(layer));
    this.redraw();
    element("board").scrollIntoView({block: "nearest"});
  }

  /** What goes over the board while this tab is open, and otherwise nothing.
   * @param {boolean} open */
  overlay(open) {
    const {layer} = this;
    const siblings = this.siblings();
    element("overlay").replaceChildren(...(open ? [...this.dark, ...(layer ? [layer] : [])] : []));
    element("next-layer").hidden = !open || siblings.length < 2;
    if (layer)
      write(
        "next-layer",
        `Regions ${siblings.indexOf(layer) + 1} of ${siblings.length}, ` +
          `costing ${layer.getAttribute("data-cost")} ›`,
      );
  }
}
