// What costs the board work is sent only while someone is there to hear or see it.

/** @import { Wants } from "../../messages.js" */
import { on, send } from "./link.js";

/** @type {Wants} */
let wants = { sound: false, data: "" };

/** @param {Partial<Wants>} changes */
export function want(changes) {
  const before = JSON.stringify(wants);
  wants = { ...wants, ...changes };
  if (JSON.stringify(wants) !== before) send({ type: "want", wants });
}

on("hello", () => send({ type: "want", wants }));
