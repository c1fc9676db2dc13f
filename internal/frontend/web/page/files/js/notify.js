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

/**
 * For a frame that has nothing to play. Another game would be the wrong one.
 * @param {string} text
 */
export function showInstead(text) {
  document.querySelector("main")?.setAttribute("hidden", "");
  const message = make("p", "instead", text);
  message.role = "alert";
  document.body.append(message);
}

export const clearToasts = () => toasts.replaceChildren();

/**
 * A modal dialog covers all that is outside it, and hides it from a screen reader.
 * @param {Element} parent the open dialog, or the body
 */
export const showMessagesIn = (parent) => parent.append(byId("messages"));

/** What waits to be said: the latest of each kind. @type {Map<string, string>} */
const unsaid = new Map();
let speaking = 0;

function speakNext() {
  const [shortestMs, msPerLetter, longestMs] = [900, 60, 5000]; // a countdown of seconds just gets through
  const [next] = unsaid;
  speaking = 0;
  if (!next) return;
  const [kind, text] = next;
  unsaid.delete(kind);
  spoken.replaceChildren(make("span", "", text)); // a new node, so that the same words are read again
  speaking = setTimeout(speakNext, Math.min(Math.max(text.length * msPerLetter, shortestMs), longestMs));
}

/**
 * Tells a screen reader, once it has had time for what came before.
 * @param {string} text replaces what is still unsaid of its kind; "" only withdraws that
 */
export function speak(text, kind = "") {
  if (text) unsaid.set(kind, text);
  else unsaid.delete(kind);
  if (!speaking) speakNext();
}

/** Drops all that was said and to be said, when it is about a program that has gone. */
export function hush() {
  clearTimeout(speaking);
  speaking = 0;
  unsaid.clear();
  spoken.replaceChildren();
}
