// Asks for a check's ruling, its odds and the charts that it read.

import { getChart, getOdds, resolve } from "./api.js";
import { chartView, revealLitCells } from "./chart.js";
import { CHECK_KINDS } from "./check-kinds.js";
import { byId } from "./dom.js";
import { choice, edition, group, seed } from "./fields.js";
import { oddsView, stepsView } from "./ruling.js";
import { onSubmit } from "./submitting.js";
import { words } from "./wording.js";

export function startCheckForm(editions, roster) {
  const kind = choice("Check", Object.keys(CHECK_KINDS).map((name) => [words(name), name]));
  const common = group({ edition: edition(editions), seed: seed() });
  byId("check-choice").append(kind.node, common.node);

  let inputs;
  function showInputs() {
    inputs = group(CHECK_KINDS[kind.read()](roster));
    byId("check-fields").replaceChildren(inputs.node);
    clearRuling();
  }
  kind.control.addEventListener("change", showInputs);
  showInputs();

  onSubmit(byId("check-form"), byId("check-error"), (signal) =>
    showRuling({ ...common.read(), [kind.read()]: inputs.read() }, signal).catch((error) => {
      if (!signal.aborted) clearRuling();
      throw error;
    }),
  );
}

function clearRuling() {
  for (const id of ["check-error", "sentence", "ruling"]) byId(id).replaceChildren();
}

async function showRuling(check, signal) {
  const [{ ruling }, odds] = await Promise.all([
    resolve({ check }, signal),
    getOdds({ check }, signal),
  ]);
  const ids = [...new Set(ruling.steps.map((step) => step.chart))];
  const replies = await Promise.all(
    ids.map((chart) => getChart({ edition: ruling.edition, chart }, signal)),
  );
  const charts = new Map(replies.map(({ chart }) => [chart.id, chart]));
  byId("sentence").textContent = ruling.sentence;
  byId("ruling").replaceChildren(
    stepsView(ruling, charts),
    ...replies.map(({ chart }) => chartView(chart, ruling.steps)),
    oddsView(odds, ruling),
  );
  revealLitCells(byId("ruling"));
}
