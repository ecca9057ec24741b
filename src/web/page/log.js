"use strict";

// The steps of the latest search. Each can be shown on the board, and all can be replayed, since a
// small board is solved far too quickly to watch.
class SearchLog {
  static MOST_STEPS = 200;
  static MOST_KEPT_CELLS = 10000; // the beams of a larger board are not kept
  static REPLAY_MILLISECONDS = 600;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    /** @type {{button: HTMLElement, answer?: Given}[]} */
    this.steps = [];
    /** @type {Progress | undefined} */
    this.last = undefined;
    /** The step that is on the board, or -1 for the best beam. */
    this.shown = -1;
    /** The list's `scrollTop` when it last followed the search to its newest step. */
    this.followedTo = 0;
    this.timer = 0;
    onClicks({replay: () => this.replay(0)});
  }

  clear() {
    [this.steps, this.last, this.followedTo] = [[], undefined, 0];
    element("log").replaceChildren();
    offer("replay", false);
    this.choose(-1);
  }

  /** @param {Progress} soFar */
  add(soFar) {
    const {seconds, strength, bound, entry, rows} = soFar;
    const {last} = this;
    const keeps = entry && rows && rows.length * rows[0].length <= SearchLog.MOST_KEPT_CELLS;
    if (!last) this.addStep(seconds, `At first, the bound is ${bound}`);
    if (strength > (last?.strength ?? 0))
      this.addStep(seconds, `Found a beam of ${strength}`, keeps ? {entry, rows} : undefined);
    if (last && bound < last.bound) this.addStep(seconds, `Proved that none beats ${bound}`);
    this.last = soFar;
  }

  /** @param {number} seconds @param {string} words @param {Given} [beam] */
  addStep(seconds, words, beam) {
    const button = make("button", make("span", words), make("span", timeText(seconds)));
    const step = {button, answer: beam ?? this.steps.at(-1)?.answer};
    button.onclick = () => this.show(this.steps.indexOf(step));
    this.steps.push(step);
    element("log").append(make("li", button));
    if (this.steps.length > SearchLog.MOST_STEPS) this.steps.shift();
    offer("replay", true);
    requestAnimationFrame(() => this.follow());
  }

  // Brings the newest step into sight, unless the user has scrolled back. The oldest steps are
  // removed only after that test, since a browser may scroll back by their height.
  follow() {
    const log = element("log");
    const isScrolledBack = log.scrollTop <= this.followedTo - 1;
    while (log.children.length > this.steps.length) log.children[0].remove();
    if (isScrolledBack) return;
    log.scrollTop = log.scrollHeight;
    this.followedTo = log.scrollTop;
  }

  /** Scrolls the list, and never the page.
   * @param {HTMLElement} button */
  scrollTo(button) {
    element("log").scrollTop = button.offsetTop - element("log").clientHeight / 2;
  }

  /** @param {number} index */
  choose(index) {
    clearTimeout(this.timer);
    this.shown = index;
    for (const [i, {button}] of this.steps.entries())
      withAttributes(button, {"aria-pressed": String(i === index)});
  }

  /** @param {number} index */
  show(index) {
    this.choose(index);
    field("show-best").checked = true;
    this.redraw();
  }

  /** @param {number} index */
  replay(index) {
    if (!this.steps[index]) return;
    this.show(index);
    this.scrollTo(this.steps[index].button);
    this.timer = setTimeout(() => this.replay(index + 1), SearchLog.REPLAY_MILLISECONDS);
  }

  /** The beam of the chosen step: null before the first beam, and undefined for the best one.
   * @returns {Given | null | undefined} */
  answer() {
    const isKept = this.steps.some(({answer}) => answer);
    return this.shown < 0 || !isKept ? undefined : (this.steps[this.shown]?.answer ?? null);
  }
}

/** @param {number} seconds */
const timeText = (seconds) =>
  seconds < 1 ? `${(1000 * seconds).toFixed(1)} ms` : `${seconds.toFixed(1)} s`;
