// The worker's side of engine.js. It follows the module in one script.

const loading = load();

onmessage = async ({data: {method, args, options, reports}}) => {
  /** @param {unknown} soFar */
  const progress = (soFar) => postMessage({soFar});
  // A number field that is left empty on the page gives NaN, and stands for the default.
  for (const name in options) if (Number.isNaN(options[name])) delete options[name];
  try {
    const library = /** @type {any} */ (await loading);
    const result =
      method === "about"
        ? library.about
        : library[method](...args, reports ? {...options, progress} : options);
    // The page takes an explanation's wires from its picture, and millions would hold it up.
    for (const step of result.steps ?? []) step.paths = step.cells = step.regions = [];
    postMessage({result});
  } catch (error) {
    const {message = String(error), exit_code, file, line} = /** @type {any} */ (error);
    // Only a refusal has the code 2, and it may speak of the memory limit.
    const isOutOfMemory = exit_code !== 2 && /memory/i.test(message);
    const words = isOutOfMemory ? "The solver ran out of memory. Your work is kept." : message;
    postMessage({error: {message: words, file, line}});
  }
};
