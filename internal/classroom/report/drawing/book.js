// A class's marks: the list of pupils, and beside it the class or one of them. The address says which.

/** @import { Class, Keeper, Pupil } from "./types.js" */
import { overviewOf } from "./overview.js";
import { button, el, fill, isMissing, needsLook, refKey, scoreOf } from "./parts.js";
import { PupilView } from "./pupil.js";
import { sheetOf } from "./sheet.js";

export class Book {
  /** @type {Class | undefined} */
  #marks;

  /** @type {PupilView | undefined} */
  #view;

  /** What the next print is of. It is unset for the browser's own command. @type {Pupil[] | undefined} */
  #toPrint;

  #followed = "";
  #list = el("nav", { className: "register", ariaLabel: "Pupils" });
  #main = el("main", { className: "leaf", tabIndex: -1 });
  #sheets = el("div", "sheets");
  element = el("div", "book", this.#list, this.#main);

  /** @param {Keeper} keeper */
  constructor(keeper) {
    this.keeper = keeper;
    document.body.append(this.#sheets);
    addEventListener("hashchange", () => location.hash !== this.#followed && this.#follow());
    addEventListener("keydown", (event) => this.#obey(event));
    addEventListener("beforeprint", () => this.#layOutSheets());
    addEventListener("afterprint", () => (fill(this.#sheets), (this.#toPrint = undefined)));
  }

  /** @param {Class} marks which may be the same class again, when the same pupil stays in view */
  show(marks) {
    if (this.#marks && location.hash !== this.#followed) this.#follow(); // a link has been clicked, and its event is still to come
    const [shown, isFirst] = [this.#view?.pupil, !this.#marks];
    this.#marks = marks;
    if (isFirst) return this.#follow();
    const has = (/** @type {Pupil} */ { ref, versions }) => shown && [ref, ...versions.map((version) => version.ref)].some((own) => refKey(own) === refKey(shown.ref));
    const index = marks.pupils.findIndex(has);
    history.replaceState(null, "", index < 0 ? "#class" : `#pupil-${index}`);
    this.#followed = location.hash;
    this.#draw(index);
  }

  get #index() {
    return this.#view && this.#marks ? this.#marks.pupils.indexOf(this.#view.pupil) : -1;
  }

  #follow() {
    const [, index = -1, result] = /^#pupil-(\d+)(?:-(\d+))?$/.exec(location.hash)?.map((part) => (part === undefined ? part : Number(part))) ?? [];
    [this.#view, this.#followed] = [undefined, location.hash];
    this.#draw(index, result);
    this.#main.scrollTop = 0;
    this.#main.focus({ preventScroll: true });
    this.#list.querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Goes there at once, since the next key may be about that pupil.
   * @param {number} index -1 for the class
   */
  #go(index) {
    history[this.#view ? "replaceState" : "pushState"](null, "", index < 0 ? "#class" : `#pupil-${index}`);
    this.#follow();
  }

  /**
   * @param {number} index
   * @param {number} [result]
   */
  #draw(index, result) {
    const marks = this.#marks;
    if (!marks) return;
    const pupil = marks.pupils[index];
    if (!pupil) {
      this.#view = undefined;
      fill(this.#main, el("div", "overview", ...overviewOf(marks, this.#actions(marks))));
    } else if (this.#view?.shows(pupil)) {
      this.#view.update(marks, pupil);
    } else {
      const first = result !== undefined && result < marks.checks.length ? result : undefined;
      this.#view = new PupilView(marks, pupil, this.keeper, { print: () => this.#print(undefined), next: () => this.#next() }, first);
      fill(this.#main, this.#view.element);
    }
    this.#drawList(marks, pupil ? index : -1);
  }

  /** @param {Class} marks */
  #actions(marks) {
    return [
      button("print-table", "plain", () => this.#print([]), "Print this table"),
      !this.keeper.decide && button("print-sheets", "plain", () => this.printSheets(), "Print every sheet"),
      marks.pupils.some(needsLook) && button("next", "plain strong", () => this.#next(), this.keeper.decide ? "Settle what is open " : "See what is open ", el("kbd", "", "N")),
    ];
  }

  /**
   * @param {Class} marks
   * @param {number} current
   */
  #drawList({ pupils }, current) {
    const link = (/** @type {number} */ i, /** @type {string} */ href, /** @type {string} */ className, /** @type {(string | Node)[]} */ ...children) =>
      el("a", { href, name: href, className, ariaCurrent: i === current ? "page" : null }, ...children);
    const toSettle = pupils.filter(needsLook).length;
    fill(this.#list,
      link(-1, "#class", "whole", el("span", "", "The class"), el("span", toSettle > 0 ? "number unsettled" : "number", toSettle > 0 ? `${toSettle} to settle` : "")),
      ...pupils.flatMap((pupil, i) => [
        pupil.period !== (pupils[i - 1]?.period ?? "") && el("h3", "", pupil.period ? `Period ${pupil.period}` : "No period"),
        link(i, `#pupil-${i}`, isMissing(pupil) ? "missing" : "", el("span", "", pupil.label), el("span", needsLook(pupil) ? "number unsettled" : "number", scoreOf(pupil))),
      ]));
  }

  /** Goes to the next pupil with something to settle, or to the class if there is none. */
  #next() {
    const [pupils, from] = [this.#marks?.pupils ?? [], this.#index];
    const later = pupils.findIndex((pupil, i) => i > from && needsLook(pupil));
    const next = later >= 0 ? later : pupils.findIndex(needsLook);
    this.#go(next === from ? -1 : next);
  }

  /** @param {KeyboardEvent} event */
  #obey(event) {
    const { target } = event;
    if (!this.element.isConnected || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target instanceof Element && target.matches("textarea, select, input")) {
      if (event.key === "Escape") this.#main.focus();
      return;
    }
    const action = this.#keys(event)[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {Record<string, false | undefined | (() => void)>}
   */
  #keys({ shiftKey, repeat, target }) {
    const [view, index, last] = [this.#view, this.#index, (this.#marks?.pupils.length ?? 0) - 1];
    const isOn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
    const settle = (/** @type {"pass" | "fail"} */ verdict) => view && !repeat && (() => (shiftKey ? view.settleRest(verdict) : view.settle(verdict, true)));
    return {
      n: () => this.#next(),
      arrowright: () => this.#go(Math.min(index + 1, last)),
      arrowleft: view && (() => this.#go(index - 1)),
      escape: view && (() => this.#go(-1)),
      arrowdown: view && !isOn(".listings") && (() => view.step(1)),
      arrowup: view && !isOn(".listings") && (() => view.step(-1)),
      " ": view && !isOn("button:not(.look), summary") && view.togglePlay,
      p: settle("pass"),
      f: settle("fail"),
      u: view && (() => view.settle("auto", false)),
      c: view && this.keeper.decide && view.writeComment,
      o: view && !repeat && (() => view.open(false)),
      d: view && !repeat && (() => view.open(true)),
    };
  }

  printSheets() {
    this.#print(this.#everyone());
  }

  #everyone = () => this.#marks?.pupils.filter((pupil) => !pupil.isWaiting && (!isMissing(pupil) || pupil.comment));

  /** @param {Pupil[] | undefined} pupils none for the class's table */
  #print(pupils) {
    this.#toPrint = pupils;
    print();
  }

  /** The table and the sheets are never printed together, or one would be on the back of another. */
  #layOutSheets() {
    const marks = this.#marks;
    const pupils = this.#toPrint ?? (this.#view ? [this.#view.pupil] : this.#everyone());
    if (marks && pupils) fill(this.#sheets, ...pupils.map((pupil) => sheetOf(marks, pupil, this.keeper.code(pupil.work))));
  }
}
