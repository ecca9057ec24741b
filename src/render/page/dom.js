"use strict";

// Small helpers for the document. Text reaches it only as text nodes.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id of an input, a text area or a list */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id */
const list = (id) => /** @type {HTMLSelectElement} */ (element(id));

/** @param {string} id @param {string | number} text */
function write(id, text) {
  element(id).textContent = String(text);
}

/** Not `disabled`, which would take the focus from a button just pressed.
 * @param {string} id @param {unknown} usable */
function offer(id, usable) {
  element(id).setAttribute("aria-disabled", String(!usable));
}

/** @param {Record<string, () => unknown>} actions by the id of a button */
function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) element(id).onclick = () => void action();
}

/** @template {Element} T
 * @param {T} node @param {Record<string, string | number>} attributes */
function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/** @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {(Node | string)[]} children */
function make(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const node = withAttributes(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
  );
  node.textContent = text;
  return node;
}

/** @param {string} name @param {BlobPart[]} parts */
function download(name, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, {type: "application/octet-stream"}));
  withAttributes(make("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** A board's name without its ending, for the names of downloads.
 * @param {string} name */
function stemOf(name) {
  const stem = name.replace(/^.*\/|\.[^.]*$/g, "");
  return /^(-|<stdin>|)$/.test(stem) ? "board" : stem;
}

/** Copies the text of a field, and returns what to tell the user.
 * @param {string} id @param {string} text */
async function copyText(id, text) {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    if (field(id).value !== text) return "This browser does not allow copying: download it.";
    field(id).select();
    return document.execCommand("copy") ? "Copied." : "Selected: copy it by hand.";
  }
}

/** @param {Point} point */
const place = (point) => `(${point.join(", ")})`;

/** @param {number} number @param {string} noun */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// A text area with more cells than this takes the browser seconds to lay out.
const MOST_CELLS_IN_A_BOX = 40000;
