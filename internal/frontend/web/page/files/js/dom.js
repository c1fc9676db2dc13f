// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id} of that kind`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(string | Node)} children
 */
export function draw(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/**
 * @param {Element} button
 * @param {string} name a symbol in icons.svg
 */
export function setIcon(button, name) {
  const use = button.querySelector("use");
  const href = `icons.svg#${name}`;
  if (use?.getAttribute("href") !== href) use?.setAttribute("href", href);
}

/**
 * Leaves the same text alone, so that a selection lasts and a screen reader stays quiet.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Wraps a function so that it is skipped while its argument stays the same.
 * @template T
 * @param {(value: T) => void} show
 * @returns {(value: T) => void}
 */
export function whenChanged(show) {
  let last = "";
  return (value) => {
    const next = JSON.stringify(value);
    if (next !== last) show(value);
    last = next;
  };
}
