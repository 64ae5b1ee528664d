// Asks for a check's ruling, its odds and the charts that it read.

import { getChart, getOdds, resolve } from "./api.js";
import { turnedCards } from "./cards.js";
import { chartView, revealLitCells } from "./chart.js";
import { CHECK_KINDS, FIRST_NUMBERS } from "./check-kinds.js";
import { button, byId } from "./dom.js";
import { choice, edition, group, seed } from "./fields.js";
import { kindOf, oddsView, stepsView } from "./ruling.js";
import { fieldAt, onSubmit, task } from "./task.js";
import { words } from "./wording.js";

/** Gives the function that sets the roster, and with that shows the form. */
export function startCheckForm(editions) {
  const asking = task("check-form", "check-error");
  const kind = choice("Check", Object.keys(CHECK_KINDS).map((name) => [words(name), name]));
  const common = group({ edition: edition(editions), seed: seed() });
  const fighters = {};
  let roster, inputs, cards;
  // The follow-ups of earlier rulings that have not been made yet.
  let pending = [];

  /** The fighters stay from one check to the next, with every rating that was typed for them. */
  function keepFighters() {
    for (const role of ["fighter", "puncher"].filter((name) => inputs?.parts[name])) {
      const [old, card] = [fighters[role], inputs.parts[role].read()];
      const ratings = { ...old?.ratings, ...card.ratings };
      fighters[role] = card.name || old?.name ? card : { ...old, ...card, ratings };
    }
  }

  function showInputs(known) {
    keepFighters();
    inputs = group(CHECK_KINDS[kind.read()](roster));
    cards = turnedCards(FIRST_NUMBERS[kind.read()]);
    for (const [name, field] of Object.entries(inputs.parts)) {
      if (fighters[name]) field.write(fighters[name]);
      else if (known) field.write(known[name]);
    }
    byId("check-fields").replaceChildren(inputs.node, cards.node);
    // A seed that has been used would give the next check the same roll.
    if (byId("ruling").hasChildNodes()) common.parts.seed.write("");
    asking.cancel();
    clearRuling();
  }

  function offer(followUps, manual) {
    // Nothing is left to check in a bout that has been stopped.
    const isOver = followUps.some((next) => next.stoppageTime);
    const offered = [...followUps, ...(isOver ? [] : pending)];
    const followUp = (next) => () => {
      pending = offered.filter((other) => other !== next);
      kind.write(kindOf(next));
      common.parts.edition.write(next.edition);
      showInputs(next[kind.read()]);
      submit(manual, true);
    };
    byId("follow-ups").replaceChildren(
      ...offered.map((next) => button(`Next: ${words(kindOf(next))}`, followUp(next))),
    );
  }

  /** A ruling cannot know every input of its follow-up, which is no mistake of the player's. */
  function askForInputs({ faults = [] }, request) {
    const wanted = faults.map((fault) => fieldAt(fault, request));
    if (!wanted.length || !wanted.every((field) => field.control)) return undefined;
    wanted[0].control.focus();
    return `Fill in ${wanted.map((field) => `“${field.label}”`).join(", ")} and whatever else applies.`;
  }

  function submit(manual = false, isFollowUp = false) {
    const fields = { parts: { check: { parts: { ...common.parts, cards, [kind.read()]: inputs } } } };
    asking.run(async (signal) => {
      const check = { ...common.read(), cards: cards.read(), manual, [kind.read()]: inputs.read() };
      try {
        const { followUps } = await showRuling(check, signal);
        // Someone who has turned this card will turn the next one too.
        offer(followUps, manual || check.cards.length > 0);
      } catch (error) {
        signal.throwIfAborted();
        clearRuling();
        const request = cards.askAfter(error) ?? (isFollowUp && askForInputs(error, fields));
        if (!request) throw error;
        byId("sentence").textContent = request;
      }
      byId("verdict").scrollIntoView({ block: "nearest" });
    }, fields);
  }

  byId("check-choice").append(kind.node, common.node);
  kind.control.addEventListener("change", () => {
    pending = [];
    showInputs();
  });
  // A reply that is on its way is for the form as it was.
  const form = byId("check-form");
  form.addEventListener("input", () => form.ariaBusy === "true" && asking.cancel());
  onSubmit("check-form", submit);
  return (loaded) => {
    roster = loaded;
    showInputs();
  };
}

function clearRuling() {
  for (const id of ["sentence", "follow-ups", "ruling"]) byId(id).replaceChildren();
}

async function showRuling(check, signal) {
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
