// Paces a bout's events, and works the buttons that steer them.

import { byId } from "./dom.js";
import { openRing, showEvents } from "./ringside.js";

const EVENT_MILLISECONDS = 300;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const [pause, nextRound, skip] = ["pause", "next-round", "skip"].map(byId);

let bout;
let shown = 0;
let timer;
let onTold;

/** Tells a bout from its start, or waits after `told` events. The listener hears each new count. */
export function play(fought, told, listener) {
  [bout, shown, onTold] = [fought, 0, listener];
  openRing(bout);
  nextRound.hidden = bout.setup.throughRound !== undefined;
  skip.textContent = nextRound.hidden ? "Skip the round" : "Skip to the end";
  if (told === undefined) return playOn(bout);
  setPlaying(false);
  advanceTo(told);
}

/** Goes on with the same bout, which may have gained a round. */
export function playOn(longer) {
  bout = longer;
  setPlaying(!reducedMotion.matches);
  advanceTo(reducedMotion.matches && !isOver() ? endOfRound() : shown + 1);
}

export const stopPlaying = () => setPlaying(false);

const isOver = () => shown === bout.events.length;

function endOfRound() {
  const round = Math.max(1, bout.events[shown].round);
  return bout.events.findLastIndex((event) => event.round <= round) + 1;
}

function advanceTo(count) {
  const told = Math.min(count, bout.events.length);
  showEvents(bout, shown, told);
  shown = told;
  if (isOver()) setPlaying(false);
  // A button that is truly disabled would lose the keyboard's focus.
  for (const button of [pause, nextRound, skip]) button.ariaDisabled = String(isOver());
  onTold(shown);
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
