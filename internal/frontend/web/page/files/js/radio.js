// The radio's panel: its log, and handing the board a packet. It stays out of sight until the radio is used.

/** @import { Project } from "./project.js" */
/** @import { Packet } from "../../messages.js" */
import { showPanel } from "./console.js";
import { byId, make, setText } from "./dom.js";
import { on, send } from "./link.js";
import { speak } from "./notify.js";
import { lineup, onOpened } from "./programs.js";
import { numberTag } from "./seat.js";
import { formatTime } from "./transport.js";

const [log, tab, missed] = [byId("packets"), byId("show-radio"), byId("missed")];
const field = byId("packet", HTMLInputElement);
const mostRows = 100;

/** How many packets there are up to the end of the log. */
let count = 0;
let boards = 1;

/** The project that has been seen to use the radio. A restart leaves the panel as it is. @type {Project | undefined} */
let user;

/** @type {Project | undefined} */
let playing;

/** The board whose packet nobody got, which is explained below the boards for a while. */
let unheardFrom = 0;
let explaining = 0;

let isKeptInSight = false;

function showControls() {
  tab.hidden = boards === 1 && user !== playing && !isKeptInSight;
  byId("add-board").hidden = user !== playing || boards > 1;
  if (tab.hidden && tab.ariaPressed === "true") showPanel("console");
}

/** @param {boolean} isKept whatever the program */
export function keepRadioInSight(isKept) {
  isKeptInSight = isKept;
  showControls();
}

/** @param {Packet} packet */
function row({ ms, from, says, group, fate, unheard }) {
  const sender = from === 0 ? make("span", "outside", "in") : boards > 1 ? numberTag(from) : make("span", "outside", "sent");
  const what = make("span", "what", make("code", "", says), ` on group ${group}`);
  return make("li", unheard ? "unheard" : "", make("span", "when", formatTime(ms)), sender, what, make("span", "fate", fate));
}

/** @param {Packet | undefined} packet */
function explain(packet) {
  const lingerMs = 6000;
  const words = packet ? `Board ${packet.from} sent on group ${packet.group}, but ${packet.fate}.` : "";
  if (words !== missed.textContent) speak(words, "missed");
  setText(missed, words);
  unheardFrom = packet?.from ?? 0;
  clearTimeout(explaining);
  if (packet) explaining = setTimeout(explain, lingerMs);
}

on("packets", ({ first, packets, areNew }) => {
  if (first > count) log.replaceChildren();
  for (; count > first && log.lastChild; count--) log.lastChild.remove();
  log.append(...packets.map(row));
  count = first + packets.length;
  while (log.childElementCount > mostRows) log.firstChild?.remove();

  if (!areNew) return explain(undefined);
  const telling = packets.findLast(({ from, onAir, unheard }) => from > 0 && !onAir && (unheard || from === unheardFrom));
  if (telling) explain(telling.unheard ? telling : undefined);
});

on("view", ({ usesRadio }) => {
  if (!usesRadio || user === playing) return;
  user = playing;
  showControls();
});

onOpened((project, { chosen }) => {
  const wasAlone = boards === 1;
  [playing, boards, count] = [project, lineup()?.seats.length ?? 1, 0];
  log.replaceChildren();
  explain(undefined);
  field.placeholder = field.ariaLabel = `Hand ${boards > 1 ? `board ${chosen}` : "the board"} a packet, such as hello`;
  showControls();
  if (wasAlone && boards > 1) showPanel("radio");
});

byId("hand-packet").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field.value !== "") send({ type: "packet", text: field.value });
  field.select();
});
