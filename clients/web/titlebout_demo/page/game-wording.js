// How a hosted game stands, in words for its player.

import { words } from "./wording.js";

const TIME = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium" });

export const sideOf = (game) => (game.side === "SIDE_RED" ? "red" : "blue");
const cornersOf = (game) => (sideOf(game) === "red" ? [game.red, game.blue] : [game.blue, game.red]);

export function gameTitle(game) {
  const [own, other] = cornersOf(game);
  const level = game.level.replace("LEVEL_", "").toLowerCase();
  const opponent = game.opponent === "OPPONENT_FRIEND" ? "a friend" : `the computer, ${level}`;
  return `${own.fighterName} (you) against ${other.fighterName ? `${other.fighterName} (${opponent})` : opponent}`;
}

export function gameStatus(game) {
  if (game.state === "GAME_STATE_WAITING") return "Waiting for your friend to join.";
  if (game.state === "GAME_STATE_CANCELLED") return "This game ended before anyone joined.";
  if (game.ended) return resultText(game);
  const [own, other] = cornersOf(game);
  if (own.hasOrdered) {
    const order = words(own.tactic.replace("TACTIC_", ""));
    return `Round ${game.round}: waiting for your friend's order. Yours (${order}) stays hidden until then.`;
  }
  return `Round ${game.round}: waiting for your order${other.hasOrdered || !game.deadline ? "" : " and your friend's"}.`;
}

export function deadlineText(game) {
  if (!game.deadline) return "";
  const [{ misses }] = cornersOf(game);
  const rule = "The computer orders for whoever is late, and a third miss in a row loses the game.";
  return `Orders are due by ${TIME.format(new Date(game.deadline))}. ${rule}${misses ? ` You have missed ${misses}.` : ""}`;
}

function resultText({ winner, side, ending }) {
  const isForfeit = ending === "GAME_ENDING_FORFEIT";
  if (!["WINNER_RED", "WINNER_BLUE"].includes(winner)) {
    return isForfeit ? "Nobody won: you both stopped giving orders." : "Nobody won.";
  }
  const [result, loser] = winner === side.replace("SIDE", "WINNER") ? ["You won", "your friend"] : ["You lost", "you"];
  if (ending === "GAME_ENDING_BOUT") return `${result}.`;
  return `${result}: ${loser} ${isForfeit ? "stopped giving orders" : "gave up"}.`;
}
