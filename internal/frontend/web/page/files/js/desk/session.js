// A class that is open on the desk: its marks, kept up to date with the decisions, the playing and other tabs.

/** @import { Drawn, Tables } from "../../../desk.js" */
/** @import { Child } from "../../drawing/parts.js" */
/** @import { Marking } from "./marking.js" */
import { Book } from "../../drawing/book.js";
import { button, el, fill } from "../../drawing/parts.js";
import { byId, setText } from "../dom.js";
import { download, downloadText } from "../files.js";
import { complain } from "../notify.js";
import { browse, reading } from "./bringing.js";
import { onChangedElsewhere } from "./cabinet.js";
import { likelierOffer, offer } from "./choosing.js";
import { frontClerk, Trouble } from "./clerk.js";
import { showDetails } from "./details.js";
import { addFirmware } from "./micropython.js";
import { Playing } from "./playing.js";
import { openOnWorkbench } from "./workbench.js";

/**
 * Tells the teacher of a Trouble. Any other error is a fault in the page, and goes on up.
 * @param {unknown} error
 */
export function sayTrouble(error) {
  if (!(error instanceof Trouble)) throw error;
  complain(error.message);
}

export class Session {
  /** @type {Drawn | undefined} */
  #drawn;

  /** Why the marks could not be drawn. @type {Trouble | undefined} */
  #trouble;
  #isDrawing = false;
  #isStale = false;
  #timer = 0;

  /** The decisions as they were last downloaded. @type {unknown} */
  #saved;

  /** @param {Marking} marking */
  constructor(marking) {
    this.marking = marking;
    this.playing = new Playing(marking, () => this.#drawSoon());
    this.book = new Book({
      code: (work) => marking.outcomes.get(work)?.code ?? [],
      evidence: marking.evidence,
      decide: (decisions) => (marking.decide(decisions), void this.#draw()),
      open: (pupil, how) => void openOnWorkbench(marking, pupil, how).catch(sayTrouble),
    });
    onChangedElsewhere((table) => this.follow(table));
    document.addEventListener("visibilitychange", () => document.hidden || this.follow("decisions")); // a tab that was asleep has heard nothing
  }

  get hasUnsavedDecisions() {
    return this.marking.decisions.length > 0 && this.marking.decisions !== this.#saved;
  }

  async start() {
    byId("start").replaceWith(this.book.element);
    document.body.classList.add("marking");
    await Promise.all([this.marking.readDecisions(), this.marking.readOutcomes()]);
    await this.refresh();
    if (this.#drawn) await this.marking.keepOnlyOutcomes(this.#drawn.works);
  }

  /** A play that was cut short, as by a laptop's lid, leaves its checks open. */
  async playAgain() {
    await this.marking.keepOnlyOutcomes([]);
    this.playing.reset();
    frontClerk.close(); // which remembers them
    await this.refresh();
  }

  /** @param {keyof Tables} table which has changed elsewhere */
  follow(table) {
    if (table === "decisions") void this.marking.readDecisions().then(() => this.#draw());
    if (["markings", "rosters", "deliveries"].includes(table)) void this.refresh();
  }

  /** @param {() => Promise<unknown>} change to the class's name, work, roster or assignment */
  change = (change) => change().catch(sayTrouble).then(() => this.refresh());

  async refresh() {
    const { marking } = this;
    try {
      const { setting, edition } = marking;
      await marking.read();
      if (!marking.about) return location.replace("desk.html"); // it has been erased
      if (marking.setting.assignment !== setting.assignment || marking.edition !== edition || this.playing.trouble) this.playing.reset();
      if (marking.setting.assignment) await offer(marking.setting.assignment);
    } catch (error) {
      return this.#fail(error);
    }
    document.title = `${marking.about.name} · ${marking.about.title} · bitcade`;
    setText(byId("class-title"), marking.about.name);
    await Promise.all([this.#draw(), showDetails(marking, this.change)]);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!(error instanceof Trouble)) throw error;
    this.#trouble = error;
    this.#showProgress();
  }

  /** While programs are being played, a page that changed with each would be hard to click in. */
  #drawSoon() {
    const pauseMs = 700;
    if (!this.playing.isBusy) void this.#draw();
    else if (!this.#timer) this.#timer = setTimeout(() => ((this.#timer = 0), this.#draw()), pauseMs);
  }

  async #draw() {
    this.#isStale = true;
    if (this.#isDrawing || !this.marking.lesson) return;
    this.#isDrawing = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        const { decisions, setting } = this.marking;
        const drawn = await this.marking.ask("draw");
        // Marks from before the latest decision would undo it for a moment.
        if (decisions !== this.marking.decisions || setting.assignment !== this.marking.setting.assignment) {
          this.#isStale = true;
          continue;
        }
        [this.#drawn, this.#trouble] = [drawn, undefined];
        this.book.show(drawn.class);
        this.playing.want(drawn.jobs);
        this.#showProgress();
      }
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#isDrawing = false;
    }
  }

  #showProgress() {
    const [all, left] = [this.#drawn?.works.length ?? 0, this.#drawn?.jobs.length ?? 0];
    const isPlaying = left > 0 && this.playing.isBusy;
    byId("progress").hidden = !isPlaying;
    Object.assign(byId("played", HTMLProgressElement), { max: all, value: all - left });
    setText(byId("progress-words"), `Played ${all - left} of ${all}`);
    for (const id of ["gradebook", "sheets"]) byId(id, HTMLButtonElement).disabled = !this.#drawn || (isPlaying && this.#drawn.class.pupils.some(({ isWaiting }) => isWaiting));
    const notices = [this.#troubleNotice(), this.#lessonNotice()].filter((notice) => notice.length > 0).map((notice) => el("p", "notice", ...notice));
    if (notices.map(({ textContent }) => textContent).join("") !== byId("notices").textContent) fill(byId("notices"), ...notices);
  }

  /** @returns {Child[]} */
  #troubleNotice() {
    const trouble = this.#trouble ?? this.playing.trouble;
    const add = () => browse({ accept: ".hex", multiple: false }, ([{ file }]) => this.change(() => reading(file, () => addFirmware(file))));
    if (!trouble?.needsFirmware) return trouble ? [trouble.message, button("retry", "small", () => this.refresh(), "Try again")] : [];
    return ["Python needs MicroPython, which is not here yet. Any .hex saved from the micro:bit Python Editor has it.", button("add-firmware", "small", add, "Choose a .hex…")];
  }

  /** @returns {Child[]} */
  #lessonNotice() {
    const { about, lesson, deliveries } = this.marking;
    const likelier = lesson && likelierOffer(deliveries.flatMap(({ listing }) => listing.entries ?? []).map(({ path }) => path), lesson.name);
    if (!likelier || !about) return [];
    const change = () => this.change(() => this.marking.set(likelier.choice, about.name));
    return [`These files are named for ${likelier.lesson.title}, and are being marked as ${lesson.title}.`, button("likelier", "small", change, `Mark them as ${likelier.lesson.title}`)];
  }

  /** @param {string} ending */
  #fileName(ending) {
    return `${this.marking.about?.name} ${this.marking.lesson?.name} ${ending}`;
  }

  saveDecisions() {
    downloadText({ name: this.#fileName("marks.json"), text: this.marking.marksFile });
    this.#saved = this.marking.decisions;
  }

  /** @param {"gradebook" | "verdicts"} table */
  saveTable = (table) => this.marking.ask(table).then((data) => download({ name: this.#fileName(`${table}.csv`), data }), sayTrouble);
}
