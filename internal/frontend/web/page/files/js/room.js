// Joining a room, where the boards of several tabs hear each other. Only the user's click puts a tab in one.

import { showPanel } from "./console.js";
import { byId, onClick, setText } from "./dom.js";
import { host } from "./line.js";
import { on, send } from "./link.js";
import { speak } from "./notify.js";
import { keepRadioInSight } from "./radio.js";
import { keepSetting, setting } from "./storage.js";

const [form, badge] = [byId("join-room"), byId("in-room")];
const field = byId("room-name", HTMLInputElement);

/** It is joined again when a lost connection comes back. */
let joined = "";

form.hidden = host.board !== "socket";
byId("no-rooms").hidden = !form.hidden;
field.value = String(setting("room") ?? "");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (joined || field.value.trim()) send({ type: "join", text: joined ? "" : field.value });
  else field.focus();
});

on("room", ({ name, others, trouble }) => {
  const company = others === 0 ? "nobody else yet" : `${others} other ${others === 1 ? "tab" : "tabs"}`;
  const words = name && `Room ${name}: ${company}`;
  if (name && name !== joined) keepSetting("room", (field.value = name));
  if (words !== badge.title) speak(words || "Left the room.", "room");
  joined = name;
  field.readOnly = name !== "";
  badge.hidden = name === "";
  badge.title = badge.ariaLabel = words;
  setText(byId("room-words"), `${name} · ${others + 1}`);
  setText(byId("join"), name ? "Leave" : "Join");
  setText(byId("room-news"), trouble || (name && `You are in ${name}, with ${company}.`));
  keepRadioInSight(name !== "");
});

on("hello", () => joined && send({ type: "join", text: joined }));
onClick("in-room", () => {
  showPanel("radio");
  byId("radio").scrollIntoView({ block: "nearest" });
});
