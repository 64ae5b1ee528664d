// The one bout that the browser keeps, which every tab shows.
//
// A `game` has an `id`, the bout's `setup` and the player's `side`, if any. Its `progress` has how many
// events are `told`, the side's `chances` after each round, the `order` on show, and `isOver`. The two are
// kept apart, so that a tab which is still telling an old round cannot overwrite a newer one.

import { keep, onKeptElsewhere, recall } from "./storage.js";

export const savedGame = () => recall("game");
export const saveGame = (game) => keep("game", game);
export const onGameSavedElsewhere = (listener) => onKeptElsewhere("game", listener);

/** While a hosted game is open, it is shown in place of that bout. */
export const hostedGameId = () => recall("hosted-game");
export const saveHostedGameId = (id) => keep("hosted-game", id);
export const onHostedGameOpenedElsewhere = (listener) => onKeptElsewhere("hosted-game", listener);

export const saveProgress = (progress) => keep("progress", progress);

export function progressOf({ id }) {
  const progress = recall("progress");
  return progress?.id === id ? progress : { id, chances: [] };
}

/** Whether a new bout would throw away rounds that the player has coached. */
export function isGameUnderWay() {
  const game = savedGame();
  return Boolean(game?.side) && game.setup.orders.length > 0 && !progressOf(game).isOver;
}
