// The odds of the bout on the page, and the player's chance of winning it.

import { simulateMatchup } from "./api.js";
import { chanceView } from "./chance.js";
import { byId } from "./dom.js";
import { matchupView } from "./matchup.js";
import { task } from "./task.js";
import { percent } from "./wording.js";

const MATCHUP_BOUTS = 10_000;
// Without a seed, a reload or another tab would show another chance.
const ODDS_SEED = "1";
const counting = task("matchup", "matchup-error");

export function clearOdds() {
  counting.cancel();
  byId("matchup").replaceChildren();
}

/** If a `side` is coached, `onChance` hears its share of the wins after this `round`. */
export function showOdds(request, { round, side, onChance } = {}) {
  const sayChance = (textContent) => Object.assign(byId("chance"), { textContent, className: side ?? "" });
  counting.run(async (signal) => {
    byId("matchup").replaceChildren();
    sayChance("…");
    const asked = { seed: ODDS_SEED, ...request, bouts: MATCHUP_BOUTS };
    const { matchup } = await simulateMatchup(asked, signal).catch((error) => {
      if (!signal.aborted) sayChance("not known");
      throw error;
    });
    byId("matchup").replaceChildren(...matchupView(matchup, round));
    if (!side) return;
    const { fraction } = matchup[`${side}Wins`];
    sayChance(percent(fraction));
    onChance(fraction);
  });
}

export function showChances(chances, side, setup) {
  byId("chances").replaceChildren(...(chances.length ? chanceView(chances, side, setup.options.rounds) : []));
}
