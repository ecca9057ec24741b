"use strict";

// The Missions tab: the contest's twelve boards, their scores and their answers.
class Missions {
  /** @param {AppState} state @param {(mission: number) => void} onOpened */
  constructor(state, onOpened) {
    this.state = state;
    this.onOpened = onOpened;
  }

  /** @param {{name: string, text: Uint8Array}[]} files */
  solve(files) {
    const {state} = this;
    return state.run("Solving the missions", async (engine) => {
      const scores = await engine.call("missions", [files], {...state.limits(), verify: true});
      element("rows").replaceChildren(
        ...scores.missions.map((score) =>
          this.row(
            score,
            files.find((file) => file.name === score.board),
          ),
        ),
      );
      write("total", `Total ${scores.total.toFixed(1)} of ${scores.full}`);
      write(
        "skipped",
        scores.skipped.map(({file, reason}) => `Passed over: ${file} ${reason}`).join("\n"),
      );
      onClicks({"save-answers": () => Missions.saveAnswers(scores.missions)});
      element("save-answers").hidden = !scores.missions.some(({result}) => result?.entry);
      element("scores").hidden = false;
      return "";
    });
  }

  /** @param {import("../module/exactmirrors.mjs").Score[]} scores */
  static saveAnswers(scores) {
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    for (const {mission, result} of scores) {
      if (!result?.entry || !result.rows) continue;
      const text = Rules.answerText({entry: result.entry, rows: result.rows});
      files[`output${String(mission).padStart(2, "0")}.txt`] = new TextEncoder().encode(text);
    }
    // The date is fixed, so that the same answers make the same archive.
    download("answers.zip", fflate.zipSync(files, {level: 0, mtime: new Date(1980, 0, 1)}));
  }

  /** @param {import("../module/exactmirrors.mjs").Score} score */
  static verdict({reason, reachable, proved, verified, bound}) {
    if (reason) return reason;
    const reach = reachable === null ? "undecided" : reachable ? "reachable" : "unreachable";
    return !proved ? `${reach}, bound ${bound}` : verified ? reach : `${reach}, not verified`;
  }

  /** @param {import("../module/exactmirrors.mjs").Score} score
   * @param {{name: string, text: Uint8Array} | undefined} file */
  row(score, file) {
    const row = document.createElement("tr");
    const first = row.insertCell();
    for (const text of [
      score.strength,
      score.beta,
      Missions.verdict(score),
      `${score.score.toFixed(1)} / ${score.points}`,
    ])
      row.insertCell().textContent = String(text);
    const opener = withAttributes(document.createElement("button"), {
      "aria-label": `Open mission ${score.mission}`,
      title: file?.name ?? "",
    });
    opener.textContent = String(score.mission);
    opener.disabled = !file;
    opener.onclick = async () => {
      if (file) await this.state.open(file.text, file.name);
      this.onOpened(score.mission);
    };
    first.append(opener);
    return row;
  }
}
