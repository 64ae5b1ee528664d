// The bout on the page: starts it, plays its rounds, and resumes it after a reload or from another tab.

import { getChart, simulateBout } from "./api.js";
import { byId } from "./dom.js";
import { clearOdds, showChances, showOdds } from "./odds.js";
import { hideOrders, showOrders } from "./orders.js";
import { play, playOn, stopPlaying } from "./playback.js";
import { dropQuestion, holdButtons } from "./presses.js";
import { onGameSavedElsewhere, progressOf, savedGame, saveGame, saveProgress } from "./saved-game.js";
import { task } from "./task.js";

const fighting = task("bout", "bout-error");

// `effects` is the chart of what the tactics do in this bout's edition.
let game, progress, bout, effects;

async function fight(request, signal) {
  return (await simulateBout({ ...request, eventDetail: "EVENT_DETAIL_ACTION" }, signal)).bout;
}

async function prepare(request, side, signal) {
  const bout = await fight(request, signal);
  const { edition } = bout.setup.options;
  return { bout, effects: side && (await getChart({ edition, chart: "tactic_effects" }, signal)).chart };
}

/** The form is read at each try, so that what is shown is sent. */
export function startBout(form) {
  fighting.run(async (signal) => {
    const { side, ...request } = form.read();
    if (side) {
      request.options[side === "red" ? "blueTactic" : "redTactic"] = "TACTIC_COMPUTER";
      request.throughRound = 0;
    }
    const prepared = await prepare(request, side, signal);
    const started = { id: Math.random(), setup: prepared.bout.setup, side };
    saveGame(started);
    open(started, prepared);
  }, form);
}

export function resumeBout() {
  const saved = savedGame();
  if (!saved || JSON.stringify(saved) === JSON.stringify(game)) return;
  // What is on show is out of date, and must not be played on.
  game = undefined;
  stopPlaying();
  clearOdds();
  dropQuestion();
  byId("ringside").hidden = true;
  fighting.run(async (signal) => open(saved, await prepare({ resume: saved.setup }, saved.side, signal)));
}

onGameSavedElsewhere(resumeBout);

function playRound(readOrder) {
  fighting.run(async (signal) => {
    bout = await fight({ resume: bout.setup, orders: [readOrder()] }, signal);
    game = { ...game, setup: bout.setup };
    saveGame(game);
    dropQuestion();
    playOn(bout);
  });
}

function open(opened, prepared) {
  [game, progress] = [opened, progressOf(opened)];
  ({ bout, effects } = prepared);
  holdButtons("bout");
  clearOdds();
  showChances(progress.chances, game);
  play(bout, progress.told, onTold);
  const { red, blue, options, seed } = bout.setup;
  if (!game.side) showOdds({ red, blue, options, seed });
  byId("board").scrollIntoView({ block: "nearest" });
}

function note(news) {
  Object.assign(progress, news);
  saveProgress(progress);
}

function onTold(told) {
  const { side, setup } = game;
  const { round, finished, winner } = bout;
  const isAllTold = told === bout.events.length;
  note({ told, isOver: isAllTold && finished });
  // Orders and odds wait for the commentary, or they would give the round away.
  if (!side || !isAllTold) return hideOrders();
  if (finished) {
    hideOrders();
    // Odds that are still on their way would overwrite the result.
    clearOdds();
    return noteChance(round, Number(winner === `WINNER_${side.toUpperCase()}`));
  }
  const onChange = (order) => note({ order });
  showOrders({ state: bout[side], side, effects, order: progress.order, onChange, send: playRound });
  showOdds({ resume: setup }, { round, side, onChance: (share) => noteChance(round, share) });
}

function noteChance(round, share) {
  const others = progress.chances.filter((each) => each.round !== round);
  note({ chances: [...others, { round, share }].sort((one, other) => one.round - other.round) });
  showChances(progress.chances, game);
}
