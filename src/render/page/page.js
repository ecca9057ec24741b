"use strict";
/* global element, Game, listenToPointer, Picture, readAnswer, Rules, Store */

// Joins the game, the picture and the controls. Text reaches the page only as textContent.
(() => {
  const CELL_NAMES = {
    ".": "empty", "/": "rising mirror", "\\": "falling mirror", "|": "upright mirror",
    "-": "level mirror", "@": "block",
  };
  const ARROWS = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]};

  const data = JSON.parse(element("data").textContent);
  const {best, mission} = data; // either may be missing
  const board = {
    height: data.rows.length, width: data.rows[0].length,
    cells: [...data.rows.join("")], holes: data.holes,
  };
  const game = new Game(board, data.start);
  const picture = new Picture(board);
  const store = new Store(game);
  const bestAnswer = best?.answer && game.adopt(best.answer);
  let cursor = Math.max(board.cells.indexOf("?"), 0);
  let zoomed = false;

  const place = (point) => `(${point.join(", ")})`;
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

  function write(id, text) {
    element(id).textContent = text;
    element(id).hidden = false;
  }

  function describeBeam(beam) {
    if (beam.reason) return `Invalid: ${beam.reason}${beam.at ? ` at ${place(beam.at)}` : ""}.`;
    const way = beam.returned ? "comes back from the flat mirror at" : "leaves through the hole at";
    let praise = "";
    if (best && beam.strength === best.bound) praise = " No beam is stronger.";
    else if (best && beam.strength > best.strength) praise = " That beats the best found.";
    return `Valid: the beam ${way} ${place(beam.at)}.${praise}`;
  }

  function describeBest() {
    if (best.proved)
      return bestAnswer ? `The proved optimum is ${best.strength}.`
                        : "It is proved that this board has no valid beam.";
    const found = bestAnswer ? `Best found: ${best.strength}.` : "No beam was found.";
    return `${found} The search was stopped early; no beam is stronger than ${best.bound}.`;
  }

  function describeCursor() {
    const [row, column] = [Math.floor(cursor / board.width) + 1, cursor % board.width + 1];
    const kind = board.cells[cursor] === "?" ? "free" : "fixed";
    return `Row ${row}, column ${column}: ${kind}, ${CELL_NAMES[game.answer.cells[cursor]]}.`;
  }

  // Shows the answer, and returns the result in words.
  function show() {
    const beam = Rules.trace(board, game.answer.cells, game.entry);
    const score = mission && Rules.score(mission, beam.strength);
    picture.draw(game.answer.cells, beam);
    document.body.classList.toggle("invalid", Boolean(beam.reason));
    write("strength", beam.strength);
    write("verdict", describeBeam(beam));
    write("copied", "");
    write("refusal", "");
    if (mission) write("score", score);
    element("answer").value = game.text;
    element("hole").selectedIndex = game.answer.hole;
    // Not `disabled`, which would take the focus from the button just pressed.
    element("undo").setAttribute("aria-disabled", !game.past.length);
    element("redo").setAttribute("aria-disabled", !game.future.length);
    element("reset").setAttribute("aria-disabled", game.is(game.first));
    return `Strength ${beam.strength}${mission ? `, score ${score}` : ""}. ${describeBeam(beam)}`;
  }

  function act(change) {
    const before = game.answer;
    change();
    picture.frame("cursor", cursor);
    const words = document.activeElement === picture.svg ? [describeCursor()] : [];
    if (game.answer !== before) {
      words.push(show());
      write("kept", store.save() ? "" : "This browser cannot keep your work: copy the answer.");
    }
    if (game.answer.hole !== before.hole) {
      words.push(`Laser at ${place(game.entry)}.`);
      picture.bringIntoView("laser");
    }
    write("spoken", words.join(" "));
  }

  function moveCursor([down, across]) {
    const within = (value, size) => Math.min(Math.max(value, 0), size - 1);
    cursor = within(Math.floor(cursor / board.width) + down, board.height) * board.width +
             within(cursor % board.width + across, board.width);
  }

  const travel = (forward) => forward ? game.redo() : game.undo();

  // What a key does on the board, or null.
  function actionFor({key, shiftKey, ctrlKey, metaKey, altKey}) {
    const step = shiftKey ? -1 : 1;
    const letter = key.toLowerCase();
    // With Alt it is AltGr, which many keyboards need for \ and |.
    if (metaKey || (ctrlKey && !altKey)) return null;
    if (key.length === 1 && Game.CHOICES.includes(key)) return () => game.place(cursor, key);
    if (altKey) return null;
    if (key in ARROWS) return () => moveCursor(ARROWS[key].map((by) => shiftKey ? 10 * by : by));
    if (key === " " || key === "Enter") return () => game.turn(cursor, step);
    if (key === "Delete" || key === "Backspace") return () => game.place(cursor, ".");
    if (letter === "h") return () => game.aim(game.answer.hole + step);
    return letter === "u" ? () => travel(shiftKey) : null;
  }

  function onKey(event) {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    const hole = game.answer.hole;
    picture.svg.classList.add("typing");
    act(action);
    if (game.answer.hole === hole) picture.bringIntoView("cursor");
  }

  // Ctrl-Z works anywhere, but text that is not yet an answer is the browser's to undo.
  function onShortcut(event) {
    const {key, shiftKey, ctrlKey, metaKey, altKey, target} = event;
    if (!(ctrlKey || metaKey) || altKey || key.toLowerCase() !== "z") return;
    if (target === element("answer") && element("refusal").textContent) return;
    event.preventDefault();
    act(() => travel(shiftKey));
  }

  function onFocus() {
    write("spoken", describeCursor());
    if (picture.svg.matches(":focus-visible")) picture.bringIntoView("cursor");
  }

  function onPress(event, step) {
    const {cell, hole} = picture.targetAt(event);
    if (cell < 0 && hole < 0) return;
    event.preventDefault();
    picture.svg.classList.remove("typing");
    if (cell >= 0) cursor = cell;
    act(() => cell < 0 ? game.aim(hole) : game.turn(cell, step));
  }

  // Plays the text in the answer's box, or says why not. The text and the caret stay as they are.
  function readBox() {
    const box = element("answer");
    const {value, selectionStart, selectionEnd} = box;
    try {
      const given = readAnswer(board, value);
      act(() => game.play(game.adopt(given)));
      write("refusal", "");
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      write("refusal", error.message);
    }
    if (box.value === value) return;
    box.value = value;
    box.setSelectionRange(selectionStart, selectionEnd);
  }

  // Several lines, pasted anywhere, are a whole answer.
  function onPaste(event) {
    const text = event.clipboardData.getData("text");
    if (!game.entry || !/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    element("answer").value = text;
    readBox();
    if (element("refusal").textContent) element("refusal").scrollIntoView({block: "nearest"});
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(game.text);
      write("copied", "Copied");
    } catch {
      show();
      element("answer").select();
      write("copied", document.execCommand("copy") ? "Copied" : "Selected: copy it by hand");
    }
  }

  function download() {
    const link = document.createElement("a");
    const stem = data.name.split("/").pop().replace(/\.[^.]*$/, "");
    link.download = `${/^(-|<stdin>|)$/.test(stem) ? "board" : stem}.answer`;
    link.href = `data:application/octet-stream,${encodeURIComponent(game.text)}`;
    link.click();
  }

  function zoom(side) {
    zoomed = true;
    picture.zoom(side);
  }

  function fitWindow() {
    const side = picture.fittingSide();
    if (!zoomed) picture.zoom(side < Picture.SMALLEST_WHOLE ? Picture.CLICKABLE : side);
  }

  function introduce() {
    document.title = `${data.name} · Survival Signal`;
    write("name", data.name);
    const free = board.cells.filter((cell) => cell === "?").length;
    write("facts", [`${board.height}×${board.width}`, count(free, "free cell"),
                    count(board.holes.length, "hole")].join(" · "));
    for (const hole of board.holes) element("hole").add(new Option(place(hole)));
    element("answer").rows = Math.min(board.height + 2, 11);
    element("viewport").style.setProperty("--shape", picture.extent[1] / picture.extent[0]);
    for (const id of ["hole", "answer", "copy", "download"]) element(id).disabled = !game.entry;
    if (data.start && data.start.entry.join(" ") + data.start.rows.join("") !==
                      game.text.replaceAll("\n", ""))
      write("flaw", `The given answer was repaired, because ${data.flaw}.`);
  }

  function introduceBest() {
    element("solution").hidden = false;
    write("best", describeBest());
    write("reveal", best.proved ? "Reveal the optimum" : "Reveal the best found");
    element("reveal").hidden = !bestAnswer;
  }

  function introduceMission() {
    element("scoring").hidden = false;
    write("points", ` / ${mission.points}`);
    write("thresholds", `60% at ${mission.alpha}, full marks at ${mission.beta}.`);
  }

  function listen() {
    const buttons = {
      undo: () => act(() => game.undo()),
      redo: () => act(() => game.redo()),
      reset: () => act(() => game.play(game.first)),
      reveal: () => act(() => game.play(bestAnswer)),
      smaller: () => zoom(picture.side / 1.4),
      larger: () => zoom(picture.side * 1.4),
      fit: () => zoom(picture.fittingSide()),
      copy, download,
    };
    for (const [id, action] of Object.entries(buttons)) element(id).onclick = action;
    element("hole").onchange = (event) => act(() => game.aim(event.target.selectedIndex));
    picture.svg.onkeydown = onKey;
    picture.svg.onfocus = onFocus;
    listenToPointer(picture.svg, element("viewport"), onPress);
    picture.svg.onmousemove = (event) => picture.hover(picture.targetAt(event));
    picture.svg.onmouseleave = () => picture.hover({cell: -1, hole: -1});
    element("answer").oninput = readBox;
    document.addEventListener("paste", onPaste);
    document.onkeydown = onShortcut;
    // After Back, a browser may fill the controls as it remembers them.
    window.onpageshow = show;
    window.onresize = fitWindow;
  }

  introduce();
  if (best) introduceBest();
  if (mission) introduceMission();
  if (store.load()) write("kept", "Your earlier work is back. Reset starts again.");
  listen();
  show();
  fitWindow();
  picture.frame("cursor", cursor);
  picture.bringIntoView("laser");
})();
