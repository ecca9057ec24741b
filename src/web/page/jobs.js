"use strict";

/** @typedef {Parameters<typeof tell>} Message */

/** @param {unknown} error */
const complain = (error) => tell(error instanceof Error ? error.message : String(error), "bad");

// Runs the searches that the user asks for, one at a time, with a Stop button.
class Jobs {
  constructor() {
    this.engine = new Engine();
    /** Counts the jobs, so that only the latest reports. */
    this.count = 0;
    onClicks({stop: () => this.engine.stop()});
  }

  get isRunning() {
    return !element("stop").hidden;
  }

  // Ends any job without a word.
  cancel() {
    this.count++;
    this.engine.stop();
    element("stop").hidden = true;
    tell("");
  }

  /** The limits that the Solve tab sets. An empty field stands for none. */
  static limits() {
    if (!field("seconds").validity.valid)
      throw new Error("The time limit must be 0 seconds or more.");
    if (!field("megabytes").validity.valid)
      throw new Error(
        `The memory limit must be a whole number from 1 to ${field("megabytes").max} MB.`,
      );
    return {
      time_limit: field("seconds").valueAsNumber,
      memory_limit: field("megabytes").valueAsNumber,
    };
  }

  /** Takes the place of any other job, and ends with a message.
   * @param {string} doing @param {(engine: Engine) => Promise<Message>} work
   * @param {() => string} whenStopped */
  async run(doing, work, whenStopped = () => "Stopped.") {
    this.cancel();
    const job = this.count;
    tell(`${doing}…`);
    element("stop").hidden = false;
    try {
      const message = await work(this.engine);
      if (job === this.count) tell(...message);
    } catch (error) {
      if (job !== this.count) return;
      if (error instanceof Stopped) tell(whenStopped(), "open");
      else complain(error);
    }
    if (job === this.count) element("stop").hidden = true;
  }
}
