// The small things that the class, a pupil and a sheet are all drawn from. Text only ever goes in as text.

/** @import { Check, Listing, Pupil, Ref, Result } from "./types.js" */
/** @typedef {string | Node | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or just the class
 * @param {...Child} children
 */
export function el(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), typeof properties === "string" ? properties && { className: properties } : properties);
  fill(made, ...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * Replaces an element's children. The focus stays with a control of the same name.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
  const same = focused && parent.querySelector(`[name="${CSS.escape(focused)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/**
 * @param {string} name
 * @param {string} className
 * @param {() => void} onclick
 * @param {...Child} children
 */
export const button = (name, className, onclick, ...children) => el("button", { name, className, type: "button", onclick }, ...children);

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {Ref} ref */
export const refKey = ({ pupil, program }) => `${pupil}/${program}`;

/**
 * A bonus that is not there is no failure.
 * @param {Check} check
 * @param {Result} result
 */
export const standing = (check, { verdict }) => (check.bonus && verdict === "fail" ? "absent" : verdict);

const symbols = { pass: "✓", fail: "✗", unknown: "?", absent: "·" };
const spokenAs = { pass: "pass", fail: "fail", unknown: "open", absent: "no bonus" };

/** @param {keyof typeof symbols} kind */
export const symbol = (kind) => el("span", { className: `mark ${kind}`, role: "img", ariaLabel: spokenAs[kind] }, symbols[kind]);

/** @param {Pupil} pupil */
export const isMissing = (pupil) => pupil.status === "nothing handed in";

/** @param {Result} result */
export const isUnsettled = ({ verdict, isStale }) => verdict === "unknown" || isStale === true;

/** @param {Pupil} pupil */
export const needsLook = (pupil) => !pupil.isWaiting && !isMissing(pupil) && (pupil.status !== "final" || pupil.results.some(isUnsettled));

/** @param {Pupil} pupil */
export const scoreOf = (pupil) => (pupil.isWaiting ? "…" : isMissing(pupil) ? "none" : pupil.score);

/** @param {Pupil} pupil */
export const slotsOf = ({ slots }) =>
  el("span", "slots", ...slots.map(({ extension, isThere }) => (isThere ? el("span", "", extension) : el("del", { title: "not handed in" }, extension))));

/** @param {Listing} listing */
export function listingOf({ file, name, lines, isCut }) {
  const code = el("ol", "code", ...lines.map((spans) => el("li", "", ...spans.map(([text, kind]) => (kind ? el("span", kind, text) : text)))));
  code.dataset.file = file;
  return el("div", "listing", el("h3", "", name), code, isCut && el("p", "soft", "The rest is too long to show."));
}

/**
 * Marks a line among some listings, and no other.
 * @param {Element} parent
 * @param {{file?: string, line?: number} | undefined} place
 */
export function markLine(parent, place) {
  parent.querySelector(".blamed")?.classList.remove("blamed");
  const listings = [...parent.querySelectorAll("ol")];
  const line = (place?.file ? listings.find(({ dataset }) => dataset.file === place.file) : listings[0])?.children[(place?.line ?? 0) - 1];
  line?.classList.add("blamed");
  return line;
}
