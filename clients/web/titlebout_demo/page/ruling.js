// How a ruling was reached, and how likely each outcome was.

import { CHECK_KINDS } from "./check-kinds.js";
import { aside, bar, bars, element, panel } from "./dom.js";
import { bandText, percent, sourceText, words } from "./wording.js";

export const kindOf = (message) => Object.keys(CHECK_KINDS).find((kind) => kind in message);
const outcomeOf = (ruling) => JSON.stringify(ruling[kindOf(ruling)]);

export function stepsView({ steps, edition, seed }, charts) {
  const items = steps.map((step) => stepView(step, charts.get(step.chart)));
  return panel(
    "Steps",
    items.length ? element("ol", {}, items) : element("p", {}, "This check reads no chart."),
    aside(sourceText(edition, seed)),
  );
}

function stepView(step, chart) {
  const { roll, modifiers, modifiedRoll, band, card } = step;
  const working = [
    chart.columns.length > 1 && `column ${words(step.column)}`,
    roll !== undefined && `${chart.key.replaceAll("_", " ")} ${roll}`,
    ...modifiers.map(({ reason, amount }) => `${reason} ${amount < 0 ? "" : "+"}${amount}`),
    modifiedRoll !== roll && `modified to ${modifiedRoll}`,
    band ? `band ${bandText(band)}` : "not read",
    card && card.judge !== "JUDGE_LEAN_UNSPECIFIED" && words(card.judge).toLowerCase(),
  ];
  return element(
    "li",
    {},
    element("b", {}, chart.title),
    `: ${working.filter(Boolean).join(", ")}. ${step.text}`,
    step.note !== "" && aside(step.note),
  );
}

export function oddsView({ outcomes, denominator }, ruling) {
  const items = outcomes.map(({ ruling: possible, numerator }) => {
    const happened = outcomeOf(possible) === outcomeOf(ruling);
    const label = happened ? element("mark", {}, possible.sentence) : possible.sentence;
    const share = numerator / denominator;
    const figure = `${numerator}/${denominator} · ${percent(share)}`;
    return bar(label, figure, [[happened ? "gold" : "even", share]]);
  });
  return panel("Exact odds", Object.assign(bars(items), { id: "odds" }));
}
