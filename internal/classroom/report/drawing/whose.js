// Whose work a pupil's is, and which version counts.

/** @import { Class, Decision, Pupil, Version } from "./types.js" */
import { button, el, slotsOf } from "./parts.js";

/** @typedef {((decisions: Decision[]) => void) | undefined} Decide */

/** @param {Pupil} pupil */
const programsOf = ({ versions }) => versions.map(({ ref }) => ref.program ?? "");

/**
 * @param {Pupil} pupil
 * @param {Version} version
 * @returns {Decision}
 */
const choosing = (pupil, { ref }) => ({ ...ref, about: "choose", among: programsOf(pupil) });

/**
 * Says again what the teacher had decided, about the program as it now is.
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {boolean} keep or else the judge's verdicts return
 */
function renewing({ checks }, pupil, keep) {
  /** @type {Decision[]} */
  const decisions = pupil.results.flatMap(({ isStale, verdict }, i) => (isStale ? { ...pupil.ref, about: "verdict", check: checks[i].id, value: keep ? verdict : "auto" } : []));
  if (pupil.commentIsStale) decisions.push({ ...pupil.ref, about: "comment", value: keep ? pupil.comment : "" });
  if (pupil.hasNewer && keep) decisions.push({ ...pupil.ref, about: "choose", among: programsOf(pupil) });
  return decisions;
}

/**
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {Decide} decide
 */
export function noticesOf(marks, pupil, decide) {
  const { question, flags, ref } = pupil;
  const isStale = pupil.commentIsStale || pupil.results.some((result) => result.isStale);
  return [
    question && el("p", "notice", el("span", "", question.text), ...(decide ? [
      ...question.others.map((other, i) => button(`is-${i}`, "small", () => decide([{ ...ref, about: "join", other: other.ref }]), `It is ${other.heading}`)),
      button("differs", "small", () => decide(question.others.map((other) => ({ ...ref, about: "differs", other: other.ref }))), "Another pupil"),
    ] : [])),
    pupil.isUnnamed && decide && el("p", "notice", el("span", "", "Nothing says whose this is."), joiner(marks, pupil, decide)),
    flags.length > 0 && el("p", "notice", el("span", "", flags.join(" ")),
      decide && button("keep", "small", () => decide(renewing(marks, pupil, true)), "Keep my decisions"),
      decide && isStale && button("afresh", "small", () => decide(renewing(marks, pupil, false)), "Mark it afresh")),
    versionsOf(pupil, decide),
  ];
}

/**
 * @param {Pupil} pupil
 * @param {Decide} decide
 */
function versionsOf(pupil, decide) {
  const versions = pupil.versions.filter(({ hasProgram }) => hasProgram);
  return versions.length > 1 && el("div", { className: "versions", role: "group", ariaLabel: "The version that counts" }, ...versions.map((version, i) =>
    el("button", { type: "button", name: `version-${i}`, ariaPressed: String(version.isChosen), disabled: !decide, onclick: () => decide?.([choosing(pupil, version)]) },
      el("b", "", version.date || `Version ${i + 1}`, version.isChosen && " · counts"), el("span", "", version.name, version.score && ` · ${version.score}`))));
}

/**
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {NonNullable<Decide>} decide
 */
function joiner({ pupils }, pupil, decide) {
  const others = pupils.filter((other) => other !== pupil && !other.isUnnamed);
  const list = el("select", { name: "owner", ariaLabel: "The pupil whose work this is" }, el("option", "", "This is the work of…"), ...others.map(({ heading }) => el("option", "", heading)));
  const join = () => list.selectedIndex > 0 && decide([{ ...pupil.ref, about: "join", other: others[list.selectedIndex - 1].ref }]);
  return el("span", "joiner", list, button("join", "small", join, "Join"));
}

/**
 * Every file of a pupil, and what was odd about them.
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {Decide} decide
 */
export function filesOf(marks, pupil, decide) {
  const part = (/** @type {Version} */ { ref }) => decide?.([{ ...ref, about: "part", among: programsOf(pupil), other: pupil.listedAs }]);
  return pupil.versions.length === 0 ? [] : [
    el("h3", "", "Files ", slotsOf(pupil)),
    pupil.remarks.length > 0 && el("ul", "remarks", ...pupil.remarks.map((remark) => el("li", "", remark))),
    ...pupil.versions.map((version, i) => el("div", "handed",
      el("ul", "", ...version.files.map((path) => el("li", "", el("code", "", path)))),
      el("span", "soft", version.date),
      decide && (pupil.versions.length > 1 || pupil.listedAs) && button(`part-${i}`, "small", () => part(version), "Not this pupil's"))),
    decide && !pupil.isUnnamed && marks.pupils.length > 1 && joiner(marks, pupil, decide),
  ];
}
