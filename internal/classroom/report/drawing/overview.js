// The class at a glance: the tally, the commonest failure, the table, and the files that are nobody's.

/** @import { Class, Pupil } from "./types.js" */
/** @import { Child } from "./parts.js" */
import { counted, el, isMissing, needsLook, scoreOf, slotsOf, standing, symbol } from "./parts.js";

/**
 * @param {Class} marks
 * @param {Child[]} actions
 */
export function overviewOf(marks, actions) {
  const { tally, commonest } = marks;
  const toSettle = marks.pupils.filter(needsLook).length;
  const tile = (/** @type {number} */ count, /** @type {string} */ what, kind = "") => el("li", count > 0 ? kind : "", el("b", "", String(count)), what);
  return [
    el("header", "heading", el("h2", "", marks.title), el("span", "soft", `out of ${counted(marks.outOf, "point")}`), el("span", "actions", ...actions)),
    el("div", "summary",
      el("ul", "tally",
        tile(tally.handedIn, "handed in"),
        tally.missing > 0 && tile(tally.missing, "handed in nothing"),
        tile(tally.passing, "have full marks", "pass"),
        tile(toSettle, "to settle", "unknown")),
      commonest && el("p", "commonest",
        el("span", "soft", `The commonest failure: ${commonest.pupils} of ${counted(tally.handedIn, "pupil")}`),
        el("b", "", symbol("fail"), " ", commonest.says),
        commonest.note && el("span", "soft", `“${commonest.note}”`))),
    el("section", { className: "panel glance", ariaLabel: "The class at a glance" }, tableOf(marks), legend()),
    listOf("Files that matched nobody", marks.strays.map(({ path, reason }) => [path, reason]), true),
    listOf("Your decisions that fit no one pupil or check here", marks.orphans.map((name) => [name, "kept, in case it comes back"]), true),
    listOf("Passed over", marks.asides.map(({ path, reason, files }) => [path, files > 1 ? `${files} files: ${reason}` : reason]), false),
    marks.unchecked && el("p", "soft", `Not checked: ${marks.unchecked}.`),
  ];
}

/** @param {Class} marks */
function tableOf(marks) {
  const heading = (/** @type {string} */ text) => el("th", { scope: "col" }, text);
  const column = (/** @type {number} */ i) => (marks.checks[i].bonus ? "check bonus" : "check");
  const passes = (/** @type {number} */ i) => marks.pupils.filter(({ results }) => results[i].verdict === "pass").length;
  return el("table", "",
    el("thead", "", el("tr", "",
      heading("Period"), heading("Pupil"),
      ...marks.checks.map(({ id, says }, i) => el("th", { scope: "col", className: column(i), title: says }, el("span", "", id.replaceAll("_", " ")))),
      heading("Mark"), heading("Handed in"))),
    el("tbody", "", ...marks.pupils.map((pupil, index) => rowOf(marks, pupil, index))),
    el("tfoot", "", el("tr", "", el("td", ""), el("th", { scope: "row" }, "Passing"), ...marks.checks.map((_, i) => el("td", column(i), String(passes(i)))), el("td", { colSpan: 2 }))));
}

/**
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {number} index
 */
function rowOf({ checks }, pupil, index) {
  const remarks = [pupil.question?.text, ...pupil.flags, ...pupil.remarks].filter(Boolean);
  const cells = pupil.results.map((result, i) =>
    el("td", { className: `check${checks[i].bonus ? " bonus" : ""}${result.byTeacher ? " yours" : ""}`, title: result.note },
      el("a", { href: `#pupil-${index}-${i}`, tabIndex: -1 }, symbol(standing(checks[i], result)))));
  const lacksProgram = !pupil.versions.some(({ hasProgram }) => hasProgram) && !pupil.results.some(({ byTeacher }) => byTeacher);
  const instead = pupil.isWaiting ? "waiting to be played" : isMissing(pupil) ? pupil.status : lacksProgram ? "there is no program" : "";
  return el("tr", "",
    el("td", "soft", pupil.period),
    el("th", { scope: "row" }, el("a", { href: `#pupil-${index}` }, pupil.label), remarks.length > 0 && el("span", { className: "flag", title: remarks.join(" ") }, "!")),
    ...(instead ? [el("td", { className: "soft instead", colSpan: checks.length }, instead)] : cells),
    el("td", `number${needsLook(pupil) ? " unsettled" : ""}`, pupil.isWaiting || isMissing(pupil) ? "" : scoreOf(pupil)),
    el("td", "", pupil.versions.length > 0 && slotsOf(pupil)));
}

const legend = () =>
  el("p", "legend",
    el("span", "", symbol("pass"), " pass"), el("span", "", symbol("fail"), " fail"), el("span", "", symbol("unknown"), " open, for you to decide"),
    el("span", "", symbol("absent"), " no bonus"), el("span", "yours", symbol("pass"), " your decision"), el("span", "", el("span", "flag", "!"), " a remark on the files"));

/**
 * @param {string} title
 * @param {string[][]} items each a name and what is said of it
 * @param {boolean} open
 */
const listOf = (title, items, open) =>
  items.length > 0 && el("details", { className: "panel others", open },
    el("summary", "", `${title} (${items.length})`), el("ul", "", ...items.map(([name, said]) => el("li", "", el("code", "", name), `: ${said}`))));
