// A pupil's sheet, for printing. It has that pupil's name on every page, and no path or remark, which could name another.

/** @import { Class, Listing, Pupil } from "./types.js" */
import { counted, el, isMissing, listingOf, standing, symbol } from "./parts.js";

/**
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {Listing[]} code
 */
export function sheetOf(marks, pupil, code) {
  const name = el("b", "", pupil.ownName || "Name: ____________________");
  const lacking = pupil.slots.filter(({ isThere }) => !isThere).map(({ extension }) => `.${extension}`);
  const body = isMissing(pupil) ? [el("p", "", "Nothing was handed in.")] : [
    el("p", "total", el("b", "", `${pupil.earned} / ${marks.outOf}`),
      pupil.open > 0 && ` so far, with ${counted(pupil.open, "point")} still to be marked`, pupil.bonus > 0 && el("span", "", `+ ${counted(pupil.bonus, "bonus point")}`)),
    pupil.comment && el("p", "said", pupil.comment),
    el("ol", "verdicts", ...pupil.results.map((_, i) => sheetLine(marks, pupil, i))),
    pupil.versions.length > 0 && lacking.length > 0 && el("p", "soft", `Not handed in: ${lacking.join(", ")}.`),
    el("div", "sheet-code", ...code.map((listing, i) => listingOf(i === 0 ? { ...listing, name: "Your program" } : listing))),
  ];
  // A table's head is repeated on each page.
  return el("table", "sheet",
    el("thead", "", el("tr", "", el("th", "", el("div", "", name, el("span", "", pupil.period && `Period ${pupil.period} · `, marks.title))))),
    el("tbody", "", el("tr", "", el("td", "", ...body))));
}

/**
 * @param {Class} marks
 * @param {Pupil} pupil
 * @param {number} i
 */
function sheetLine({ checks }, { results }, i) {
  const [check, result] = [checks[i], results[i]];
  const kind = standing(check, result);
  const isTold = (kind === "fail" || kind === "unknown") && result.note !== results[i - 1]?.note;
  const points = kind === "unknown" ? "open" : check.bonus ? (kind === "pass" ? `+${check.points}` : "bonus") : `${kind === "pass" ? check.points : 0} / ${check.points}`;
  return el("li", kind, symbol(kind),
    el("span", "", el("b", "", check.says), isTold && el("span", "note", result.note), kind === "fail" && result.hint && el("span", "note", `Hint: ${result.hint}`)),
    el("span", "worth", points));
}
