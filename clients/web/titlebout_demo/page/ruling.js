// A check's ruling: how it was reached, the charts that it read, and how likely each outcome was.

import { getChart, getOdds, resolve } from "./api.js";
import { chartView, revealLitCells } from "./chart.js";
import { CHECK_KINDS } from "./check-kinds.js";
import { aside, bar, bars, byId, element, panel } from "./dom.js";
import { bandText, percent, sourceText, words } from "./wording.js";

export const kindOf = (message) => Object.keys(CHECK_KINDS).find((kind) => kind in message);
const outcomeOf = (ruling) => JSON.stringify(ruling[kindOf(ruling)]);

export const hasRuling = () => byId("ruling").hasChildNodes();

export function clearRuling() {
  for (const id of ["sentence", "follow-ups", "ruling"]) byId(id).replaceChildren();
}

export async function showRuling(check, signal) {
  const { ruling } = await resolve({ check }, signal);
  const ids = [...new Set(ruling.steps.map((step) => step.chart))];
  const [odds, ...replies] = await Promise.all([
    // With the turned cards, the odds would only say that what happened is certain.
    getOdds({ check: { ...check, cards: [] } }, signal),
    ...ids.map((chart) => getChart({ edition: ruling.edition, chart }, signal)),
  ]);
  const charts = new Map(replies.map(({ chart }) => [chart.id, chart]));
  byId("sentence").textContent = ruling.sentence;
  byId("ruling").replaceChildren(
    stepsView(ruling, charts),
    ...replies.map(({ chart }) => chartView(chart, ruling.steps)),
    oddsView(odds, ruling),
  );
  revealLitCells(byId("ruling"));
  return ruling;
}

function stepsView({ steps, edition, seed }, charts) {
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

function oddsView({ outcomes, denominator }, ruling) {
  const items = outcomes.map(({ ruling: possible, numerator }) => {
    const happened = outcomeOf(possible) === outcomeOf(ruling);
    const label = happened ? element("mark", {}, possible.sentence) : possible.sentence;
    const share = numerator / denominator;
    const figure = `${numerator}/${denominator} · ${percent(share)}`;
    return bar(label, figure, [[happened ? "gold" : "even", share]]);
  });
  return panel("Exact odds", Object.assign(bars(items), { id: "odds" }));
}
