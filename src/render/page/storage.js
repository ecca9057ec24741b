"use strict";

// The browser's local storage, with a list as each key and JSON as each value. What it refuses to
// take is held here for as long as the page is open, and a warning stays for as long as any is.
const Kept = (() => {
  /** @type {Map<string, string>} */
  const unsaved = new Map();

  /** @param {string} key @returns {string | null} */
  function textAt(key) {
    try {
      return unsaved.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /** Undefined for what is missing or damaged.
   * @param {string | null} text @returns {any} */
  function parse(text) {
    try {
      return JSON.parse(text ?? "") ?? undefined;
    } catch {
      return undefined;
    }
  }

  function saveAll() {
    let warning = "";
    for (const [key, text] of unsaved) {
      try {
        localStorage.setItem(key, text);
        unsaved.delete(key);
      } catch (error) {
        const full = error instanceof DOMException && error.name === "QuotaExceededError";
        warning =
          "This browser cannot keep your work, because its storage is " +
          `${full ? "full" : "forbidden"}. Download what you need before you close the page.`;
      }
    }
    if (element("kept").textContent !== warning) write("kept", warning);
  }

  /** @param {unknown[]} key @param {unknown} value */
  function set(key, value) {
    unsaved.set(JSON.stringify(key), JSON.stringify(value));
    saveAll();
  }

  /** @param {unknown[]} key */
  function remove(key) {
    const text = JSON.stringify(key);
    if (stored().includes(text)) localStorage.removeItem(text);
    unsaved.delete(text);
    saveAll();
  }

  function stored() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  }

  /** The keys that begin with this name and version.
   * @param {string} name @param {number} version @returns {any[][]} */
  const keys = (name, version) =>
    [...new Set([...stored(), ...unsaved.keys()])]
      .filter((key) => key.startsWith(JSON.stringify([name, version]).replace("]", ",")))
      .map(parse)
      .filter(Array.isArray);

  /** @param {unknown[]} key */
  const text = (key) => textAt(JSON.stringify(key));

  /** @param {unknown[]} key */
  const get = (key) => parse(text(key));

  return {text, get, set, remove, keys};
})();

/** A name of 64 bits for a value. Each character changes every bit of both halves.
 * @param {unknown} value */
function digest(value) {
  const text = JSON.stringify(value);
  let [low, high] = [1, 2];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ (low >>> 15) ^ text.charCodeAt(i), 0x2c1b3c6d) + high;
    high = Math.imul(high ^ (high >>> 13) ^ low, 0x297a2d39);
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** What tells a board from every other, in whatever order its holes are listed.
 * @param {Board} board */
const contentsOf = (board) => [board.width, board.cells, board.holes.map(String).sort()];
