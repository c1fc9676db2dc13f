// A game's best score. It is kept here, since not every game saves its own.

import { byId, onClick, setText } from "./dom.js";
import { on } from "./link.js";
import { onOpened, restart } from "./programs.js";
import { onWrittenElsewhere, read, write } from "./storage.js";

/** "" for a program that has none, or whose rules have been edited. */
let key = "";

/** As the board last said. @type {number | null} */
let ofThisPlay = null;

/** @returns {number} */
const kept = () => read(key, Number.isSafeInteger) ?? 0;

function show() {
  byId("best").hidden = !key;
  if (key) setText(byId("best-score"), `Your best: ${Math.max(kept(), ofThisPlay ?? 0)}`);
}

export function forgetBest() {
  if (key) write(key, null);
}

onOpened((_, { game }) => {
  key = game?.hasScore ? `best:${game.name}` : "";
  ofThisPlay = null;
  show();
});

on("view", ({ best }) => {
  if (!key || best === ofThisPlay) return;
  if (ofThisPlay !== null && best > kept()) write(key, best);
  ofThisPlay = best;
  show();
});

onWrittenElsewhere((written) => written === key && show());
onClick("retry", restart);
