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
  prove(board: Input, target: number | Scoring, options?: QuestionOptions): Result;
  count(board: Input, options?: Omit<QuestionOptions, "verify"> & {at_least?: number}): Count;
  explain(board: Input, options?: SearchOptions & {svg?: boolean}): Explanation;
  check(board: Input, answer: Input, options?: Scoring & {lenient?: boolean}): Verdict;
  /** The points for a strength, rounded down to a tenth. */
  score(strength: number, options: Scoring): number;
  verify(board: Input, certificate: Input): Verified | Rejected;
  /** `name` is for the messages. */
  read(board: Input, options?: {name?: string}): BoardText & {notes: string[]};
  generate(recipe?: Recipe): BoardText & {family: string; seed: string};
  picture(board: Input, options?: Drawing & {ascii?: boolean; color?: boolean}): string;
  svg(board: Input, options?: Drawing): string;
  /** A model for another solver, whose solutions are the valid beams that reach the target. */
  export(board: Input, options: ExportOptions & {name?: string}): string;
  /** Reads that solver's output for the export with the same options. */
  decode(board: Input, output: Input, options: ExportOptions): Decoded;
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
  /** The program's: 2 for a bad board or option, 4 for lack of memory or an internal error, and 1 or
   * 3 where a negative answer or a limit leaves nothing to draw or export. */
  exit_code: number;
  file?: string;
  line?: number;
  column?: number;
}

/** `gap` is a fraction of the bound. A `seed` from 2^53 on is a bigint. One thread does the work. */
export interface SolveOptions extends SearchKeywords {
  /** In MB. A module has 2048 at most. */
  memory_limit?: number;
  certificate?: boolean;
  /** A valid answer to begin from. */
  start?: Input;
  /** Called at each improvement. If it throws, the call ends with that exception. */
  progress?: (soFar: Progress) => void;
}

export type QuestionOptions = Omit<SolveOptions, "gap" | "fewest_mirrors" | "top">;
export type SearchOptions = Omit<QuestionOptions, "entry" | "exit" | "max_mirrors">;
export type MissionsOptions = Omit<SearchOptions, "stats" | "start" | "progress"> & {table?: Input};

export interface Scoring {
  /** A number in the contest's table or in `table`, or thresholds of your own. */
  mission?: number | {points: number; alpha: number; beta: number};
  /** A table of missions, as a spreadsheet saves it. */
  table?: Input;
}

export interface Drawing extends Scoring {
  answer?: Input;
  /** Another answer. The stretches that only one of the two beams uses are marked. */
  against?: Input;
}

export interface ExportOptions extends Pick<SearchKeywords, "encoding" | "time_limit"> {
  format: "cnf" | "wcnf" | "opb" | "lp" | "mps" | "wcnf-2022" | "opb-2024";
  /** CNF needs this or a mission. The two words solve the board first. */
  target?: number | "optimum" | "optimum+1";
  mission?: number;
}

/** It has `answer`, `entry` and `rows` if the beam has changed. */
export interface Progress {
  seconds: number;
  strength: number;
  bound: number;
  answer?: string | null;
  entry?: Point | null;
  rows?: string[] | null;
}

export interface Result extends Progress {
  schema: number;
  status: "optimal" | "infeasible" | "feasible" | "unknown" | "reachable" | "unreachable";
  /** In the contest's format; null with no beam. */
  answer: string | null;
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
  answers?: {strength: number; answer: string; entry: Point; rows: string[]}[];
  stats?: Record<string, unknown>;
}

/** A number of beams is in decimal, since it may have any length. Each is null after a limit. */
export interface Count extends Result {
  beams: string | null;
  unique: boolean | null;
  by_strength?: {strength: number; beams: string}[] | null;
}

/** "unsatisfiable" rests on the solver's word. An "invalid" output has a `reason`. */
export interface Decoded extends Omit<Verdict, "status"> {
  status: "valid" | "invalid" | "unsatisfiable" | "unknown";
  answer: string | null;
}

export interface Step {
  kind: string;
  title: string;
  loss: number;
  left: number;
  /** The claim rests on a calculation, and cannot be checked on the board. */
  computed: boolean;
  text: string;
  /** The wires that stay dark, whose lengths add up to the loss; in the step "search", the loops. */
  paths: {points: Point[]; length: number}[];
  cells: Cell[];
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
  /** The weights of free, empty, diagonal, flat and block cells. */
  shares?: number[];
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
