// Starts, joins and lists the games that the server hosts. One that is open takes the place of the browser's own bout.

import { createGame, joinGame, listGames } from "./api.js";
import { closeBout, resumeBout } from "./bout.js";
import { aside, button, byId, element } from "./dom.js";
import { choice, edition, group } from "./fields.js";
import { gameStatus, gameTitle } from "./game-wording.js";
import { closeGame, openGame } from "./game.js";
import { holdButtons } from "./presses.js";
import { hostedGameId, onHostedGameOpenedElsewhere, saveHostedGameId } from "./saved-game.js";
import { onSubmit, task } from "./task.js";
import { distinctNames } from "./wording.js";

const LISTED_RESULTS = 5;
const LEVELS = ["easy", "normal", "hard"].map((name) => [`Computer, ${name}`, `LEVEL_${name.toUpperCase()}`]);
const listing = task("game-list", "game-list-error");

const invitation = () => location.hash.match(/^#invitation=(\w*)/)?.[1];

/** `roster` is the server's, since a player may bring no fighter of his own. */
export function startLobby(editions, { fighters, rows }) {
  const names = distinctNames(fighters).map((name, index) => [name, `row:${rows[index]}`]);
  startGameForm(editions, names);
  startJoinForm(names);
  byId("close-game").onclick = () => open(null);
  onHostedGameOpenedElsewhere(show);
  document.addEventListener("visibilitychange", () => document.hidden || hostedGameId() || showList());
  byId("games").hidden = false;
  show();
}

function startGameForm(editions, names) {
  const creating = task("game-form", "game-error");
  const [level, blueName] = [choice("Opponent", [...LEVELS, ["A friend"]], 1), choice("Computer's fighter", names, 1)];
  const form = group({ redName: choice("Your fighter", names), level, blueName, edition: edition(editions) });
  level.control.onchange = () => (blueName.node.hidden = !level.read());
  byId("game-fields").append(form.node);
  onSubmit("game-form", () => {
    holdButtons("games");
    const press = Math.random();
    creating.run(async (signal) => {
      const request = { ...form.read(), ...(!level.read() && { opponent: "OPPONENT_FRIEND", blueName: undefined }) };
      // Trying again gives the same game, unless the form has changed.
      const requestId = [press, ...Object.values(request)].join();
      open((await createGame({ ...request, requestId }, signal)).game.id);
    }, form);
  });
}

function startJoinForm(names) {
  const joining = task("join-form", "join-error");
  const form = group({ blueName: choice("Your fighter", names, 1) });
  function offer() {
    joining.cancel();
    byId("join").hidden = invitation() === undefined;
    if (!byId("join").hidden) byId("join").scrollIntoView({ block: "nearest" });
  }
  function dismiss() {
    history.replaceState(null, "", location.pathname);
    holdButtons("games");
    offer();
  }
  byId("join-fields").append(form.node);
  byId("decline").onclick = dismiss;
  onSubmit("join-form", () =>
    joining.run(async (signal) => {
      open((await joinGame({ ...form.read(), invitation: invitation() }, signal)).game.id);
      dismiss();
    }, form),
  );
  addEventListener("hashchange", offer);
  offer();
}

function open(id) {
  saveHostedGameId(id);
  show();
  for (const area of ["games", "bout"]) holdButtons(area);
  scrollTo(0, 0);
}

function onMissing() {
  open(null);
  byId("game-error").textContent = "The server does not have the game that was open.";
}

function show() {
  const id = hostedGameId();
  byId("lobby").hidden = byId("own-bout").hidden = Boolean(id);
  byId("game-error").replaceChildren();
  if (id) {
    closeBout();
    return openGame(id, onMissing);
  }
  closeGame();
  resumeBout();
  showList();
}

function showList() {
  listing.run(async (signal) => {
    const games = await listGames(signal);
    const results = games.filter((game) => game.state === "GAME_STATE_FINISHED").slice(0, LISTED_RESULTS);
    const items = [...games.filter((game) => !game.ended), ...results].map((game) => {
      const about = element("div", {}, gameTitle(game), aside(gameStatus(game)));
      return element("li", {}, about, button(game.ended ? "Look" : "Open", () => open(game.id)));
    });
    byId("game-items").replaceChildren(...items);
    byId("game-list").hidden = items.length === 0;
  });
}
