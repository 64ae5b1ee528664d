// The odds of a matchup.

import { aside, bar, bars, element } from "./dom.js";
import { percent, words } from "./wording.js";

export function matchupView({ setup, bouts, redWins, blueWins, draws, noContests, methods }) {
  const results = [
    [setup.red.name, "red", redWins],
    [setup.blue.name, "blue", blueWins],
    ["Draw", "even", draws],
  ];
  if (noContests.count) results.push(["No contest", "even", noContests]);
  const likeliestFirst = methods.toSorted((one, other) => other.all.count - one.all.count);
  return [
    bars(results.map(resultBar)),
    element("h4", {}, "How it ends"),
    bars(likeliestFirst.map(methodBar)),
    aside(`From ${bouts.toLocaleString("en")} simulated bouts.`),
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
