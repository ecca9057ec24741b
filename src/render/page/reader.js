"use strict";
/* global Game, Rules */
/* exported readAnswer */

// Reads an answer as `check --lenient` does, and returns {entry, rows}. Throws a SyntaxError that
// names the line and the cause if the text is no answer that the rules allow on this board.
const readAnswer = (() => {
  const FENCE = /^(`{3,}|~{3,})/;

  function refuse(line, cause) {
    throw new SyntaxError(`Line ${line.number}: ${cause}.`);
  }

  // Without blank lines, and without titles and code fences around the answer.
  function dataLines(text) {
    const lines = text.split(/\r\n?|\n/)
      .map((line, index) => ({number: index + 1, text: line.trim()}))
      .filter((line) => line.text);
    while (lines.length > 1 && (FENCE.test(lines[0].text) || /\p{L}/u.test(lines[0].text)))
      lines.shift();
    while (lines.length > 1 && FENCE.test(lines.at(-1).text)) lines.pop();
    return lines;
  }

  function readEntry(board, line) {
    const entry = line.text.match(/^(\d+)[,\s]\s*(\d+),?$/)?.slice(1).map(Number);
    if (!entry) refuse(line, "expected the hole's x and y");
    if (Rules.holeIndex(board, entry) < 0) refuse(line, `(${entry.join(", ")}) is not a hole`);
    return entry;
  }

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

  return (board, text) => {
    const [first = {number: 1, text: ""}, ...rest] = dataLines(text);
    const entry = readEntry(board, first);
    if (rest.length !== board.height)
      refuse(rest[board.height] ?? rest.at(-1) ?? first,
             `expected ${board.height} rows, found ${rest.length}`);
    return {entry, rows: rest.map((line, row) => readRow(board, line, row))};
  };
})();
