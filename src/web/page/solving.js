"use strict";

/** @typedef {number | {mission: number} | null} Target null asks for the optimum */

// The Solve tab: searches by a chosen method, and certificates.
class Solving {
  /** @type {Record<string, string>} */
  static STOPS = {
    time: "The time limit has stopped the search.",
    memory: "The search has run out of memory.",
  };
  /** What a result's `settled_by` is called here. @type {Record<string, string>} */
  static PROVERS = {
    sat: "by the SAT solver",
    ilp: "by integer programming",
    sweep: "by a sweep across the board",
    presolve: "by the head start alone",
  };

  /** @param {AppState} state @param {() => void} redraw */
  constructor(state, redraw) {
    this.state = state;
    this.redraw = redraw;
    this.log = new SearchLog(redraw);
    /** The last question that the library has accepted. @type {Target} */
    this.target = null;
    onClicks({
      solve: () => this.search(null),
      prove: () => this.prove(),
      "save-answer": () => this.saveAnswer(),
      "save-certificate": () => this.saveCertificate(),
    });
    // With a head start, most boards are settled before the chosen method is ever called.
    element("backend").onchange = () => {
      field("head-start").checked = field("backend").value === "auto";
    };
    element("mission").onchange = () => {
      const mission = state.about?.missions[Number(field("mission").value) - 1];
      if (mission) field("target").valueAsNumber = mission.beta;
    };
    element("target").oninput = () => {
      field("mission").value = "";
    };
    state.addEventListener("board", () => {
      this.target = null;
      this.log.clear();
    });
  }

  prove() {
    const [mission, target] = [Number(field("mission").value), field("target").valueAsNumber];
    if (!mission && Number.isNaN(target))
      return tell("Give a strength, or choose a mission.", "bad");
    return this.search(mission ? {mission} : target);
  }

  /** @param {Engine} engine @param {Target} target @param {object} options
   * @param {(soFar: Progress) => void} onProgress */
  ask(engine, target, options, onProgress) {
    const {text} = this.state;
    const all = {...Jobs.limits(), ...options};
    return target === null
      ? engine.call("solve", [text], all, onProgress)
      : engine.call("prove", [text, target], all, onProgress);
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

  /** The words are of the beam on the board, which may be stronger than the search's own.
   * @param {Result} result @returns {Message} */
  describe({status, target, seconds, settled_by, stopped_by}) {
    const {strength, bound} = /** @type {Best} */ (this.state.best);
    const prover = Solving.PROVERS[settled_by ?? ""] ?? "by the solver";
    const how = `Proved ${prover} in ${timeText(seconds)}.`;
    if (status === "optimal") return [`The optimum is ${strength}. ${how}`, "good"];
    if (status === "infeasible") return [`This board has no valid beam. ${how}`, "negative"];
    if (status === "reachable")
      return [
        `Yes, ${target} is reachable: the beam on the board has strength ${strength}.`,
        "good",
      ];
    if (status === "unreachable")
      return [
        `No, ${target} is unreachable: no beam is stronger than ${bound}. ${how}`,
        "negative",
      ];
    return [`${Solving.STOPS[stopped_by ?? "time"]} ${this.kept()}`, "open"];
  }

  /** A search goes on from the best beam so far. Only a board that is solved already is solved from
   * nothing, when the user has given up the head start in order to watch.
   * @param {Target} target */
  search(target) {
    const {state} = this;
    const presolve = field("head-start").checked;
    const start = presolve || !state.isSolved ? state.start() : undefined;
    const options = {backend: field("backend").value, presolve, start};
    let accepted = false;
    /** @param {Progress} soFar */
    const note = (soFar) => {
      if (!accepted) this.begin(target);
      accepted = true;
      state.hear(soFar);
      this.log.add(soFar);
    };
    return state.jobs.run(
      "Searching",
      async (engine) => {
        const result = await this.ask(engine, target, options, note);
        note(result);
        return this.describe(result);
      },
      () => `Stopped. ${this.kept()}`,
    );
  }

  /** @param {Target} target */
  begin(target) {
    this.target = target;
    this.state.keep();
    this.log.clear();
    field("show-best").checked = true;
    this.redraw();
  }

  /** @param {string} ending @param {string} text */
  save(ending, text) {
    download(stemOf(this.state.now.name) + ending, text);
  }

  saveAnswer() {
    const text = this.state.start();
    if (text) this.save(".answer", text);
    else tell("There is no beam to download.", "bad");
  }

  // The checker runs on the very text that is saved.
  saveCertificate() {
    const {state} = this;
    return state.jobs.run("Writing the certificate", async (engine) => {
      const options = {certificate: true, start: state.start()};
      const result = await this.ask(engine, this.target, options, (soFar) => state.hear(soFar));
      state.hear(result);
      if (!result.certificate)
        return [`No certificate was written. ${this.describe(result)[0]}`, "open"];
      const verdict = await engine.call("verify", [state.text, result.certificate]);
      if (verdict.status !== "verified") throw new Error(`internal error: ${verdict.message}`);
      this.save(".cert", result.certificate);
      return [`Saved and checked. It proves that ${verdict.text}.`, "good"];
    });
  }

  /** @param {string | Uint8Array} certificate @param {string} name */
  verify(certificate, name) {
    return this.state.jobs.run(`Verifying ${name}`, async (engine) => {
      const verdict = await engine.call("verify", [this.state.text, certificate]);
      if (verdict.status === "verified") return [`Verified: ${verdict.text}.`, "good"];
      return [
        `${name}${verdict.line ? `:${verdict.line}` : ""}: rejected: ${verdict.message}`,
        "bad",
      ];
    });
  }
}
