"use strict";

/** @typedef {import("../module/exactmirrors.mjs").ExactMirrors} ExactMirrors */
/** @typedef {import("../module/exactmirrors.mjs").Failure} Failure */
/** @typedef {import("../module/exactmirrors.mjs").Progress} Progress */
/** @typedef {import("../module/exactmirrors.mjs").Result} Result */
/** @template {keyof ExactMirrors} M
 * @typedef {Promise<ExactMirrors[M] extends (...args: any) => infer R ? R : ExactMirrors[M]>}
 *   Reply */

// What a call is rejected with when it is stopped.
class Stopped extends Error {}

// Runs the library in a worker, one call at a time. A page from a file shares no memory with its
// workers, so the only way to stop a call is to end the worker. The next call starts another.
class Engine {
  static source = URL.createObjectURL(
    new Blob([element("worker").textContent ?? ""], {type: "text/javascript"}),
  );
  // A call that makes way for another may go on this long, since a new worker costs about as much.
  static PATIENCE_MILLISECONDS = 150;

  constructor() {
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** Rejects the call that is under way. @type {((error: Error) => void) | undefined} */
    this.abandon = undefined;
    /** Settles when the worker is free. @type {Promise<unknown>} */
    this.free = Promise.resolve();
    /** Settles after the calls that wait their turn. @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.calls = 0;
  }

  /** @param {string} [cause] which a browser does not give for a worker that it has refused */
  static failure(cause) {
    const refused = "this site forbids its worker. Save the page, and open it as a file";
    return new Error(`The solver cannot run here: ${cause || refused}.`);
  }

  // WebKit refuses a worker at once, and the others by an event.
  static startWorker() {
    try {
      return new Worker(Engine.source);
    } catch {
      throw Engine.failure();
    }
  }

  stop() {
    this.calls++;
    this.end(new Stopped());
  }

  /** @param {Error} reason */
  end(reason) {
    if (!this.abandon) return;
    this.worker?.terminate();
    this.abandon(reason);
    this.worker = this.abandon = undefined;
  }

  /** Calls a method of the module. Any earlier call is rejected as Stopped.
   * @template {keyof ExactMirrors} M
   * @param {M} method @param {unknown[]} args all but the options
   * @param {object} [options] @param {(soFar: Progress) => void} [onProgress]
   * @returns {Reply<M>} */
  async call(method, args, options, onProgress) {
    const number = ++this.calls;
    const isLatest = () => number === this.calls;
    const timer = setTimeout(() => this.end(new Stopped()), Engine.PATIENCE_MILLISECONDS);
    await this.free;
    clearTimeout(timer);
    if (!isLatest()) throw new Stopped();
    const reply = this.send(
      {method, args, options, reports: Boolean(onProgress)},
      (soFar) => isLatest() && onProgress?.(soFar),
    );
    this.free = reply.catch(() => {});
    await this.free;
    if (!isLatest()) throw new Stopped();
    return reply;
  }

  /** The same, but after every earlier call that was made in this way.
   * @template {keyof ExactMirrors} M
   * @param {M} method @param {unknown[]} args @param {object} [options] @returns {Reply<M>} */
  inTurn(method, args, options) {
    const reply = this.queue.then(() => this.call(method, args, options));
    const queue = (this.queue = reply.catch(() => {}));
    element("about").ariaBusy = "true";
    void queue.then(() => (element("about").ariaBusy = String(queue !== this.queue)));
    return reply;
  }

  /** @param {object} message @param {(soFar: Progress) => unknown} onProgress
   * @returns {Promise<any>} */
  send(message, onProgress) {
    return new Promise((resolve, reject) => {
      const worker = (this.worker ??= Engine.startWorker());
      this.abandon = reject;
      worker.onerror = (event) => {
        event.preventDefault();
        this.end(Engine.failure(event.message));
      };
      worker.onmessage = ({data}) => {
        if (worker !== this.worker) return;
        if (data.soFar) return void onProgress(data.soFar);
        this.abandon = undefined;
        if (data.result) resolve(data.result);
        else reject(Object.assign(new Error(), data.error));
      };
      worker.postMessage(message);
    });
  }
}
