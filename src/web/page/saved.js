"use strict";

/** @typedef {{name: string, board: Board}} NamedBoard */
/**
 * @typedef {object} BoardNotes
 * @property {number} made @property {number} used both in milliseconds since 1970
 * @property {"latest" | "earlier"} [draft] if an edit made it, and there is no work on it.
 *   It is "earlier" once it has been edited further.
 * @property {Best} [best]
 */
/** @typedef {NamedBoard & BoardNotes & {id: string}} SavedBoard */

/** @param {Best} found @param {Best | undefined} known */
const improves = (found, known) =>
  !known || found.strength > known.strength || found.bound < known.bound;

// All that the solver's page keeps, which is a set of boards. Each is stored under the digest of
// its contents, with the best beam and bound that any search has found on it. Store keeps its play
// under the same digest, and a mission is the digest of its board. So opening or editing a board
// never writes over another. Two tabs can meet only on one board, where their results are merged.
const Saved = (() => {
  // Every edit is kept, but of the boards that were edited further, only the latest so many.
  const MOST_EARLIER = 200;
  const MOST_EARLIER_CELLS = 500000;
  // Release 1.2 kept one board here, as {name, text}.
  const OLD_KEY = ["exactmirrors-board", 1];

  /** @param {string} id */
  const keyOf = (id) => ["exactmirrors-board", 2, id];
  /** @param {number} mission */
  const missionKey = (mission) => ["exactmirrors-mission", 1, mission];
  /** @param {Board} board */
  const idOf = (board) => digest(contentsOf(board));
  /** @param {Board} board */
  const playKeys = (board) => Store.keysOf({board, start: null, reveals: true});

  /** @param {any} board which may be damaged */
  const isBoard = (board) =>
    typeof board?.cells === "string" &&
    /^[?./\\|@-]+$/.test(board.cells) &&
    Number.isInteger(board.height) &&
    board.cells.length === board.height * board.width &&
    Array.isArray(board.holes) &&
    board.holes.every(Array.isArray);

  /** @param {string} id @returns {SavedBoard | undefined} */
  function get(id) {
    const saved = Kept.get(keyOf(id));
    return isBoard(saved?.board) ? {...saved, name: String(saved.name), id} : undefined;
  }

  // The newest first.
  const all = () =>
    Kept.keys("exactmirrors-board", 2)
      .flatMap((key) => get(key[2]) ?? [])
      .sort((a, b) => b.made - a.made);

  /** Keeps the board, and changes only these of its notes.
   * @param {NamedBoard} named @param {Partial<NamedBoard & BoardNotes>} notes */
  function update({name, board}, notes) {
    const id = idOf(board);
    const old = get(id) ?? {name, made: Date.now(), used: 0};
    const changed = {...old, board, ...notes, id: undefined};
    if (JSON.stringify(changed) !== Kept.text(keyOf(id))) Kept.set(keyOf(id), changed);
    return id;
  }

  /** What is stored of the best beam and bound, unless the beam does not bear it out. Tracing that
   * takes a while on a large board, so it is left out if it adds nothing to what is known.
   * @param {NamedBoard & {id: string}} named @param {Best} [known] @returns {Best | undefined} */
  function bestOf({id, board}, known) {
    const best = get(id)?.best;
    if (!best || !improves(best, known)) return undefined;
    if (!Number.isInteger(best.bound) || best.bound < best.strength) return undefined;
    try {
      const {cells, hole} = Game.adopt(board, best.answer);
      const strength = best.answer ? Rules.trace(board, cells, board.holes[hole]).strength : 0;
      return strength === best.strength ? best : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Board} board */
  const isPlayed = (board) => playKeys(board).some(Kept.text);

  function dropOldestEdits() {
    let room = MOST_EARLIER_CELLS;
    const earlier = all().filter(({draft}) => draft === "earlier");
    for (const [index, {id, board}] of earlier.sort((a, b) => b.used - a.used).entries()) {
      if ((room < 0 || index >= MOST_EARLIER) && !isPlayed(board)) Kept.remove(keyOf(id));
      room -= board.cells.length;
    }
  }

  /** @param {number} mission */
  const missionBoard = (mission) => get(Kept.get(missionKey(mission)));

  /** @param {number} mission @param {NamedBoard} named */
  function setMission(mission, named) {
    Kept.set(missionKey(mission), update(named, {name: named.name, draft: undefined}));
  }

  /** @param {string} id @returns {number | undefined} */
  const missionOf = (id) =>
    Kept.keys("exactmirrors-mission", 1).find((key) => Kept.get(key) === id)?.[2];

  // ---- What releases before 1.3 kept ----

  /** @param {any} old the value under OLD_KEY, whose text the page itself wrote */
  function oldBoard(old) {
    const [size, ...lines] = String(old?.text).trim().split("\n");
    const [height, width] = size.split(" ").map(Number);
    const holes = lines.slice(height + 1).map((line) => line.split(" ").map(Number));
    const board = {height, width, cells: lines.slice(0, height).join(""), holes};
    return isBoard(board)
      ? {name: String(old.name), board: /** @type {Board} */ (board)}
      : undefined;
  }

  /** An old key of saved play holds its whole board.
   * @param {any[]} key */
  function playedBoard([, , width, cells, holes]) {
    const points = [holes].flat().map((hole) => String(hole).split(",").map(Number));
    points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const board = /** @type {Board} */ ({
      height: cells?.length / width,
      width,
      cells,
      holes: points,
    });
    return isBoard(board) && isPlayed(board) ? [{name: "played earlier", board}] : [];
  }

  /** The old values stay, for any copy of the old page.
   * @param {any} ofThisTab the old page's board in this tab of the browser, if it had one
   * @returns {string | undefined} the id of that board */
  function takeOverOldWork(ofThisTab) {
    const [own, last] = [oldBoard(ofThisTab), oldBoard(Kept.get(OLD_KEY))];
    if (last && !get(idOf(last.board))) update(last, {used: Date.now()});
    const id = own && update(own, {});
    for (const key of [...Kept.keys("exactmirrors", 2), ...Kept.keys("exactmirrors", 1)])
      for (const named of playedBoard(key)) update(named, {});
    return id;
  }

  /** With its play, and with any old value that would bring it back.
   * @param {SavedBoard} saved */
  function remove({id, board}) {
    const old = oldBoard(Kept.get(OLD_KEY));
    if (old && idOf(old.board) === id) Kept.remove(OLD_KEY);
    for (const key of [keyOf(id), ...playKeys(board)]) Kept.remove(key);
  }

  return {
    OLD_KEY,
    idOf,
    get,
    all,
    update,
    remove,
    bestOf,
    isPlayed,
    dropOldestEdits,
    missionBoard,
    setMission,
    missionOf,
    takeOverOldWork,
  };
})();
