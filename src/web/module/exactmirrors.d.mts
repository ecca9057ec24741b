/**
 * An exact solver for the laser-and-mirrors puzzle "Survival Signal", for a browser, a worker or
 * Node. Each call runs to its end before it returns, so a page should make it from a worker.
 *
 *     const em = await load();
 *     em.solve("1 2\n??\n1\n0 1\n").strength; // 3
 *
 * Results have the keys of the program's JSON. A bad board or option throws a `Failure`, and an
 * argument of the wrong type may throw a `TypeError`. An option that is null has its default.
 */
export default function load(): Promise<ExactMirrors>;

/** A file's text, or its bytes in any encoding that the program reads. */
export type Input = string | Uint8Array;
export type Point = [x: number, y: number];
export type Cell = [row: number, column: number];

export interface ExactMirrors {
  readonly about: About;
  solve(board: Input, options?: SolveOptions): Result;
  /** The target is a strength, or a mission whose β it is. */
  prove(board: Input, target: number | {mission: number}, options?: QuestionOptions): Result;
  explain(board: Input, options?: SearchOptions & {svg?: boolean}): Explanation;
  check(board: Input, answer: Input, options?: {lenient?: boolean; mission?: number}): Verdict;
  verify(board: Input, certificate: Input): Verified | Rejected;
  /** `name` is for the messages. */
  read(board: Input, options?: {name?: string}): BoardText & {notes: string[]};
  generate(recipe?: Recipe): BoardText & {family: string; seed: string};
  /** Each board goes to the mission whose number is in its name. The time limit is for each. */
  missions(files: {name: string; text: Input}[], options?: MissionsOptions): Scores;
}

export interface About {
  version: string;
  sat_solver: string;
  lp_solver: string;
  families: string[];
  missions: Mission[];
  /** What an explanation's total is. */
  wires: string;
}

export interface Failure extends Error {
  status: "error";
  /** 2 for a bad board or option, and 4 for lack of memory or an internal error. */
  exit_code: number;
  file?: string;
  line?: number;
  column?: number;
}

export interface MissionsOptions {
  backend?: "auto" | "sat" | "ilp" | "sweep";
  /** In seconds, or Infinity. */
  time_limit?: number;
  /** In MB, up to 2048. */
  memory_limit?: number;
  certificate?: boolean;
  verify?: boolean;
}

export interface SearchOptions extends MissionsOptions {
  encoding?: "trail" | "flow";
  presolve?: boolean;
  /** A bigint from 2^53 on, where a number has lost digits. */
  seed?: number | bigint;
  stats?: boolean;
  /** A valid answer to begin from. */
  start?: Input;
  /** Called at each improvement. If it throws, the call ends with that exception. */
  progress?: (soFar: Progress) => void;
}

export interface QuestionOptions extends SearchOptions {
  entry?: Point;
  exit?: Point | "hole" | "mirror";
  max_mirrors?: number;
}

export interface SolveOptions extends QuestionOptions {
  /** A fraction of the bound. */
  gap?: number;
  fewest_mirrors?: boolean;
  top?: number;
}

/** It has `entry` and `rows` if the beam has changed. */
export interface Progress {
  seconds: number;
  strength: number;
  bound: number;
  entry?: Point | null;
  rows?: string[] | null;
}

export interface Result extends Progress {
  schema: number;
  status: "optimal" | "infeasible" | "feasible" | "unknown" | "reachable" | "unreachable";
  entry: Point | null;
  rows: string[] | null;
  gap: number;
  target?: number;
  backend: string;
  encoding: string;
  stopped_by: "time" | "memory" | "gap" | null;
  settled_by: string | null;
  mirrors: number;
  version: string;
  sat_solver: string;
  verified?: boolean;
  certificate?: string | null;
  answers?: {strength: number; entry: Point; rows: string[]}[];
  stats?: Record<string, unknown>;
}

export interface Step {
  kind: string;
  loss: number;
  left: number;
  cells: Cell[];
  text: string;
  regions: {cost: number; cells: Cell[]}[];
}

/** `total` less the steps' losses is `bound`. It is null if a limit came before any step. */
export interface Explanation extends Result {
  total: number | null;
  steps: Step[];
  svg?: string | null;
}

export interface Verdict {
  status: "valid" | "invalid";
  valid: boolean;
  strength: number;
  score?: number;
  reason?: string;
  at?: Point;
  line?: number;
  column?: number;
}

export interface Verified {
  status: "verified";
  claim: "optimum" | "no-beam" | "unreachable" | "reachable" | "bound";
  strength: number;
  bound: number | null;
  /** The claim in words. */
  text: string;
}

export interface Rejected {
  status: "rejected";
  message: string;
  line?: number;
}

export interface BoardText {
  rows: string[];
  holes: Point[];
  /** In the contest's format. */
  text: string;
}

export interface Recipe {
  family?: string;
  height?: number;
  width?: number;
  seed?: number | bigint | string;
  holes?: number;
  allow_no_beam?: boolean;
  /** Changes the board until it has exactly one optimal beam, which can take seconds. */
  unique?: boolean;
}

export interface Mission {
  mission: number;
  height: number;
  width: number;
  points: number;
  alpha: number;
  beta: number;
}

export interface Score extends Omit<Mission, "height" | "width"> {
  board: string | null;
  strength: number;
  score: number;
  reason?: string;
  reachable?: boolean | null;
  bound?: number;
  proved?: boolean;
  verified?: boolean;
  result?: Result;
}

export interface Scores {
  status: "full" | "partial";
  total: number;
  full: number;
  missions: Score[];
  skipped: {file: string; reason: string}[];
}
