"use strict";

// The Explain tab: one step at a time, with its marks on the board, and a list of all of them. The
// marks are the layers of the library's own picture (src/explain/svg.c), which holds no text of the
// user's.
class Explaining {
  static MOST_DRAWN_CELLS = 10000;

  /** @param {AppState} state @param {() => void} redraw */
  constructor(state, redraw) {
    this.state = state;
    this.redraw = redraw;
    /** @type {import("../module/exactmirrors.mjs").Explanation | undefined} */
    this.found = undefined;
    /** The library's picture. @type {ParentNode} */
    this.picture = new DocumentFragment();
    this.index = 0;
    /** Which of the step's pictures of regions is shown, from 1, or 0 for the step itself. */
    this.level = 0;
    onClicks({
      explain: () => this.ask(),
      back: () => this.show(this.index - 1),
      next: () => this.show(this.index + 1),
      regions: () => this.show(this.index, (this.level + 1) % this.layers().length),
      "save-picture": () => download(`${stemOf(state.now.name)}.svg`, this.found?.svg ?? ""),
    });
    state.addEventListener("board", () => this.take(undefined));
  }

  // Never in place of another job.
  askIfQuick() {
    const {board, jobs} = this.state;
    if (board.cells.length <= Explaining.MOST_DRAWN_CELLS && !this.found && !jobs.isRunning)
      void this.ask();
  }

  ask() {
    const {state} = this;
    const svg = state.board.cells.length <= Explaining.MOST_DRAWN_CELLS;
    return state.jobs.run("Working out why", async (engine) => {
      const options = {...Jobs.limits(), start: state.start(), svg};
      const found = await engine.call("explain", [state.text], options, (soFar) =>
        state.hear(soFar),
      );
      const stop = Solving.STOPS[found.stopped_by ?? ""] ?? "";
      state.hear(found);
      if (found.total === null) return [`${stop} There is no step to show.`, "open"];
      this.take(found);
      return [
        `${stop} ${svg ? "" : "This board is too large to draw the steps on."}`.trim(),
        "open",
      ];
    });
  }

  /** @param {import("../module/exactmirrors.mjs").Explanation | undefined} found */
  take(found) {
    this.found = found;
    this.picture = new DOMParser().parseFromString(found?.svg ?? "<svg/>", "image/svg+xml");
    element("explain").hidden = Boolean(found && !found.stopped_by);
    element("save-picture").hidden = !found?.svg;
    element("step").hidden = !found;
    const headline = found?.bound
      ? `Why no beam is stronger than ${found.bound}`
      : "Why there is no beam";
    write("why", found ? headline : "");
    element("steps").replaceChildren(
      ...(found?.steps ?? []).map(({title, loss, left, kind, computed}, index) => {
        const cells = [
          `${index + 1}. ${title}${computed && kind !== "conclusion" ? " *" : ""}`,
          loss ? `−${loss}` : "",
          `${left}`,
        ];
        const button = make("button", ...cells.map((words) => make("span", words)));
        button.onclick = () => {
          this.show(index);
          element("back").scrollIntoView({block: "nearest"});
        };
        return make("li", button);
      }),
    );
    this.show(0);
  }

  // The step's own layer, and then those of its regions.
  layers() {
    return this.picture.querySelectorAll(
      `[data-step="${this.index}"], [data-regions="${this.index}"]`,
    );
  }

  /** @param {number} index */
  show(index, level = 0) {
    const steps = this.found?.steps ?? [];
    [this.index, this.level] = [Math.max(Math.min(index, steps.length - 1), 0), level];
    offer("back", this.index > 0);
    offer("next", this.index < steps.length - 1);
    write("position", steps.length ? `Step ${this.index + 1} of ${steps.length}` : "");
    if (!steps.length) return;
    const {kind, title, loss, left, text, computed} = steps[this.index];
    const layers = this.layers();
    const key = layers[level]?.querySelector("desc")?.textContent ?? "";
    write("step-title", title);
    write("step-sum", loss ? `${left + loss} − ${loss} = ${left}` : left);
    write("step-text", level ? key : text);
    write("step-key", level ? "" : key);
    write(
      "step-basis",
      computed ? "* Computed, not seen" : `Check this ${loss ? "sum " : ""}by eye`,
    );
    withAttributes(element("step-basis"), {"data-computed": String(computed)}).hidden =
      kind === "conclusion";
    element("regions").hidden = layers.length < 2;
    write("regions", level ? `Boxes ${level} of ${layers.length - 1} ›` : "Why these pairs?");
    for (const [i, button] of element("steps").querySelectorAll("button").entries())
      withAttributes(button, {"aria-pressed": String(i === this.index)});
    this.redraw();
  }

  /** Only the conclusion shows a beam.
   * @returns {Given | null} */
  answer() {
    const {entry, rows, steps} = this.found ?? {};
    return entry && rows && steps?.[this.index].kind === "conclusion" ? {entry, rows} : null;
  }

  /** What goes over the board while this tab is open, and otherwise nothing.
   * @param {boolean} open */
  overlay(open) {
    const [layer, wires] = [this.layers()[this.level], this.picture.querySelector(".wires")];
    const defined = shape("defs", {});
    defined.append(...(open && layer && wires ? [wires.cloneNode(true)] : []));
    element("overlay").replaceChildren(...(open && layer ? [defined, layer.cloneNode(true)] : []));
  }
}
