// Shows a bout as far as it has been told: corners, clock, commentary and scorecards.

import { clearCommentary, comment } from "./commentary.js";
import { aside, byId, element } from "./dom.js";
import { scorecardsView } from "./scorecards.js";
import { clockText, sourceText } from "./wording.js";

const SIDES = { SIDE_RED: "red", SIDE_BLUE: "blue" };
const kinds = (...names) => new Set(names.map((name) => `EVENT_KIND_${name}`));
const STRESSED = kinds("ROUND_START", "HEAVY_PUNCH", "KNOCKDOWN", "BELL", "TECHNICAL_KNOCKOUT", "RESULT");
const ANNOUNCED = kinds("ROUND_START", "BELL", "RESULT");

export function openRing({ setup, language, notes, isHosted }) {
  clearCommentary();
  byId("standing").textContent = "";
  byId("commentary").lang = byId("standing").lang = language;
  // Each round of a hosted game has a seed of its own.
  const seed = isHosted ? undefined : setup.seed;
  byId("bout-source").textContent = [sourceText(setup.options.edition, seed), ...notes].join(". ");
  byId("ringside").hidden = false;
}

/** Tells the events from index `from` up to, but not including, `to`. */
export function showEvents(bout, from, to) {
  const { setup, events } = bout;
  const [past, fresh] = [events.slice(0, to), events.slice(from, to)];
  const { round, elapsedSeconds } = past.at(-1) ?? { round: 0, elapsedSeconds: 0 };
  // `lastRound` alone would tell of the doctor's word before he has given it.
  const isShortened = past.some((event) => event.ruling?.doctor?.decision === "DOCTOR_DECISION_ONE_MORE_ROUND");
  const rounds = isShortened ? bout.lastRound : setup.options.rounds;
  byId("round").textContent = `Round ${round || 1} of ${rounds}`;
  byId("time").textContent = clockText(elapsedSeconds);
  for (const [side, colour] of Object.entries(SIDES)) {
    const own = past.filter((event) => event.fighter === side && event.round === round);
    byId(`${colour}-corner`).replaceChildren(...cornerView(setup[colour], own));
  }
  const scores = past.filter((event) => event.kind === "EVENT_KIND_SCORE").length;
  const scoredRounds = Math.floor(scores / bout.scorecards.length);
  byId("scorecards").replaceChildren(...scorecardsView(bout, scoredRounds, rounds));
  const news = fresh.findLast((event) => ANNOUNCED.has(event.kind));
  if (news) byId("standing").textContent = news.commentary;
  comment(fresh.map(lineView));
}

function cornerView({ name, nickname }, eventsOfRound) {
  const points = eventsOfRound.reduce((sum, event) => sum + event.points, 0);
  const tally = element("p", {}, element("b", {}, points), " scored this round");
  return [element("h3", {}, name), aside(nickname), tally];
}

function lineView({ kind, fighter, elapsedSeconds, commentary }) {
  const time = element("span", { className: SIDES[fighter] ?? "" }, clockText(elapsedSeconds));
  return element("li", {}, time, element(STRESSED.has(kind) ? "b" : "span", {}, commentary));
}
