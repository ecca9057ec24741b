// Loads the library's WebAssembly, and calls src/web/binding. exactmirrors.d.mts describes it.

/** @typedef {import("./exactmirrors.mjs").Input} Input */
/**
 * @typedef {object} Library
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} web_input
 * @property {() => number} web_call
 */

// Compressed by gzip, in base 64.
const LIBRARY_CODE = "@include library.txt@";

/** Jest's jsdom has few of a browser's globals, so there Node's own modules stand in for them.
 * @param {string} name */
const nodeModule = (name) => /** @type {any} */ (globalThis).process.getBuiltinModule(name);
/** @type {Pick<typeof globalThis, "TextEncoder" | "TextDecoder">} */
const codecs = typeof TextEncoder === "function" ? globalThis : nodeModule("util");

async function compileLibrary() {
  const letters = atob(LIBRARY_CODE);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  if (typeof Response !== "function")
    return WebAssembly.compile(nodeModule("zlib").gunzipSync(bytes));
  // A Blob would do as well, but jsdom's has no stream.
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** The JSON at an address, which ends with a zero.
 * @param {Library} library @param {number} address */
function jsonAt(library, address) {
  const bytes = new Uint8Array(library.memory.buffer, address);
  return JSON.parse(new codecs.TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
}

/** The library needs only a clock. Its other imports come from parts of the C library that it does
 * not rely on, such as files and the environment, and may do nothing.
 * @param {WebAssembly.Module} code @param {(soFar: any) => void} onProgress */
function startLibrary(code, onProgress) {
  let secondValue = 0;
  /** @type {Record<string, Function>} */
  const host = {
    /** @param {number} address */
    host_progress: (address) => onProgress(jsonAt(library, address)),
    /** @param {number} _clock @param {bigint} _precision @param {number} address */
    clock_time_get(_clock, _precision, address) {
      new DataView(library.memory.buffer).setBigUint64(
        address,
        BigInt(Math.round(performance.now() * 1e6)),
        true,
      );
      return 0;
    },
    /** Emscripten's setjmp returns a second value through these two. @param {number} value */
    setTempRet0: (value) => {
      secondValue = value;
    },
    getTempRet0: () => secondValue,
    environ_sizes_get: () => 0,
    environ_get: () => 0,
    proc_exit() {
      throw new Error("the solver has failed");
    },
  };
  const NOT_SUPPORTED = 52;
  const imports = new Proxy(host, {get: (_, name) => host[String(name)] ?? (() => NOT_SUPPORTED)});
  const {exports} = new WebAssembly.Instance(code, {env: imports, wasi_snapshot_preview1: imports});
  const library = /** @type {Library} */ (/** @type {unknown} */ (exports));
  library._initialize();
  return library;
}

/** Unlike instanceof, this also knows a value from another window.
 * @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** @param {unknown} value @returns {boolean} */
const isGiven = (value) => value !== undefined && value !== null;

/** An option's value for JSON, which has no Infinity or bigint, and would take NaN or a function
 * for a missing option. Those two become an object, which the binding refuses for every option.
 * @param {unknown} value @returns {unknown} */
function plainValue(value) {
  if (Array.isArray(value)) return Array.from(value, plainValue);
  if (typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value !== "string" && typeof value !== "bigint")
    return value === Infinity ? Number.MAX_VALUE : {};
  // The binding's parser takes neither a zero nor half of a surrogate pair.
  return String(value).replace(/\0|\p{Surrogate}/gu, "\uFFFD");
}

/** @param {any} given @returns {Record<string, any>} */
function checkedOptions(given) {
  const options = given ?? {};
  if (kindOf(options) !== "Object") throw new TypeError("the options must be an object");
  if (isGiven(options.progress) && typeof options.progress !== "function")
    throw new TypeError("progress must be a function");
  return options;
}

/** @type {import("./exactmirrors.mjs").Mission[]} */
let contestMissions = [];

/** A mission of the contest goes by its number, and any other by its thresholds.
 * @param {any} given an object with those */
function missionOptions({points, alpha, beta, mission}) {
  const known = contestMissions.find((row) => row.mission === mission);
  const isKnown = known && known.points === points && known.alpha === alpha && known.beta === beta;
  return isKnown ? {mission} : {points: points ?? {}, alpha, beta};
}

/** The options as the program has them.
 * @param {Record<string, any>} options @returns {Record<string, any>} */
function flatOptions({mission, shares, progress, ...rest}) {
  const named = kindOf(mission) === "Object" ? missionOptions(mission) : {mission};
  const list = Array.isArray(shares) ? shares.join() : shares;
  return {...rest, ...named, shares: list, progress: progress && true};
}

/** The request, and then the files. An option that is a file takes that file's name as its value.
 * @param {string} command @param {[string, Input][]} operands @param {Record<string, any>} given
 * @returns {Input[]} */
function inputsOf(command, operands, given) {
  const files = [...operands];
  const options = Object.entries(flatOptions(given))
    .filter(([, value]) => isGiven(value))
    .map(([name, value]) => {
      if (!["start", "table", "against"].includes(name))
        return [plainValue(name), plainValue(value)];
      files.push([name, value]);
      return [name, name];
    });
  if (files.some(([name]) => typeof name !== "string"))
    throw new TypeError("a file's name must be a string");
  const request = {command, options: Object.fromEntries(options), operands: operands.length};
  const names = files.map(([name]) => plainValue(name));
  return [JSON.stringify({...request, files: names}), ...files.map(([, input]) => input)];
}

/** @param {Library} library @param {Input} input */
function giveInput(library, input) {
  if (typeof input !== "string" && kindOf(input) !== "Uint8Array")
    throw new TypeError("a board, an answer or a certificate must be a string or a Uint8Array");
  const bytes = typeof input === "string" ? new codecs.TextEncoder().encode(input) : input;
  const address = library.web_input(bytes.length);
  if (address) new Uint8Array(library.memory.buffer).set(bytes, address);
}

/** @returns {Promise<import("./exactmirrors.mjs").ExactMirrors>} */
async function load() {
  const KEPT_BYTES = 256 << 20; // WebAssembly's memory never shrinks, so a larger one is dropped
  const code = await compileLibrary();
  /** @type {Library | undefined} */
  let idle;
  /** @type {((soFar: any) => void) | undefined} */
  let listener;

  /** An instance is reused only after a call that has returned, so no failure can spoil the next.
   * @param {string} command @param {[string, Input][]} operands each with its name in messages
   * @param {unknown} [given] the caller's options
   * @param {object} [own] the options that stand for the call's other arguments */
  function call(command, operands, given, own) {
    const options = checkedOptions({...checkedOptions(given), ...own});
    const inputs = inputsOf(command, operands, options);
    const [library, outer] = [idle ?? startLibrary(code, (soFar) => listener?.(soFar)), listener];
    [idle, listener] = [undefined, options.progress];
    try {
      for (const input of inputs) giveInput(library, input);
      const reply = jsonAt(library, library.web_call());
      idle = library.memory.buffer.byteLength <= KEPT_BYTES ? library : undefined;
      if (reply.status === "error") throw Object.assign(new Error(reply.message), reply);
      return reply;
    } finally {
      listener = outer;
    }
  }

  /** @param {Input} board @param {unknown} given @param {boolean} svg @returns {string} */
  function draw(board, given, svg) {
    const {answer, ...options} = checkedOptions(given);
    return call("draw", isGiven(answer) ? named({board, answer}) : named({board}), options, {svg})
      .text;
  }

  /** @param {string} command @param {Input} board @param {unknown} given may have its name */
  function callNamed(command, board, given) {
    const {name, ...options} = checkedOptions(given);
    return call(command, [[name ?? "board", board]], options);
  }

  /** @type {(files: Record<string, Input>) => [string, Input][]} */
  const named = Object.entries;

  const about = call("about", []);
  contestMissions = JSON.parse(JSON.stringify(about.missions)); // the caller may change `about`

  return {
    about,
    solve: (board, options) => call("solve", named({board}), options),
    prove: (board, target, options) =>
      call(
        "prove",
        named({board}),
        options,
        kindOf(target) === "Object" ? Object(target) : {target},
      ),
    count: (board, options) => call("count", named({board}), options),
    explain: (board, options) => call("explain", named({board}), options),
    check: (board, answer, options) => call("check", named({board, answer}), options),
    score: (strength, options) => call("score", [], options, {strength}).score,
    verify: (board, certificate) => call("verify", named({board, certificate})),
    read: (board, options) => callNamed("read", board, options),
    generate: (recipe) => call("generate", [], recipe),
    picture: (board, options) => draw(board, options, false),
    svg: (board, options) => draw(board, options, true),
    export: (board, options) => callNamed("export", board, options).text,
    decode: (board, output, options) => ({
      answer: null,
      ...call("decode", named({board, output}), options),
    }),
    missions: (files, options) =>
      call(
        "missions",
        files.map(({name, text}) => [name, text]),
        options,
      ),
  };
}
