// One pupil: the verdicts, and beside them the play and the line that the chosen one rests on.

/** @import { Class, Evidence, Keeper, Pupil } from "./types.js" */
import { button, counted, el, fill, isMissing, isUnsettled, listingOf, markLine, refKey, scoreOf, standing, symbol } from "./parts.js";
import { Replay } from "./replay.js";
import { filesOf, noticesOf } from "./whose.js";

export class PupilView {
  /** The result whose evidence is shown, or -1. */
  #chosen = -1;

  /** @type {Evidence | undefined} */
  #evidence;
  #drawn = "";

  #header = el("header", "heading");
  #notices = el("div", "notices");
  #verdicts = el("ol", "verdicts");
  #files = el("div", "handed-in");
  #comment = el("textarea", { name: "comment", rows: 2, maxLength: 4000, placeholder: "A comment for the sheet (C)", ariaLabel: "A comment for the pupil's sheet", oninput: () => this.#keepComment() });
  #about = el("p", "about");
  #replay = new Replay();
  #command = el("div", "");
  #code = el("div", { className: "listings", tabIndex: 0, role: "group", ariaLabel: "The code" });

  /**
   * @param {Class} marks
   * @param {Pupil} pupil
   * @param {Keeper} keeper
   * @param {{print(): void, next(): void}} book
   * @param {number} [first] the result to start at
   */
  constructor(marks, pupil, keeper, book, first) {
    this.marks = marks;
    this.pupil = pupil;
    this.keeper = keeper;
    this.book = book;
    const failed = pupil.results.findIndex((result, i) => standing(marks.checks[i], result) === "fail");
    const unsettled = pupil.results.findIndex(isUnsettled);
    if (!pupil.isWaiting && !isMissing(pupil)) this.#chosen = first ?? (keeper.decide ? [unsettled, failed] : [failed, unsettled]).find((i) => i >= 0) ?? -1;
    this.#comment.readOnly = !keeper.decide;
    this.#replay.element.hidden = true;
    this.element = el("article", "pupil", this.#header,
      el("div", "judging", el("div", "scrolls", this.#notices, this.#verdicts, this.#files), this.#comment),
      el("div", "panel evidence", this.#about, this.#replay.element, this.#command, this.#code));
    fill(this.#code, ...keeper.code(pupil.work).map(listingOf));
    this.update(marks, pupil);
    void keeper.evidence(pupil.work).then((evidence) => {
      this.#evidence = evidence;
      this.#showEvidence();
    });
  }

  /**
   * Whether update can take a pupil: it is the same one, with the same program.
   * @param {Pupil} pupil
   */
  shows = ({ ref, work, isWaiting }) => refKey(ref) === refKey(this.pupil.ref) && work === this.pupil.work && isWaiting === this.pupil.isWaiting;

  /**
   * @param {Class} marks
   * @param {Pupil} pupil
   */
  update(marks, pupil) {
    [this.marks, this.pupil] = [marks, pupil];
    if (document.activeElement !== this.#comment || !document.hasFocus()) this.#comment.value = pupil.comment;
    this.#comment.hidden = !this.keeper.decide && !pupil.comment;
    const drawn = JSON.stringify([{ ...pupil, comment: "" }, marks.pupils.map(({ ref }) => ref)]);
    if (drawn === this.#drawn) return; // or a list that is open would close
    this.#drawn = drawn;
    const { decide } = this.keeper;
    this.#drawHeader();
    this.#drawVerdicts();
    fill(this.#notices, ...noticesOf(marks, pupil, decide));
    fill(this.#files, ...filesOf(marks, pupil, decide));
  }

  #drawHeader() {
    const { pupil, keeper } = this;
    const isOpen = !isMissing(pupil) && pupil.open > 0;
    const canOpen = keeper.open && pupil.work !== "" && !pupil.isWaiting;
    fill(this.#header,
      el("h2", "", pupil.heading),
      el("span", `score${isOpen ? " unsettled" : ""}`, isMissing(pupil) ? pupil.status : scoreOf(pupil)),
      !pupil.isWaiting && el("span", "soft", [isOpen && `${counted(pupil.open, "point")} open`, pupil.bonus > 0 && `+${pupil.bonus} bonus`].filter(Boolean).join(", ")),
      el("span", "actions",
        canOpen && button("play", "plain", () => this.open(false), "Play it ", el("kbd", "", "O")),
        canOpen && button("debug", "plain", () => this.open(true), "Debug it ", el("kbd", "", "D")),
        button("print", "plain", this.book.print, "Print this sheet"),
        keeper.decide && button("next", "plain strong", this.book.next, "Next to settle ", el("kbd", "", "N"))));
  }

  #drawVerdicts() {
    const { pupil } = this;
    if (pupil.isWaiting) return fill(this.#verdicts, el("li", "waiting", "This program is waiting to be played."));
    const rest = this.keeper.decide && pupil.results.filter(({ verdict }) => verdict === "unknown").length > 1;
    fill(this.#verdicts, ...pupil.results.map((_, i) => this.#verdictOf(i)), rest && el("li", "rest", "All that is open:",
      button("pass-rest", "small", () => this.settleRest("pass"), "Pass"), button("fail-rest", "small", () => this.settleRest("fail"), "Fail")));
  }

  /** @param {number} i */
  #verdictOf(i) {
    const [check, result, isChosen] = [this.marks.checks[i], this.pupil.results[i], i === this.#chosen];
    const kind = standing(check, result);
    const isRepeat = result.note === this.pupil.results[i - 1]?.note && !result.byTeacher;
    const setter = (/** @type {"pass" | "fail"} */ verdict, /** @type {string} */ text, /** @type {string} */ key) => {
      const isSet = result.byTeacher && !result.isStale && result.verdict === verdict;
      const onclick = () => (this.choose(i), this.settle(isSet ? "auto" : verdict, false));
      const title = isSet ? "Take my decision back (U)" : `${verdict === "pass" ? "Pass" : "Fail"} (${key})`;
      return el("button", { type: "button", name: `${verdict}-${i}`, className: `set ${verdict}`, title, ariaLabel: `${verdict}: ${check.says}`, ariaPressed: String(Boolean(isSet)), onclick }, text);
    };
    const worth = check.bonus ? "bonus" : check.points === 1 ? "" : counted(check.points, "point");
    return el("li", `${kind}${isChosen ? " chosen" : ""}${result.byTeacher ? " yours" : ""}`,
      el("button", { type: "button", name: `look-${i}`, className: "look", ariaCurrent: String(isChosen), onclick: () => this.choose(i) },
        symbol(kind),
        el("span", "",
          el("b", "", check.says), worth && el("i", "tag", worth), result.isStale && el("i", "tag stale", "decided for another version"),
          (isChosen || (!isRepeat && (kind === "fail" || kind === "unknown"))) && el("span", "note", result.seen ? `You decided. The player said: ${result.seen}` : result.note),
          result.hint && (isChosen || !isRepeat) && el("span", "note", `Hint: ${result.hint}`))),
      this.keeper.decide && setter("pass", "✓", "P"), this.keeper.decide && setter("fail", "✗", "F"));
  }

  /** @param {number} i a result, whose evidence is then shown */
  choose(i) {
    if (this.pupil.isWaiting || i === this.#chosen || i < 0 || i >= this.pupil.results.length) return;
    const hadFocus = this.#verdicts.contains(document.activeElement);
    this.#chosen = i;
    this.#drawVerdicts();
    this.#showEvidence();
    if (hadFocus) this.#verdicts.children[i].querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} by */
  step = (by) => this.choose(this.#chosen + by);

  #showEvidence() {
    const [evidence, exhibit] = [this.#evidence, this.#evidence?.exhibits[this.#chosen]];
    const [own, best] = [evidence?.plays[exhibit?.play ?? -1], evidence?.plays[evidence.best]];
    // The best play could hide a failure, so it does not stand in for one's evidence.
    const recording = own ?? (this.pupil.results[this.#chosen]?.judged === "fail" && !this.marks.checks[this.#chosen].bonus ? undefined : best);
    const about = own ? `The play behind “${this.marks.checks[this.#chosen].id.replaceAll("_", " ")}”` : recording ? `One whole play. ${recording.caption}` : "";
    fill(this.#about, about || (this.#code.children.length > 0 ? "The code" : "There is nothing to show."));
    this.#about.title = this.pupil.playedOn && `Played on ${this.pupil.playedOn}`;
    this.#replay.element.hidden = !recording;
    if (recording) this.#replay.load(recording, own ? exhibit?.at : Math.max((recording.cues.find(([, what]) => what === "held")?.[0] ?? 0) - 1, 0));
    if (own) this.#replay.leadIn();
    fill(this.#command, exhibit?.command && el("details", "command", el("summary", "", "The same in a terminal"), evidence?.preparation && el("p", "soft", evidence.preparation), el("pre", "", exhibit.command)));
    const line = markLine(this.#code, exhibit);
    if (line instanceof HTMLElement) this.#code.scrollTop = line.offsetTop - this.#code.clientHeight / 2;
    if (this.#chosen >= 0) this.#verdicts.children[this.#chosen]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Gives the chosen result a verdict.
   * @param {"pass" | "fail" | "auto"} value
   * @param {boolean} goOn to the next that is unsettled
   */
  settle(value, goOn) {
    if (this.#chosen < 0) return;
    this.#decide([this.#chosen], value);
    const { results } = this.pupil;
    const next = results.findIndex((result, i) => i > this.#chosen && isUnsettled(result));
    if (goOn) this.choose(next >= 0 ? next : results.findIndex(isUnsettled));
  }

  /** @param {"pass" | "fail"} value */
  settleRest(value) {
    if (!this.pupil.isWaiting) this.#decide(this.pupil.results.flatMap(({ verdict }, i) => (verdict === "unknown" ? i : [])), value);
  }

  /**
   * Shows the verdicts at once. The totals follow when they have been worked out.
   * @param {number[]} indexes
   * @param {"pass" | "fail" | "auto"} value
   */
  #decide(indexes, value) {
    if (!this.keeper.decide) return;
    for (const result of indexes.map((i) => this.pupil.results[i])) {
      Object.assign(result, { verdict: value === "auto" ? result.judged : value, byTeacher: value !== "auto", isStale: false });
    }
    this.#drawn = "";
    this.#drawVerdicts();
    this.keeper.decide(indexes.map((i) => ({ ...this.pupil.ref, about: "verdict", check: this.marks.checks[i].id, value })));
  }

  #keepComment() {
    this.pupil.comment = this.#comment.value;
    this.keeper.decide?.([{ ...this.pupil.ref, about: "comment", value: this.#comment.value }]);
  }

  writeComment = () => this.#comment.focus();
  togglePlay = () => this.#replay.toggle();

  /** @param {boolean} debug */
  open(debug) {
    if (!this.pupil.work || this.pupil.isWaiting) return;
    const exhibit = this.#evidence?.exhibits[this.#chosen];
    this.keeper.open?.(this.pupil, { debug, board: this.#evidence?.board ?? "", exhibit });
  }
}
