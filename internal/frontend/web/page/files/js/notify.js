// Passing messages, for the eye and for a screen reader.

import { byId, make } from "./dom.js";

const toasts = byId("toasts");
const spoken = byId("spoken");

/**
 * @param {string} text
 * @param {string} className
 */
function toast(text, className) {
  const most = 3;
  const msToRead = 3000 + 70 * text.length;
  const made = make("p", className, text);
  toasts.replaceChildren(...[...toasts.children].filter((old) => old.textContent !== text).slice(1 - most), made);
  setTimeout(() => made.remove(), msToRead);
}

/** @param {string} text */
export const note = (text) => toast(text, "toast");

/** @param {string} text */
export const complain = (text) => toast(text, "toast trouble");

export const clearToasts = () => toasts.replaceChildren();

/**
 * A modal dialog covers all that is outside it, and hides it from a screen reader.
 * @param {HTMLElement} parent the open dialog, or the body
 */
export const showMessagesIn = (parent) => parent.append(byId("messages"));

/** @param {string} text */
export function speak(text) {
  spoken.replaceChildren(make("span", "", text)); // a new node, so that the same words are read again
}
