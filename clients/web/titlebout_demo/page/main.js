// Loads the editions and the roster, and starts each part of the page.

import { hostsGames, listEditions, listFighters } from "./api.js";
import { startBoutForm } from "./bout-form.js";
import { resumeBout } from "./bout.js";
import { startCheckForm } from "./check-form.js";
import { byId } from "./dom.js";
import { guestToken } from "./guest.js";
import { startLobby } from "./lobby.js";
import { startRosterForm } from "./roster-form.js";
import { saveHostedGameId } from "./saved-game.js";
import { task } from "./task.js";

function ifNotServed(error) {
  if (error.status !== 404) throw error;
  return {};
}

task("header", "page-error").run(async (signal) => {
  const [{ editions }, roster] = await Promise.all([
    listEditions({}, signal),
    listFighters({}, signal).catch(ifNotServed),
  ]);
  const { fighters } = roster;
  // The token may be left from a time when this server hosted games.
  const { games } = guestToken() ? await hostsGames(signal).catch(ifNotServed) : {};
  const setCheckRoster = startCheckForm(editions);
  byId("bout").hidden = byId("sections").hidden = !fighters;
  byId("no-bouts").hidden = Boolean(fighters);
  if (!fighters) return setCheckRoster([]);
  const setBoutRoster = startBoutForm(editions);
  await startRosterForm(fighters, (cards) => [setBoutRoster, setCheckRoster].forEach((set) => set(cards)));
  if (games) return startLobby(editions, roster);
  if (guestToken()) saveHostedGameId(null);
  resumeBout();
});
