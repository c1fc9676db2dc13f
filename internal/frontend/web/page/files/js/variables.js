// The variables of each scope. An element lasts as long as what it shows,
// so that a click or the focus is not lost while the program plays.

/** @import { Place, Scope, Variable } from "../../messages.js" */
import { move } from "./debugger.js";
import { byId, make, setText } from "./dom.js";
import { preview } from "./preview.js";

/**
 * Gives an element one child for each item, and keeps those that it has.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => HTMLElement} create
 */
function childrenFor(parent, items, keyOf, create) {
  const keys = new Set(items.map(keyOf));
  const old = new Map(/** @type {HTMLElement[]} */ ([...parent.children]).map((child) => [child.dataset.key ?? "", child]));
  for (const [key, child] of old) if (!keys.has(key)) child.remove();
  return items.map((item, i) => {
    const child = old.get(keyOf(item)) ?? create(item);
    child.dataset.key = keyOf(item);
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
    return child;
  });
}

/**
 * @param {Scope} scope
 * @param {string} name
 */
function newRow(scope, name) {
  const row = make("button", "variable", make("span", "name", name), " ", make("span", "value"), " ", make("span", "remark"));
  row.title = `Go back to the line that last changed ${name}`;
  row.addEventListener("click", () => move({ to: "change", scope: { ...scope, variables: [] }, name }));
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {Variable} variable
 * @param {boolean} hidesGlobal
 */
function fillRow(row, { value, image, changed }, hidesGlobal) {
  const [, shown, remark] = row.children;
  row.classList.toggle("changed", changed);
  setText(remark, hidesGlobal ? "not the global one" : "");
  if (shown.textContent === value) return;
  shown.replaceChildren(...(image ? [preview(image), make("span", "unseen", value)] : [value]));
}

/** @param {Scope} scope */
function titleOf(scope) {
  const special = { "<listcomp>": "A list being made", "<stdin>": "At the prompt", "<string>": "In exec" }[scope.function || scope.file];
  if (special) return special;
  if (scope.function) return scope.function.startsWith("<") ? scope.function : `${scope.function}()`;
  return scope.depth === 1 ? "Globals" : `Globals of ${scope.file}`;
}

const newSection = () => make("section", "scope", make("h3", "", make("button", "", make("b", ""), " ", make("span", ""))), make("div", "variables"));

/** Scrolls to the innermost call, or in the main program to what has changed. scrollIntoView would move the page too. */
export function revealInnermost() {
  const list = byId("scopes");
  const last = list.lastElementChild;
  const wanted = last?.querySelector(".changed") ?? (list.children.length > 1 ? last : null);
  if (!wanted) return;
  const [box, view] = [wanted.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(Math.max(box.bottom - view.bottom, 0), box.top - view.top);
}

/**
 * @param {Scope[]} scopes
 * @param {(place: Place) => string} nameOf
 * @param {(scope: Scope) => void} choose for a click on a call
 */
export function showScopes(scopes, nameOf, choose) {
  const sections = childrenFor(byId("scopes"), scopes, (scope) => `${scope.depth} ${scope.file} ${scope.function}`, newSection);
  scopes.forEach((scope, i) => {
    const [heading, list] = sections[i].children;
    const call = /** @type {HTMLButtonElement} */ (heading.children[0]);
    setText(call.children[0], titleOf(scope));
    setText(call.children[1], nameOf(scope));
    call.disabled = nameOf(scope) === "";
    call.onclick = () => choose(scope);
    const globals = scopes.find((other) => scope.function && !other.function && other.file === scope.file)?.variables ?? [];
    const rows = childrenFor(list, scope.variables, ({ name }) => name, ({ name }) => newRow(scope, name));
    scope.variables.forEach((variable, j) => fillRow(rows[j], variable, globals.some(({ name }) => name === variable.name)));
  });
}
