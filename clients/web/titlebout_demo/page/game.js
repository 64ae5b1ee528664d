// The hosted game on show. The server has all of it; the browser keeps only how far it has been told.

import { getChart, getGame, playRound, watchGame } from "./api.js";
import { byId } from "./dom.js";
import { deadlineText, gameStatus, gameTitle, sideOf } from "./game-wording.js";
import { askFirst, dropQuestion } from "./presses.js";
import { clearRing, showBout, showMore } from "./ring.js";
import { keep, recall } from "./storage.js";
import { task } from "./task.js";

const RETRY_MILLISECONDS = 1000;
const LONGEST_RETRY_MILLISECONDS = 10_000;
const sending = task("hosted", "hosted-error");

// `bout` is what the ring has been given, and `progress` how far the ring has come with it.
let id, game, bout, effects, progress, following, onMissing;

/** `listener` is called if the server has no such game for this guest. */
export function openGame(gameId, listener) {
  if (gameId === id) return;
  closeGame();
  [id, onMissing] = [gameId, listener];
  byId("hosted").hidden = false;
  showStatus();
  follow();
}

export function closeGame() {
  if (!id) return;
  following?.abort();
  sending.cancel();
  clearRing();
  id = game = bout = effects = undefined;
  byId("connection").textContent = "";
  byId("hosted").hidden = true;
}

/** A browser opens only six connections to a server, so a tab that is out of sight holds none. */
async function follow() {
  following?.abort();
  if (!id || document.hidden) return;
  following = new AbortController();
  const { signal } = following;
  let failures = 0;
  while (!signal.aborted) {
    try {
      await refresh(signal);
      byId("connection").textContent = "";
      if (game.ended) return;
      for await (const change of watchGame({ gameId: id }, signal)) {
        failures = 0;
        if (change.game.version > game.version) await refresh(signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error.reason === "GAME_NOT_FOUND") return onMissing();
      byId("connection").textContent = `Reconnecting… ${error.message}`;
      const wait = Math.min(RETRY_MILLISECONDS * 2 ** failures++, LONGEST_RETRY_MILLISECONDS);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);

/** A game outlives its edition's file, and then the tactics go without their effects. */
function withoutEffects(error) {
  if (!error.faults?.length) throw error;
  return { chart: { rows: [] } };
}

/** Asks for the whole game, so that no change can be missed or told twice. */
async function refresh(signal) {
  const { game: latest } = await getGame({ gameId: id, eventDetail: "EVENT_DETAIL_ACTION" }, signal);
  if (latest.bout && !effects) {
    const { edition } = latest.bout.setup.options;
    effects = (await getChart({ edition, chart: "tactic_effects" }, signal).catch(withoutEffects)).chart;
  }
  if (latest.version <= game?.version) return;
  const [before, side] = [game, sideOf(latest)];
  game = latest;
  if (game.ended) dropQuestion();
  // The friend's order must not disturb one that is being chosen.
  const isSameTurn = before?.round === game.round && before[side].hasOrdered === game[side].hasOrdered;
  if (game.bout && !isSameTurn) showRing(side);
  showStatus();
}

function showRing(side) {
  const [isOpen, state] = [Boolean(bout), game.bout[side]];
  // The game has its own button for giving up, and can end without its bout.
  const legalOrders = !game[side].hasOrdered && { ...state.legalOrders, mayRetire: false };
  bout = { ...game.bout, isHosted: true, finished: Boolean(game.ended), winner: game.winner, [side]: { ...state, legalOrders } };
  if (isOpen) return showMore(bout);
  const kept = recall("hosted-progress");
  progress = kept?.id === id ? kept : { id, chances: [] };
  // Only a round that was left half told is taken up there: orders may be due.
  if (progress.round !== bout.round || game.ended) progress.told = bout.events.length;
  showBout(bout, { side, effects, progress, onProgress, send: sendOrder });
}

function onProgress() {
  keep("hosted-progress", Object.assign(progress, { round: bout.round }));
  showStatus();
}

function say(elementId, text) {
  // A screen reader would repeat a text that is set again.
  if (byId(elementId).textContent !== text) byId(elementId).textContent = text;
}

function showStatus() {
  // How the game stands would give the round away.
  const isTelling = bout && progress.told < bout.events.length;
  const invitation = game?.invitation;
  say("hosted-title", game ? gameTitle(game) : "Opening your game…");
  say("hosted-status", isTelling ? "The round is under way." : game ? gameStatus(game) : "");
  say("deadline", game ? deadlineText(game) : "");
  say("give-up", invitation ? "Withdraw the invitation" : "Give up");
  byId("give-up").hidden = !game || isTelling || Boolean(game.ended);
  byId("invitation").hidden = !invitation;
  // A browser sends no fragment, so the invitation reaches no log.
  byId("invitation-link").value = invitation ? new URL(`#invitation=${invitation}`, location) : "";
}

function send(readRequest) {
  sending.run(async (signal) => {
    await playRound({ gameId: id, ...readRequest() }, signal);
    await refresh(signal);
    // On a phone, the orders have pushed the status off the screen.
    if (game[sideOf(game)].hasOrdered) byId("hosted").scrollIntoView({ block: "nearest" });
  });
}

function sendOrder(readOrder) {
  send(() => {
    const [order, side] = [readOrder(), sideOf(game)];
    return { round: order.round, tactic: order[`${side}Tactic`], style: order[`${side}Style`] };
  });
}

byId("give-up").onclick = () => {
  // A friend may join while the question is open.
  const question = game.invitation
    ? "Withdraw the invitation? If your friend has just joined, you lose the game."
    : "Give up, and lose the game?";
  askFirst(question, byId("give-up").textContent, () => send(() => ({ retire: true })));
};
byId("invitation-link").onfocus = ({ target }) => target.select();
