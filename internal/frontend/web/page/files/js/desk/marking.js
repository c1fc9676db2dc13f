// One class's work on one assignment: what has been delivered, what the teacher has decided, and what the clerks have made of it.

/** @import { Choice, Decision, Job, Lesson, Listing, Outcome, State, Tables } from "../../../desk.js" */
import { host } from "../line.js";
import * as cabinet from "./cabinet.js";
import { frontClerk, Trouble } from "./clerk.js";
import { givenFirmware } from "./micropython.js";

/** Ids have one length, so that none is the start of another. */
export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * A later decision with the same subject replaces an earlier. Those about whose work it is all count, in their order.
 * @param {Decision} decision
 */
const subjectOf = ({ pupil, program, about, check, other, time }) =>
  JSON.stringify([pupil, program, about, ...(about === "verdict" || about === "comment" ? [check] : [other?.pupil, other?.program, timeOf({ time })])]);

/** @param {{time?: string}} decision */
const timeOf = ({ time }) => Date.parse(time ?? "") || 0;

/** @param {{listing: Listing}} delivery */
export const sumsOf = ({ listing }) => (listing.entries ?? []).flatMap(({ sum }) => sum ?? []);

export class Marking {
  /** @type {Tables["markings"] | undefined} */
  about;

  /** @type {Lesson | undefined} */
  lesson;

  /** Oldest first. @type {Tables["deliveries"][]} */
  deliveries = [];

  /** @type {Tables["rosters"] | undefined} */
  roster;

  /** @type {Map<string, Omit<Outcome, "evidence">>} */
  outcomes = new Map();

  /** @type {Map<string, Decision>} */
  #decisions = new Map();

  /** @type {State} */
  #state = { judged: new Map(), decisions: [] };

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /** @param {string} name */
  #idOf = (name) => `${this.id}/${name}`;

