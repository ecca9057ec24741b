"use strict";

// Reads an answer as `check --lenient` does, and returns {entry, rows}. Throws a SyntaxError that
// names the line and the cause if the text is no answer that the rules allow on this board. Its
// `cause` is the line's number.
const readAnswer = (() => {
  const FENCE = /^(`{3,}|~{3,})/;

  /** @typedef {{number: number, text: string}} Line */

  /** @param {Line} line @param {string} cause @returns {never} */
  function refuse(line, cause) {
    throw new SyntaxError(`Line ${line.number}: ${cause}.`, {cause: line.number});
  }

  /** Without blank lines, and without titles and code fences around the answer.
   * @param {string} text */
  function dataLines(text) {
    const lines = text
      .split(/\r\n?|\n/)
      .map((line, index) => ({number: index + 1, text: line.trim()}))
      .filter((line) => line.text);
    while (lines.length > 1 && (FENCE.test(lines[0].text) || /\p{L}/u.test(lines[0].text)))
      lines.shift();
    while (lines.length > 1 && FENCE.test(lines[lines.length - 1].text)) lines.pop();
    return lines;
  }

  /** @param {Board} board @param {Line} line */
  function readEntry(board, line) {
    const numbers = line.text.match(/^(\d+)[,\s]\s*(\d+),?$/);
    if (!numbers) refuse(line, "expected the hole's x and y");
    /** @type {Point} */
    const entry = [Number(numbers[1]), Number(numbers[2])];
    if (Rules.holeIndex(board, entry) < 0) refuse(line, `(${entry.join(", ")}) is not a hole`);
    return entry;
  }

  /** @param {Board} board @param {Line} line @param {number} row */
  function readRow(board, line, row) {
    const cells = [...line.text.replace(/\s/g, "").replace(/[₩￦¥￥]/g, "\\")];
    if (cells.length !== board.width)
      refuse(line, `expected ${board.width} cells, found ${cells.length}`);
    cells.forEach((cell, column) => {
      const given = board.cells[row * board.width + column];
      if (given === "?" && !Game.CHOICES.includes(cell))
        refuse(line, `cell ${column + 1} is free, and cannot be '${cell}'`);
      if (given !== "?" && cell !== given)
        refuse(line, `cell ${column + 1} is fixed as '${given}'`);
    });
    return cells.join("");
  }

  /** @param {Board} board @param {string} text @returns {Given} */
  return (board, text) => {
    const [first = {number: 1, text: ""}, ...rest] = dataLines(text);
    const entry = readEntry(board, first);
    if (rest.length !== board.height)
      refuse(
        rest[board.height] ?? rest.at(-1) ?? first,
        `expected ${board.height} rows, found ${rest.length}`,
      );
    return {entry, rows: rest.map((line, row) => readRow(board, line, row))};
  };
})();
