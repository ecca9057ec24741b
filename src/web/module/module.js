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

/** An option's value as JSON. JSON.stringify would turn NaN or a function into a missing option,
 * and a number that has lost digits into an integer. Here the first two become an object, which the
 * binding refuses for every option, and the last a real number.
 * @param {unknown} value @returns {string} */
function valueJson(value) {
  if (Array.isArray(value)) return `[${Array.from(value, valueJson)}]`;
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return String(value);
  if (typeof value === "number" && Number.isFinite(value)) return value.toExponential();
  if (typeof value !== "string" && typeof value !== "bigint") return "{}";
  // The binding's parser takes neither a zero nor half of a surrogate pair.
  return JSON.stringify(String(value).replace(/\0|\p{Surrogate}/gu, "\uFFFD"));
}

/** @param {string} command @param {Record<string, unknown>} options */
function requestJson(command, options) {
  const pairs = Object.entries(options)
    .filter(([, value]) => isGiven(value))
    .filter(([name, value]) => !(name === "time_limit" && value === Infinity))
    .map(([name, value]) => `${valueJson(name)}:${valueJson(value)}`);
  return `{"command":"${command}","options":{${pairs}}}`;
}

/** @param {unknown} name */
function checkedName(name) {
  if (typeof name !== "string") throw new TypeError("a file's name must be a string");
  return name;
}

/** @param {any} given @returns {Record<string, any>} */
function checkedOptions(given) {
  const options = given ?? {};
  if (kindOf(options) !== "Object") throw new TypeError("the options must be an object");
  if (isGiven(options.progress) && typeof options.progress !== "function")
    throw new TypeError("progress must be a function");
  checkedName(options.name ?? "");
  return options;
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
   * @param {string} command @param {Input[]} files @param {unknown} [given] the caller's options
   * @param {object} [own] the options that stand for the call's other arguments */
  function call(command, files, given, own) {
    const {start, progress, ...options} = checkedOptions({...checkedOptions(given), ...own});
    const request = requestJson(command, {
      ...options,
      start: isGiven(start) || undefined,
      progress: progress && true,
    });
    const inputs = [request, ...files, ...(isGiven(start) ? [start] : [])];
    const [library, outer] = [idle ?? startLibrary(code, (soFar) => listener?.(soFar)), listener];
    [idle, listener] = [undefined, progress];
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

  return {
    about: call("about", []),
    solve: (board, options) => call("solve", [board], options),
    prove: (board, target, options) =>
      call("prove", [board], options, kindOf(target) === "Object" ? Object(target) : {target}),
    explain: (board, options) => call("explain", [board], options),
    check: (board, answer, options) => call("check", [board, answer], options),
    verify: (board, certificate) => call("verify", [board, certificate]),
    read: (board, options) => call("read", [board], options),
    generate: (recipe) => call("generate", [], recipe),
    missions: (files, options) =>
      call(
        "missions",
        files.map((file) => file.text),
        options,
        {names: files.map((file) => checkedName(file.name))},
      ),
  };
}
