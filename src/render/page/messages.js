"use strict";

// Messages lie over the foot of the window, where they are always in sight and move nothing.

/** @param {string} words @param {"plain" | "good" | "negative" | "open" | "bad"} [kind] */
function tell(words, kind = "plain") {
  write("status", words);
  element("message").dataset.kind = kind;
}

// The button goes with its message, and gives the focus back if it had taken it.
{
  /** @type {EventTarget | null} */
  let focusedBefore = null;
  element("dismiss").onfocus = ({relatedTarget}) => (focusedBefore = relatedTarget);
  element("dismiss").onclick = () => {
    tell("");
    if (focusedBefore instanceof HTMLElement) focusedBefore.focus({preventScroll: true});
  };
}

/** Shows why the text in a box cannot be used, and marks its line. The text stays.
 * @param {string} id @param {string} cause or "" if it can @param {number} [line] from 1 */
function refuseText(id, cause, line = 0) {
  const box = withAttributes(element(id), {"aria-invalid": String(Boolean(cause))});
  box.style.setProperty("--bad-line", String(line > 0 ? line : -1));
  write(`${id}-refusal`, cause);
  element(`${id}-restore`).hidden = !cause;
}

/** Brings a refused text into sight, at its marked line, and returns whether there is one.
 * @param {string} id of a box @param {string} lead goes before the cause */
function pointOutRefusal(id, lead) {
  const box = element(id);
  if (box.getAttribute("aria-invalid") !== "true") return false;
  const line = Number(box.style.getPropertyValue("--bad-line"));
  box.scrollTop = (line - 2) * parseFloat(getComputedStyle(box).lineHeight);
  box.scrollIntoView({block: "nearest"});
  tell(`${lead} ${element(`${id}-refusal`).textContent}`, "bad");
  return true;
}