  /** What a clerk needs to play a job. */
  get setting() {
    return { assignment: this.#state.assignment };
  }

  /** It changes with the judge and its firmware. */
  get edition() {
    return this.#state.edition;
  }

  /** It changes with every decision. */
  get decisions() {
    return this.#state.decisions ?? [];
  }

  /** Reads all but the decisions and the outcomes, as another tab or this one has left them. */
  async read() {
    const [about, assignment, roster, deliveries] = await Promise.all([
      cabinet.get("markings", this.id), cabinet.get("assignments", this.id), cabinet.get("rosters", this.id), cabinet.all("deliveries", this.#idOf("")),
    ]);
    this.about = assignment && about;
    if (!this.about) return;
    [this.roster, this.deliveries] = [roster, deliveries.sort((one, other) => one.time - other.time)];
    this.#replace("assignment", assignment?.choice);
    this.#replace("listings", this.deliveries.map(({ listing }) => listing));
    this.#state.roster = roster?.file.data ?? "";
    this.lesson = await frontClerk.ask("describe", { state: this.setting });
    this.#state.edition = JSON.stringify([host.edition ?? frontClerk.hello.edition, (await givenFirmware()).map(({ name, data }) => name + data.length)]);
  }

  /**
   * Leaves what is the same alone, so that no clerk is sent it again.
   * @template {"assignment" | "listings"} Part
   * @param {Part} part
   * @param {State[Part]} value
   */
  #replace(part, value) {
    if (JSON.stringify(value) !== JSON.stringify(this.#state[part])) this.#state[part] = value;
  }

  async readDecisions() {
    this.#merge((await cabinet.all("decisions", this.#idOf(""))).map(({ decision }) => decision));
  }

  async readOutcomes() {
    for (const { id, ...outcome } of await cabinet.all("outcomes", this.#idOf(""))) this.#note(id.slice(this.#idOf("").length), outcome);
  }

  /**
   * @param {Decision[]} decisions
   * @returns {Decision[]} those that are later than what was known
   */
  #merge(decisions) {
    const later = decisions.filter((decision) => {
      const known = this.#decisions.get(subjectOf(decision));
      return (!known || timeOf(known) < timeOf(decision)) && this.#decisions.set(subjectOf(decision), decision);
    });
    if (later.length > 0) this.#state.decisions = [...this.#decisions.values()].sort((one, other) => timeOf(one) - timeOf(other));
    return later;
  }

  /**
   * Each is a record of its own, so that two tabs never write over each other's.
   * @param {Decision[]} decisions those with no time are made now
   * @returns {number} how many were new
   */
  decide(decisions) {
    let now = Math.max(Date.now(), timeOf(this.decisions.at(-1) ?? {})); // even if the clock has been put back
    const later = this.#merge(decisions.map((decision) => ({ ...decision, time: decision.time ?? new Date(++now).toISOString() })));
    void cabinet.put("decisions", later.map((decision) => ({ id: this.#idOf(subjectOf(decision)), decision })));
    return later.length;
  }

  /** The file that `bitcade grade --marks` reads. It is made here, so that it can be had when no clerk can. */
  get marksFile() {
    return `${JSON.stringify({ version: 1, assignment: this.lesson?.name, decisions: this.decisions }, null, 2)}\n`;
  }

  /**
   * @param {Choice} choice
   * @param {string} name the class's
   */
  async set(choice, name) {
    const { title } = await frontClerk.ask("describe", { state: { assignment: choice } });
    await cabinet.put("assignments", [{ id: this.id, choice, time: Date.now() }]);
    await cabinet.put("markings", [{ id: this.id, name, title, time: this.about?.time ?? Date.now() }]);
    void navigator.storage?.persist().catch(() => {});
  }

  /** @param {string} sum */
  load = async (sum) => {
    const program = await cabinet.get("programs", this.#idOf(sum));
    if (!program) throw new Trouble("This browser no longer has all of the class's files. Drop them here again; your decisions are kept.");
    return program.data;
  };

  /**
   * @param {string} sum
   * @param {Uint8Array} data
   */
  keep = (sum, data) => cabinet.put("programs", [{ id: this.#idOf(sum), data }]);

  /** @param {Omit<Tables["deliveries"], "id" | "time">} delivery */
  deliver = (delivery) => cabinet.put("deliveries", [{ ...delivery, id: this.#idOf(newId()), time: Date.now() }]);

  /** @param {Tables["deliveries"]} delivery */
  async withdraw(delivery) {
    const needed = new Set(this.deliveries.filter(({ id }) => id !== delivery.id).flatMap(sumsOf));
    await cabinet.remove(["deliveries"], [delivery.id]);
    await cabinet.remove(["programs"], sumsOf(delivery).filter((sum) => !needed.has(sum)).map(this.#idOf));
  }

  /**
   * @param {string} work
   * @param {Omit<Outcome, "evidence">} outcome
   */
  #note(work, outcome) {
    this.outcomes.set(work, outcome);
    this.#state.judged?.set(work, outcome.judged);
  }

  /**
   * The evidence is most of an outcome, and is read only when it is looked at.
   * @param {Job} job
   * @param {Outcome} outcome
   */
  async record({ work }, { evidence, ...outcome }) {
    await cabinet.put("evidence", [{ id: this.#idOf(work), evidence }]);
    this.#note(work, outcome);
    await cabinet.put("outcomes", [{ id: this.#idOf(work), ...outcome }]);
  }

  /** @param {string} work */
  evidence = async (work) => (work ? (await cabinet.get("evidence", this.#idOf(work)))?.evidence : undefined);

  /** @param {string[]} works */
  async keepOnlyOutcomes(works) {
    const others = [...this.outcomes.keys()].filter((work) => !works.includes(work));
    for (const work of others) [this.outcomes, this.#state.judged].forEach((map) => map?.delete(work));
    if (others.length > 0) await cabinet.remove(["outcomes", "evidence"], others.map(this.#idOf));
  }

  /**
   * @template {"draw" | "gradebook" | "verdicts"} Type
   * @param {Type} type
   */
  ask = (type) => frontClerk.ask(type, { state: { ...this.#state }, load: this.load });
}
