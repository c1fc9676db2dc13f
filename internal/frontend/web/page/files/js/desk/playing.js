// Playing the programs that have not been played, with a clerk for each core.

/** @import { Job } from "../../../desk.js" */
/** @import { Marking } from "./marking.js" */
import { Clerk, clerksToPlay, Trouble } from "./clerk.js";
import { supplyFirmware } from "./micropython.js";

export class Playing {
  /** @type {Job[]} */
  #jobs = [];

  /** The works that are being played, or that could not be. @type {Set<string>} */
  #taken = new Set();

  /** @type {Set<Clerk>} */
  #clerks = new Set();

  /** Why some could not be played. @type {Trouble | undefined} */
  trouble;

  /**
   * @param {Marking} marking
   * @param {() => void} whenPlayed
   */
  constructor(marking, whenPlayed) {
    this.marking = marking;
    this.whenPlayed = whenPlayed;
  }

  get isBusy() {
    return this.#clerks.size > 0;
  }

  /** @param {Job[]} jobs all that are wanted now, in place of those that were */
  want(jobs) {
    this.#jobs = jobs;
    for (let free = jobs.filter(this.#isFree).length; free > 0 && this.#clerks.size < clerksToPlay() && !this.trouble?.isLost; free--) void this.#work();
  }

  /** Starts afresh at the next want, as when the assignment or the firmware has changed. */
  reset() {
    for (const clerk of this.#clerks) clerk.close();
    [this.#jobs, this.#clerks, this.#taken, this.trouble] = [[], new Set(), new Set(), undefined];
  }

  #isFree = (/** @type {Job} */ { work }) => !this.#taken.has(work) && !this.marking.outcomes.has(work);

  async #work() {
    const [clerk, clerks] = [new Clerk(), this.#clerks];
    const isCurrent = () => clerks === this.#clerks;
    const fail = (/** @type {unknown} */ error) => {
      if (!(error instanceof Trouble)) throw error;
      if (isCurrent()) this.trouble = error;
    };
    clerks.add(clerk);
    try {
      await supplyFirmware(clerk);
      for (let job; isCurrent() && !this.trouble?.isLost && (job = this.#jobs.find(this.#isFree)); this.whenPlayed()) {
        this.#taken.add(job.work);
        const outcome = await clerk.ask("judge", { state: this.marking.setting, fields: { job }, load: this.marking.load }).catch(fail);
        if (outcome && isCurrent()) await this.marking.record(job, outcome);
      }
    } catch (error) {
      fail(error instanceof Trouble ? Object.assign(error, { isLost: true }) : error);
    } finally {
      clerk.close();
      clerks.delete(clerk);
      this.whenPlayed();
    }
  }
}
