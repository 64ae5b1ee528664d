// Asks for a bout and its odds.

import { simulateBout, simulateMatchup } from "./api.js";
import { aside, byId } from "./dom.js";
import { edition, fighter, group, seed } from "./fields.js";
import { matchupView } from "./matchup.js";
import { play, stop } from "./playback.js";
import { onSubmit } from "./submitting.js";

const MATCHUP_BOUTS = 10_000;

export function startBoutForm(editions, roster) {
  const fields = group({
    red: fighter("Red corner", roster, 0),
    blue: fighter("Blue corner", roster, 1),
    options: group({ edition: edition(editions) }),
    seed: seed(),
  });
  byId("bout-fields").append(fields.node);

  onSubmit(byId("bout-form"), byId("bout-error"), async (signal) => {
    stop();
    const request = fields.read();
    const { bout } = await simulateBout({ ...request, events: true }, signal);
    play(bout);
    byId("matchup").replaceChildren(aside("No odds yet."));
    const many = { ...request, seed: bout.setup.seed, bouts: MATCHUP_BOUTS };
    const { matchup } = await simulateMatchup(many, signal);
    byId("matchup").replaceChildren(...matchupView(matchup));
  });
}
