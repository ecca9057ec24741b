"use strict";

// The Solve tab: searches with a chosen backend, their plot, and certificates.
class Solving {
  /** @type {Record<string, string>} */
  static STOPS = {
    time: "The time limit has stopped the search.",
    memory: "The search has run out of memory.",
  };

  /** @param {AppState} state */
  constructor(state) {
    this.state = state;
    /** The last question: null for the optimum. @type {number | {mission: number} | null} */
    this.target = null;
    /** @type {Progress[]} */
    this.points = [];
    onClicks({
      solve: () => this.search(null),
      prove: () => this.prove(),
      "save-answer": () => this.saveAnswer(),
      "save-certificate": () => this.saveCertificate(),
    });
    element("mission").onchange = () => {
      const mission = state.about?.missions[Number(field("mission").value) - 1];
      if (mission) field("target").valueAsNumber = mission.beta;
    };
    element("target").oninput = () => {
      field("mission").value = "";
    };
    state.addEventListener("board", () => {
      this.target = null;
      drawPlot((this.points = []));
    });
  }

  prove() {
    const [mission, target] = [Number(field("mission").value), field("target").valueAsNumber];
    if (!mission && Number.isNaN(target))
      return this.state.tell("Give a target, or choose a mission.", true);
    return this.search(mission ? {mission} : target);
  }

  /** Asks the last question.
   * @param {Engine} engine @param {object} options
   * @param {(soFar: Progress) => void} [onProgress] */
  ask(engine, options, onProgress) {
    const {state, target} = this;
    const all = {...state.limits(), ...options};
    return target === null
      ? engine.call("solve", [state.text], all, onProgress)
      : engine.call("prove", [state.text, target], all, onProgress);
  }

  // What is known of the board, in words.
  kept() {
    const {best} = this.state;
    if (!best) return "Your board and your work are kept.";
    const beam = best.answer
      ? `The best beam so far is kept: ${best.strength}.`
      : "There is no beam yet.";
    return `${beam} No beam is stronger than ${best.bound}.`;
  }

  /** @param {Result} result */
  describe({status, strength, bound, target, seconds, settled_by, stopped_by}) {
    const how = `Settled by ${settled_by} in ${timeText(seconds)}.`;
    if (status === "optimal") return `The optimum is ${strength}. ${how}`;
    if (status === "infeasible") return `This board has no valid beam. ${how}`;
    if (status === "reachable")
      return `${target} is reachable: this beam has strength ${strength}. ${how}`;
    if (status === "unreachable")
      return `${target} is unreachable: no beam is stronger than ${bound}. ${how}`;
    return `${Solving.STOPS[stopped_by ?? "time"]} ${this.kept()}`;
  }

  /** @param {number | {mission: number} | null} target */
  search(target) {
    const {state} = this;
    const options = {backend: field("backend").value, presolve: field("presolve").checked};
    /** @type {Progress[]} */
    const points = (this.points = []);
    let heard = 0; // when the last point came
    /** @param {Progress} soFar */
    const note = (soFar) => {
      state.learn(soFar);
      points.push({seconds: soFar.seconds, strength: soFar.strength, bound: soFar.bound});
      heard = performance.now();
    };
    const plot = () => {
      const last = points[points.length - 1];
      if (last && points === this.points)
        drawPlot([
          ...points,
          {...last, seconds: last.seconds + (performance.now() - heard) / 1000},
        ]);
    };
    this.target = target;
    drawPlot([]);
    return state.run(
      "Searching",
      async (engine) => {
        const timer = setInterval(plot, 200);
        try {
          const result = await this.ask(engine, options, note);
          note(result);
          drawPlot(points);
          return this.describe(result);
        } finally {
          clearInterval(timer);
        }
      },
      () => `Stopped. ${this.kept()}`,
    );
  }

  /** @param {string} ending @param {string} text */
  save(ending, text) {
    download(stemOf(this.state.history.now.name) + ending, text);
  }

  saveAnswer() {
    const text = this.state.start();
    if (text) this.save(".answer", text);
    else this.state.tell("There is no beam to download.", true);
  }

  // The checker runs on the very text that is saved.
  saveCertificate() {
    const {state} = this;
    return state.run("Writing the certificate", async (engine) => {
      const result = await this.ask(engine, {certificate: true, start: state.start()});
      state.learn(result);
      if (!result.certificate) return `No certificate was written. ${this.describe(result)}`;
      const verdict = await engine.call("verify", [state.text, result.certificate]);
      if (verdict.status !== "verified") throw new Error(`internal error: ${verdict.message}`);
      this.save(".cert", result.certificate);
      return `Saved and checked. It proves that ${verdict.text}.`;
    });
  }

  /** @param {string | Uint8Array} certificate @param {string} name */
  verify(certificate, name) {
    return this.state.run(`Verifying ${name}`, async (engine) => {
      const verdict = await engine.call("verify", [this.state.text, certificate]);
      if (verdict.status === "verified") return `Verified: ${verdict.text}.`;
      throw new Error(
        `${name}${verdict.line ? `:${verdict.line}` : ""}: rejected: ${verdict.message}`,
      );
    });
  }
}
