// The odds of a matchup.

import { aside, bar, bars, element } from "./dom.js";
import { cornerNames, percent, words } from "./wording.js";

export function matchupView(matchup, round) {
  const { setup, bouts, redWins, blueWins, draws, noContests, methods } = matchup;
  const [red, blue] = cornerNames(setup);
  const start = round ? `after round ${round}` : "from the start";
  const results = [
    [red, "red", redWins],
    [blue, "blue", blueWins],
    ["Draw", "even", draws],
  ];
  if (noContests.count) results.push(["No contest", "even", noContests]);
  const likeliestFirst = methods.toSorted((one, other) => other.all.count - one.all.count);
  return [
    bars(results.map(resultBar)),
    element("h4", {}, "How it ends"),
    bars(likeliestFirst.map(methodBar)),
    aside(`${bouts.toLocaleString("en")} simulated bouts ${start}.`),
  ];
}

function resultBar([label, colour, { fraction }]) {
  return bar(label, percent(fraction), [[colour, fraction]]);
}

function methodBar({ method, all, redWins, blueWins }) {
  return bar(words(method.replace("METHOD_", "")), percent(all.fraction), [
    ["red", redWins.fraction],
    ["blue", blueWins.fraction],
    ["even", Math.max(0, all.fraction - redWins.fraction - blueWins.fraction)],
  ]);
}
