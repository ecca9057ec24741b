"use strict";

/** @typedef {import("../module/exactmirrors.mjs").Score} Score */
/** @typedef {{name: string, text: Uint8Array}} NamedFile */

// The Missions tab: the contest's twelve boards, their scores and their answers. Only the boards
// are kept, since the table takes a moment to work out again.
class Missions {
  /** @param {AppState} state */
  constructor(state) {
    this.state = state;
    addEventListener("storage", () => state.tab === "missions" && this.show().catch(complain));
  }

  /** Gives each board to its mission, in place of any that it had, and leaves the others alone.
   * @param {NamedFile[]} files */
  async add(files) {
    const {reader} = this.state;
    /** @type {string[]} */
    const passed = [];
    const scores = await this.assign(files, passed);
    for (const {mission, board} of scores.missions) {
      const file = files.find(({name}) => name === board);
      if (!file) continue;
      const read = await reader.inTurn("read", [file.text]);
      Saved.setMission(mission, {name: file.name, board: Rules.boardOf(read)});
    }
    passed.push(...scores.skipped.map(({file, reason}) => `${file} ${reason}`));
    const total = await this.show();
    write("skipped", passed.map((line) => `Passed over: ${line}`).join("\n"));
    const note = ` Passed over: ${count(passed.length, "file")}, as listed below the table.`;
    tell(`${total}.${passed.length ? note : ""}`, passed.length ? "open" : "good");
  }

  /** The library refuses all the files if one has no mission to go to. That one is then taken out
   * of `files` and noted, unless it is a copy of another for the same mission.
   * @param {NamedFile[]} files @param {string[]} passed */
  async assign(files, passed) {
    for (;;) {
      try {
        return await this.state.reader.inTurn("missions", [files]);
      } catch (error) {
        const {file, message} = /** @type {Failure} */ (error);
        const index = files.map(({name}) => name).lastIndexOf(file ?? "");
        if (index < 0) throw error;
        const [{text}] = files.splice(index, 1);
        /** @param {NamedFile} other */
        const isSame = (other) =>
          message.endsWith(other.name) &&
          other.text.length === text.length &&
          other.text.every((byte, i) => byte === text[i]);
        if (!files.some(isSame)) passed.push(message);
      }
    }
  }

  // Returns the total in words.
  async show() {
    const {reader, about} = this.state;
    const boards = (about?.missions ?? []).map(({mission}) => Saved.missionBoard(mission));
    const scored = JSON.stringify(boards.map((saved) => [saved?.id, saved?.name]));
    if (element("scores").dataset.boards !== scored) {
      const files = boards.flatMap((saved, i) =>
        saved ? {name: `${i + 1}`, text: boardText(saved.board)} : [],
      );
      const scores = await reader.inTurn("missions", [files], {verify: true});
      element("rows").replaceChildren(
        ...scores.missions.map((score, i) => this.row(score, boards[i])),
      );
      write("total", `Total ${scores.total.toFixed(1)} of ${scores.full}`);
      onClicks({"save-answers": () => Missions.saveAnswers(scores.missions)});
      withAttributes(element("scores"), {"data-boards": scored}).hidden = !files.length;
    }
    return element("total").textContent;
  }

  /** @param {Score[]} scores */
  static saveAnswers(scores) {
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    for (const {mission, result} of scores)
      if (result?.answer)
        files[`output${String(mission).padStart(2, "0")}.txt`] = new TextEncoder().encode(
          result.answer,
        );
    // The date is fixed, so that the same answers make the same archive.
    download("answers.zip", fflate.zipSync(files, {level: 0, mtime: new Date(1980, 0, 1)}));
  }

  /** @param {Score} score */
  static verdict({reason, reachable, verified}) {
    if (reason) return reason;
    return (reachable ? "reached" : "out of reach") + (verified ? "" : ", not verified");
  }

  /** @param {Score} score @param {SavedBoard | undefined} saved */
  row(score, saved) {
    const opener = withAttributes(make("button", String(score.mission)), {
      "aria-label": `Open mission ${score.mission}`,
      title: saved?.name ?? "",
    });
    opener.disabled = !saved;
    opener.onclick = () => saved && this.state.open(saved.board, saved.name);
    const cells = [
      opener,
      String(score.strength),
      `${score.beta}: ${Missions.verdict(score)}`,
      `${score.score.toFixed(1)} / ${score.points}`,
    ];
    return make("tr", ...cells.map((cell) => make("td", cell)));
  }
}
