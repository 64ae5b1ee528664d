// The browser's own bout: starts it, plays its rounds, and resumes it after a reload or from another tab.

import { getChart, simulateBout } from "./api.js";
import { byId } from "./dom.js";
import { showOdds } from "./odds.js";
import { dropQuestion } from "./presses.js";
import { clearRing, showBout, showMore } from "./ring.js";
import { hostedGameId, onGameSavedElsewhere, progressOf, savedGame, saveGame, saveProgress } from "./saved-game.js";
import { task } from "./task.js";

const fighting = task("bout", "bout-error");

let game, bout;

const revealBoard = () => byId("board").scrollIntoView({ block: "nearest" });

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
    revealBoard();
  }, form);
}

export function resumeBout() {
  const saved = savedGame();
  if (!saved || hostedGameId() || JSON.stringify(saved) === JSON.stringify(game)) return;
  // What is on show is out of date, and must not be played on.
  game = undefined;
  clearRing();
  fighting.run(async (signal) => {
    open(saved, await prepare({ resume: saved.setup }, saved.side, signal));
    // Hosted games and invitations come first, and must stay in sight.
    if (byId("games").hidden) revealBoard();
  });
}

onGameSavedElsewhere(resumeBout);

/** Makes way for a hosted game. The bout stays saved. */
export function closeBout() {
  fighting.cancel();
  if (game) clearRing();
  game = undefined;
}

function playRound(readOrder) {
  fighting.run(async (signal) => {
    bout = await fight({ resume: bout.setup, orders: [readOrder()] }, signal);
    game = { ...game, setup: bout.setup };
    saveGame(game);
    dropQuestion();
    showMore(bout);
  });
}

function open(opened, prepared) {
  [game, bout] = [opened, prepared.bout];
  const [{ side }, { effects }] = [game, prepared];
  showBout(bout, { side, effects, progress: progressOf(game), onProgress: saveProgress, send: playRound });
  const { red, blue, options, seed } = bout.setup;
  if (!side) showOdds({ red, blue, options, seed });
}
