// The bout on the page: starts it, plays its rounds, keeps its odds, and resumes it after a reload.

import { simulateBout, simulateMatchup } from "./api.js";
import { chanceView } from "./chance.js";
import { byId } from "./dom.js";
import { matchupView } from "./matchup.js";
import { showOrders } from "./orders.js";
import { play, playOn } from "./playback.js";
import { task } from "./task.js";

const MATCHUP_BOUTS = 10_000;
const SAVE = "titlebout.bout";
const fighting = task("bout", "bout-error");
const counting = task("matchup", "matchup-error");

let bout;
// The player's `side` if any, how many events are `told`, and the side's `chances` after each round.
let game;

async function fight(request, signal) {
  return (await simulateBout({ ...request, eventDetail: "EVENT_DETAIL_ACTION" }, signal)).bout;
}

export function startBout(fields, side) {
  fighting.run(async (signal) => {
    const request = fields.read();
    if (side) {
      request.options[side === "red" ? "blueTactic" : "redTactic"] = "TACTIC_COMPUTER";
      request.throughRound = 0;
    }
    open(await fight(request, signal), { side, chances: [] });
  }, fields);
}

export function resumeBout() {
  const saved = JSON.parse(sessionStorage.getItem(SAVE));
  if (!saved) return;
  fighting.run(async (signal) => open(await fight({ resume: saved.setup }, signal), saved.game));
}

function playRound(order) {
  fighting.run(async (signal) => {
    bout = await fight({ resume: bout.setup, orders: [order] }, signal);
    playOn(bout);
  });
}

function open(opened, state) {
  [bout, game] = [opened, state];
  clearOdds();
  showChance();
  play(bout, game.told, onTold);
  const { red, blue, options, seed } = bout.setup;
  if (!game.side) showOdds({ red, blue, options, seed });
  byId("ringside").scrollIntoView({ block: "nearest" });
}

function onTold(told) {
  game.told = told;
  save();
  // Orders and odds wait for the commentary, or they would give the round away.
  const isAllTold = told === bout.events.length;
  showOrders(game.side && isAllTold && !bout.finished && bout[game.side], game.side, playRound);
  if (!game.side || !isAllTold) return;
  if (!bout.finished) return showOdds({ resume: bout.setup }, bout.round);
  // Odds that are still on their way would overwrite the result.
  clearOdds();
  noteChance(bout.round, Number(bout.winner === `WINNER_${game.side.toUpperCase()}`));
}

function clearOdds() {
  counting.cancel();
  byId("matchup").replaceChildren();
}

function showOdds(request, round) {
  counting.run(async (signal) => {
    const { matchup } = await simulateMatchup({ ...request, bouts: MATCHUP_BOUTS }, signal);
    byId("matchup").replaceChildren(...matchupView(matchup, round));
    if (game.side) noteChance(round, matchup[`${game.side}Wins`].fraction);
  });
}

function noteChance(round, share) {
  game.chances = [...game.chances.filter((each) => each.round !== round), { round, share }];
  game.chances.sort((one, other) => one.round - other.round);
  save();
  showChance();
}

function showChance() {
  const { chances, side } = game;
  const view = chances.length ? chanceView(chances, side, bout.setup.options.rounds) : [];
  byId("chance").replaceChildren(...view);
}

const save = () => sessionStorage.setItem(SAVE, JSON.stringify({ setup: bout.setup, game }));
