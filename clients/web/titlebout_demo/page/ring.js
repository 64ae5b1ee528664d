// The bout in the ring, whether the browser keeps it or the server: tells it, and then offers orders and odds.

import { byId } from "./dom.js";
import { clearOdds, showChances, showOdds } from "./odds.js";
import { hideOrders, showOrders } from "./orders.js";
import { play, playOn, stopPlaying } from "./playback.js";
import { dropQuestion, holdButtons } from "./presses.js";

let shown, bout;

/**
 * `given` has the player's `side`, if any, the chart of the tactics' `effects`, the `progress` so far, `onProgress`,
 * which hears of each change to that, and `send`, which takes an order.
 */
export function showBout(fought, given) {
  [bout, shown] = [fought, given];
  holdButtons("bout");
  clearOdds();
  showChances(shown.progress.chances, shown.side, bout.setup);
  play(bout, shown.progress.told, onTold);
}

/** The same bout has gained a round, or has ended. */
export function showMore(longer) {
  bout = longer;
  playOn(bout);
}

export function clearRing() {
  stopPlaying();
  clearOdds();
  dropQuestion();
  byId("ringside").hidden = true;
}

const note = (news) => shown.onProgress(Object.assign(shown.progress, news));

function onTold(told) {
  const { side, effects, progress, send } = shown;
  const { round, finished, winner, setup } = bout;
  const isAllTold = told === bout.events.length;
  note({ told, isOver: isAllTold && finished });
  // Orders and odds wait for the commentary, or they would give the round away.
  if (!side || !isAllTold) return hideOrders();
  if (finished) {
    hideOrders();
    // Odds that are still on their way would overwrite the result.
    clearOdds();
    return noteChance(round, Number(winner === `WINNER_${side.toUpperCase()}`));
  }
  const [state, onChange] = [bout[side], (order) => note({ order })];
  if (state.legalOrders) showOrders({ state, side, effects, order: progress.order, onChange, send });
  else hideOrders();
  showOdds({ resume: setup }, { round, side, onChance: (share) => noteChance(round, share) });
}

function noteChance(round, share) {
  const others = shown.progress.chances.filter((each) => each.round !== round);
  note({ chances: [...others, { round, share }].sort((one, other) => one.round - other.round) });
  showChances(shown.progress.chances, shown.side, bout.setup);
}
