// Usage: node benchmarks/time_web.mjs PROGRAM
// Times the JavaScript module beside the program, on the sets standins, contest and hard. Each
// solves every board REPEATS times in one process, and the median counts. The module's time is that
// of the whole call, and the program's the `seconds` that `batch` reports. It prints a line of JSON
// for each backend.
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";

const REPEATS = 15;
const BOARDS = new URL("boards/", import.meta.url);
/** @type {import("../src/web/module/exactmirrors.mjs").ExactMirrors} */
const em = await (
  await import(new URL("../build-web/exactmirrors.mjs", import.meta.url).href)
).default();
const boards = ["standins/", "contest/", "hard/"].flatMap((set) =>
  readdirSync(new URL(set, BOARDS)).map((name) =>
    readFileSync(new URL(set + name, BOARDS), "utf8"),
  ),
);

/** @typedef {{strength: number, bound: number, seconds: number}} Run */

/** The geometric mean of each board's median, in seconds.
 * @param {Run[]} runs of all the boards in turn, REPEATS times over */
function typical(runs) {
  const medians = boards.map(
    (_, board) =>
      runs
        .filter((__, run) => run % boards.length === board)
        .map((run) => run.seconds)
        .sort((a, b) => a - b)[REPEATS >> 1],
  );
  return Math.exp(medians.reduce((sum, seconds) => sum + Math.log(seconds), 0) / medians.length);
}

const folder = mkdtempSync(join(tmpdir(), "exactmirrors-"));
const texts = Array.from({length: REPEATS}, () => boards).flat();
texts.forEach((text, index) => writeFileSync(join(folder, String(index).padStart(5, "0")), text));
for (const backend of /** @type {const} */ (["auto", "sat", "ilp", "sweep"])) {
  /** @type {Run[]} */
  const native = execFileSync(
    process.argv[2],
    ["batch", "-q", "--jobs=1", `--backend=${backend}`, folder],
    {encoding: "utf8"},
  )
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const web = texts.map((text, index) => {
    const began = performance.now();
    const {strength, bound} = em.solve(text, {backend});
    if (strength !== bound || strength !== native[index].bound)
      throw new Error(`wrong result on\n${text}`);
    return {strength, bound, seconds: (performance.now() - began) / 1000};
  });
  console.log(
    JSON.stringify({backend, node: process.version, native: typical(native), module: typical(web)}),
  );
}
rmSync(folder, {recursive: true});
