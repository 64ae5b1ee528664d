// Paces a finished bout's events, and works the buttons that steer them.

import { byId } from "./dom.js";
import { openRing, showEvents } from "./ringside.js";

const EVENT_MILLISECONDS = 300;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const [pause, nextRound, skip] = ["pause", "next-round", "skip"].map(byId);

let bout;
let shown = 0;
let timer;

export function play(fought) {
  bout = fought;
  shown = 0;
  openRing(bout);
  setPlaying(!reducedMotion.matches);
  advanceTo(reducedMotion.matches ? endOfRound() : 1);
}

export function stop() {
  setPlaying(false);
  byId("ringside").hidden = true;
}

const isOver = () => shown === bout.events.length;

function endOfRound() {
  const round = Math.max(1, bout.events[shown].round);
  return bout.events.findLastIndex((event) => event.round <= round) + 1;
}

function advanceTo(count) {
  showEvents(bout, shown, count);
  shown = count;
  if (isOver()) setPlaying(false);
  // A button that is truly disabled would lose the keyboard's focus.
  for (const button of [pause, nextRound, skip]) button.ariaDisabled = String(isOver());
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => advanceTo(shown + 1), EVENT_MILLISECONDS) : undefined;
  pause.textContent = playing ? "Pause" : "Play";
}

function untilOver(button, action) {
  button.addEventListener("click", () => isOver() || action());
}

untilOver(pause, () => setPlaying(timer === undefined));
untilOver(nextRound, () => advanceTo(endOfRound()));
untilOver(skip, () => advanceTo(bout.events.length));
