// The JavaScript module, in Node: against recorded optima, and beside the program.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import {readFileSync, readdirSync, statSync} from "node:fs";
import {createRequire} from "node:module";
import test from "node:test";

const BUILD = new URL("../../build-web/", import.meta.url);
const PROGRAM = process.env.EXACTMIRRORS_PROGRAM ?? "";
const BOARDS = new URL("../../benchmarks/boards/", import.meta.url);
/** @type {import("../../src/web/module/exactmirrors.mjs").ExactMirrors} */
const em = await (await import(new URL("exactmirrors.mjs", BUILD).href)).default();

/** @param {string} name */
const board = (name) => readFileSync(new URL(name, BOARDS), "utf8");
const EXAMPLE = board("statement/example.txt");
const ENDLESS = board("slow/knight.txt"); // no search proves it within a test
const KNOWN_STRENGTH = 15848; // on it, as a separate referee traced
const RECORDED = board("optima.tsv")
  .split("\n")
  .map((line) => line.split("\t"))
  .filter(([name]) => /^(standins|contest|hard|edge)\//.test(name));

/** @param {string} input @param {string[]} words */
const program = (input, ...words) =>
  JSON.parse(spawnSync(PROGRAM, [...words, "--json"], {input, encoding: "utf8"}).stdout);

for (const backend of /** @type {const} */ (["auto", "sat", "ilp", "sweep"])) {
  test(`${backend} proves the recorded optima`, () => {
    assert.equal(RECORDED.length, 65);
    for (const [name, optimum] of RECORDED) {
      const result = em.solve(board(name), {backend});
      assert.deepEqual([result.strength, result.bound], [Number(optimum), Number(optimum)], name);
      if (result.answer)
        assert.equal(em.check(board(name), result.answer).strength, Number(optimum));
    }
  });
}

const CASES = spawnSync(
  "python3",
  [new URL("../interfaces/cases.py", import.meta.url).pathname, PROGRAM],
  {encoding: "utf8", stdio: ["ignore", "pipe", "inherit"]},
).stdout;

/** @param {string} call @param {string} text @param {Record<string, any>} given */
function askModule(call, text, given) {
  const {answer, output, target, mission, table, ...rest} = given;
  const method = /** @type {any} */ (em)[call];
  if (call === "prove") return method(text, mission ? {mission, table, target} : target, rest);
  if (call === "check") return method(text, answer, {mission, table, ...rest});
  if (call === "decode") return method(text, output, {target, ...rest});
  return call === "generate" ? method(given) : method(text, given);
}

/** Without what only the module has, and what differs from run to run or from build to build.
 * @param {object} reply */
const comparable = (reply) =>
  JSON.parse(JSON.stringify(reply), (key, value) =>
    ["answer", "seconds", "sat_solver"].includes(key) ? undefined : value,
  );

for (const {call, board: text, options, ...theirs} of JSON.parse(CASES))
  test(`as the program: ${call} ${JSON.stringify(options)}`, () => {
    if (theirs.refusal)
      return assert.throws(
        () => askModule(call, text, options),
        (error) => String(error).replaceAll("--", "").includes(theirs.refusal),
      );
    const ours = askModule(call, text, options);
    if (theirs.text) return assert.equal(ours, theirs.text);
    if (call === "generate") theirs.reply.text = em.read(ours.text).text;
    for (const {answer, entry, rows} of [ours, ...(ours.answers ?? [])])
      if (entry !== undefined)
        assert.equal(answer, entry && `${entry.join(" ")}\n${rows.join("\n")}\n`);
    assert.deepEqual(comparable(ours), comparable(theirs.reply));
  });

test("a strength is scored, and a table is used for the missions", () => {
  assert.equal(em.score(26, {mission: 2}), 5.3);
  assert.equal(em.score(26, {mission: em.about.missions[1]}), 5.3);
  const changed = {...em.about.missions[1], beta: 31};
  assert.equal(em.prove(EXAMPLE, {mission: changed}).status, "unreachable");
  assert.throws(() => em.prove(EXAMPLE, {mission: em.about.missions[0]}), /mission 1 is 3x3/);
  assert.equal(em.score(15, {mission: {points: 2.5, alpha: 10, beta: 20}}), 2);
  assert.throws(() => em.score(26, {}), /needs a strength and a mission/);
  const table = "mission,points,alpha,beta\n7,7.5,24,32\n";
  assert.equal(em.missions([{name: "7.txt", text: EXAMPLE}], {table}).total, 6.7);
});

test("generated boards are the program's", () => {
  for (const family of em.about.families) {
    const {rows, holes} = program(
      "",
      "generate",
      `--family=${family}`,
      "--seed=18446744073709551615",
    );
    const ours = em.generate({family, seed: 2n ** 64n - 1n});
    assert.deepEqual([ours.rows, ours.holes], [rows, holes]);
  }
});

test("certificates are written, and stored and forged ones are told apart", () => {
  const certificate = em.solve(EXAMPLE, {certificate: true}).certificate ?? "";
  assert.deepEqual(em.verify(EXAMPLE, certificate), {
    schema: 1,
    status: "verified",
    claim: "optimum",
    strength: 30,
    bound: 30,
    text: "the optimum is 30",
  });
  assert.equal(
    em.verify(EXAMPLE, certificate.replace("optimum 30", "bound 26")).status,
    "rejected",
  );
  assert.equal(
    em.verify(board("hard/6.txt"), readFileSync(new URL("../stored/hard-1.cert", import.meta.url)))
      .status,
    "verified",
  );
});

test("the stand-ins score 100, and a file that is no board is named", () => {
  const files = readdirSync(new URL("standins", BOARDS))
    .filter((name) => name.endsWith(".txt"))
    .map((name) => ({name: `nypc2021_${name}`, text: board(`standins/${name}`)}));
  const scores = em.missions([...files, {name: "Thumbs.db", text: new Uint8Array([0, 1])}]);
  assert.deepEqual([scores.total, scores.skipped.map(({file}) => file)], [100, ["Thumbs.db"]]);
  assert.throws(
    () => em.missions(["1.txt", "1 (2).txt"].map((name) => ({...files[0], name}))),
    /mission 1 is named twice/,
  );
  assert.throws(
    () => em.missions([{name: "1.in", text: EXAMPLE}]),
    /the board is 4x4, but mission 1 is 3x3/,
  );
});

test("files are read as people save them", () => {
  const saved = Buffer.from(`\uFEFF${EXAMPLE.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.equal(em.solve(saved).strength, 30);
});

test("bad input throws the program's message", () => {
  const {message} = program("1 2\n?x\n", "solve");
  assert.throws(() => em.solve("1 2\n?x\n"), {
    message: message.replace("<stdin>", "board"),
    line: 2,
    column: 2,
  });
  assert.throws(() => em.solve("?".repeat(17 << 20)), /larger than the limit/);
  for (const [options, cause] of /** @type {[any, RegExp][]} */ ([
    [{timeLimit: 1}, /no option timeLimit/],
    [{start: "0 3\n"}, /^Error: start:/],
    [{seed: 2 ** 60}, /has lost digits/],
    [{threads: "2"}, /threads takes a whole number/],
  ]))
    assert.throws(() => em.solve(EXAMPLE, options), cause);
  assert.throws(() => em.solve(/** @type {any} */ (7)), TypeError);
  assert.equal(em.solve(EXAMPLE).strength, 30);
});

test("no value is changed on its way to the library", () => {
  const any = /** @type {any} */ (em);
  const files = [{name: "2.txt", text: EXAMPLE}];
  const answer = board("statement/strength-26.answer");
  const searching = "backend time_limit memory_limit certificate verify";
  const asking = "entry exit max_mirrors gap fewest_mirrors top";
  /** @type {[(options: object) => unknown, string][]} */
  const calls = [
    [
      (options) => any.solve(EXAMPLE, options),
      `${searching} encoding presolve seed stats start ${asking}`,
    ],
    [(options) => any.prove(EXAMPLE, 30, options), "max_mirrors time_limit seed"],
    [(options) => any.prove(EXAMPLE, options), "target mission"],
    [(options) => any.explain(EXAMPLE, options), `${searching} svg`],
    [(options) => any.missions(files, options), searching],
    [(options) => any.check(EXAMPLE, answer, options), "lenient mission"],
    [(options) => any.count(EXAMPLE, options), "at_least threads listing_memory"],
    [(options) => any.export(EXAMPLE, {format: "lp", ...options}), "format target name"],
    [(options) => any.svg(EXAMPLE, options), "answer mission table"],
    [(options) => any.read(EXAMPLE, options), "name"],
    [
      (options) => any.generate(options),
      "family height width seed holes shares allow_no_beam unique",
    ],
  ];
  const numbers = [NaN, -Infinity, Infinity, 2 ** 53, 2 ** 60, 1e21];
  const others = [() => 1, Symbol(), Object(1), {toJSON: () => 1}, new Date(NaN), [NaN, 7]];
  for (const [call, names] of calls)
    for (const name of names.split(" "))
      for (const value of [...numbers, ...others]) {
        const ask = () => call({[name]: value});
        if (name === "time_limit" && typeof value === "number" && value > 0) assert.ok(ask());
        else assert.throws(ask, /must be|takes|needs/, `${name}: ${String(value)}`);
      }
  for (const target of [...numbers, ...others])
    assert.throws(() => any.prove(EXAMPLE, target), /target takes|no option toJSON/);
  assert.throws(() => em.solve(EXAMPLE, {entry: [2 ** 32, 7]}), /entry/);
  assert.throws(() => em.solve(EXAMPLE, {start: ""}), /^Error: start:/);
  assert.throws(() => any.missions(files, {start: answer}), /no option start/);
  for (const mistake of [
    () => any.solve(EXAMPLE, 5),
    () => any.solve(EXAMPLE, new Map([["time_limit", 1]])),
    () => any.solve(EXAMPLE, {progress: NaN}),
    () => any.solve(Uint16Array.from(Buffer.from(EXAMPLE))),
    () => any.missions([{name: 2, text: EXAMPLE}]),
  ])
    assert.throws(mistake, TypeError);
});

test("what Python takes is taken", () => {
  const defaults = /** @type {any} */ ({max_mirrors: null, start: null, top: undefined});
  assert.equal(em.solve(EXAMPLE, {...defaults, time_limit: Infinity}).strength, 30);
  assert.equal(em.prove(EXAMPLE, /** @type {any} */ (30n)).status, "reachable");
  assert.equal(em.generate({seed: 2 ** 53 - 1}).seed, "9007199254740991");
  assert.equal(em.generate({seed: 2n ** 60n}).seed, "1152921504606846976");
  assert.throws(() => em.read("", {name: "거울🔦\0\uD800"}), {file: "거울🔦\uFFFD\uFFFD"});
});

// Vitest leaves Node's globals beside jsdom's own. Jest has only jsdom's, and `process`.
const requireModule = createRequire(import.meta.url);
for (const [manner, globals] of Object.entries({
  Vitest: {Response, DecompressionStream, TextEncoder, TextDecoder},
  Jest: {process: {getBuiltinModule: requireModule}},
})) {
  test(`it loads under jsdom, as ${manner} sets that up`, async () => {
    const {JSDOM} = requireModule("jsdom");
    const {window} = new JSDOM("", {runScripts: "outside-only"});
    const source = readFileSync(new URL("exactmirrors.mjs", BUILD), "utf8");
    const load = Object.assign(window, globals).eval(source.replace("export default", ""));
    const inside = await load();
    assert.equal(inside.solve(EXAMPLE).strength, 30);
    assert.equal(inside.solve(Buffer.from(EXAMPLE), {max_mirrors: 9}).strength, 30);
  });
}

test("a file that does not fit in memory leaves the module usable", () => {
  assert.throws(() => em.verify(EXAMPLE, new Uint8Array(2 ** 31 - 64)), /out of memory/);
  assert.equal(em.check(EXAMPLE, board("statement/strength-26.answer")).strength, 26);
});

test("a limit leaves the best beam and a true bound", async () => {
  for (const backend of /** @type {const} */ (["auto", "sat", "ilp"])) {
    for (const [limit, cause] of /** @type {const} */ ([
      [{time_limit: 0.3}, "time"],
      [{memory_limit: 24}, "memory"],
    ])) {
      /** @type {typeof em} */
      const fresh = await (await import(new URL("exactmirrors.mjs", BUILD).href)).default();
      const result = fresh.solve(ENDLESS, {backend, ...limit});
      assert.equal(result.stopped_by, cause);
      assert.ok(result.bound >= KNOWN_STRENGTH);
      assert.equal(fresh.check(ENDLESS, result.answer ?? "").strength, result.strength);
    }
  }
});

test("progress is told, and may end the call", () => {
  const stop = new Error("enough");
  assert.throws(
    () =>
      em.solve(ENDLESS, {
        progress({strength, rows}) {
          if (strength && rows) throw stop;
        },
      }),
    stop,
  );
  assert.equal(em.solve(EXAMPLE).strength, 30);
});

test("the page is at most 2 MB", () => {
  assert.ok(statSync(new URL("exactmirrors.html", BUILD)).size <= 2e6);
});
