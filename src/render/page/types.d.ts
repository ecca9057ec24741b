// The types that the scripts of both pages share.

/** In the puzzle's coordinates, where a cell's side is 2. */
type Point = [number, number];

interface Board {
  height: number;
  width: number;
  /** Row by row. */
  cells: string;
  holes: Point[];
}

/** An answer as the program's JSON has it. */
interface Given {
  entry: Point;
  rows: string[];
}

/** An answer in play: its cells row by row, and the index of its hole. */
interface Answer {
  cells: string;
  hole: number;
}

/** Makes one answer from another: its hole, and a stretch of its cells with the first one's index. */
type Change = [x: number, y: number, at: number, cells: string];

interface Beam {
  strength: number;
  /** Why it is invalid, or null. */
  reason: string | null;
  /** Where it ends, if it has a hole to start from. */
  at?: Point;
  returned?: boolean;
}

interface Scoring {
  points: number;
  alpha: number;
  beta: number;
}

/** What a search has found. */
interface Best {
  answer: Given | null;
  strength: number;
  bound: number;
}

/** All that is needed to play a board. */
interface Puzzle {
  name: string;
  board: Board;
  start: Given | null;
  /** Whether the page can reveal the optimum. A page that cannot keeps its own saved work. */
  reveals: boolean;
}

/** What the pointer and the keys do on the board. */
interface Tool {
  /** `step` is 1, or -1 for a press that turns back. */
  pressCell(cell: number, step: number): void;
  pressHole(hole: Point): void;
  /** The points of the border that can be pressed. */
  holes(): Point[];
  canPress(cell: number): boolean;
  /** Returns whether the key means anything to the tool. */
  pressKey(key: string, cell: number, step: number): boolean;
  describe(cell: number): string;
  travel(forward: boolean): void;
  /** A tool that has these two paints the cells that a drag passes. */
  paint?(cells: number[]): void;
  endPainting?(keeps: boolean): void;
}

/** The library that writes ZIP archives. Only the solver's page has it. */
declare const fflate: {
  zipSync(files: Record<string, Uint8Array>, options: {level: number; mtime: Date}): BlobPart;
};
