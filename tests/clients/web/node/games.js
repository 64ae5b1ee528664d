// What players of hosted games do, each in a profile of his own and in real time. See test_browser_games.py.

import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { button, field, requestsTo, settled } from "./actions.js";

function look() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const texts = (selector) => shown(selector).map((each) => each.textContent).filter(Boolean);
  return {
    title: texts("#hosted-title").join(),
    status: texts("#hosted-status").join(),
    deadline: texts("#deadline").join(),
    errors: texts(".error"),
    question: texts("#question-text").join(),
    buttons: texts("#hosted button, #orders button"),
    order: shown("#orders input:checked").map((each) => each.value),
    commentary: texts("#commentary li > :last-child"),
    games: texts("#game-items .aside"),
    fragment: location.hash,
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}

const idle = (page) => page.waitForSelector('body:not(:has([aria-busy="true"], .held))');

async function see(page, status) {
  if (status) await page.locator("#hosted-status", { hasText: status }).waitFor();
  await idle(page);
  return page.evaluate(look);
}

async function press(page, name, clickCount = 1) {
  await page.waitForSelector("body:not(:has(.held))");
  await button(page, name).click({ clickCount });
}

/** A script's error ends the visit, as an unhandled rejection. */
async function newPlayer(visitor, { url = visitor.url(), width = 360, reducedMotion = "reduce" } = {}) {
  const context = await visitor.context().browser().newContext({ viewport: { width, height: 800 }, reducedMotion });
  context.on("weberror", (thrown) => Promise.reject(thrown.error()));
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForSelector("#lobby");
  return page;
}

async function start(page, opponent) {
  await field(page, "#lobby", "Opponent").selectOption(opponent);
  await press(page, "Start the game", 2);
  return see(page, /aiting/);
}

async function twoPlayers(visitor) {
  const red = await newPlayer(visitor, { width: 1200 });
  const invited = await start(red, "A friend");
  const url = await red.inputValue("#invitation-link");
  return { red, blue: await newPlayer(visitor, { url }), url, invited };
}

async function order(page, round, tactic, clickCount) {
  await button(page, `Fight round ${round}`).waitFor();
  await page.waitForSelector("body:not(:has(.held))");
  await page.check(`[value=TACTIC_${tactic}]`);
  await press(page, `Fight round ${round}`, clickCount);
}

const tokenOf = (page) => page.evaluate(() => JSON.parse(localStorage["titlebout.guest"]));
const afterRound = (round) => new RegExp(`^(Round ${round + 1}:|You won|You lost|Nobody)`);

export async function playAFriend(visitor) {
  const { red, blue, url, invited } = await twoPlayers(visitor);
  const seen = { url, invited, offered: await see(blue) };
  await red.goto(url);
  await press(red, "Join");
  seen.own = await see(red);
  await press(red, "Not now");
  await press(blue, "Join", 2);
  seen.joined = [await see(red, "Round 1"), await see(blue, "Round 1")];

  const third = await newPlayer(visitor, { url });
  await press(third, "Join");
  seen.used = await see(third);
  await third.close();

  await blue.check("[value=TACTIC_OUTSIDE]");
  const told = blue.waitForResponse(/GetGame$/);
  await order(red, 1, "COVER_UP", 2);
  seen.ordered = [await see(red, "hidden"), await see(blue, "your order.")];
  seen.toldToBlue = (await (await told).json()).game.red;
  await Promise.all([red.reload(), blue.reload()]);
  seen.reloaded = [await see(red, "hidden"), await see(blue, "your order.")];

  for (let round = 1; ; round++) {
    await Promise.all([round > 1 && order(red, round, "KNOCKOUT"), order(blue, round, "KNOCKOUT")]);
    await Promise.all([red, blue].map((page) => page.locator("#hosted-status", { hasText: afterRound(round) }).waitFor()));
    if (!(await red.textContent("#hosted-status")).startsWith("Round")) break;
  }
  seen.end = [await see(red), await see(blue)];
  await press(red, "Back to your games");
  return { ...seen, listed: await see(red), token: await tokenOf(red) };
}

export async function playTheComputer(visitor) {
  const page = await newPlayer(visitor, { reducedMotion: "no-preference" });
  await press(page, "Fight");
  await press(page, "Pause");
  const seen = { ownBout: await see(page), started: [] };
  for (const level of ["easy", "normal", "hard"]) {
    seen.started.push(await start(page, `Computer, ${level}`));
    await press(page, "Back to your games");
  }
  seen.listed = { ...(await see(page)), isAtTop: await page.evaluate(() => scrollY === 0) };
  await page.click("#game-items button >> nth=0");
  await order(page, 1, "COVER_UP", 2);
  seen.telling = await see(page, "under way");
  await press(page, "Skip the round");
  await see(page, afterRound(1));
  await press(page, "Back to your games");
  await idle(page);
  await page.click("#game-items li:has-text('easy') button");
  const sent = requestsTo(page, "PlayRound");
  await press(page, "Give up");
  seen.asked = await see(page);
  await press(page, "Keep fighting");
  seen.sentUnasked = sent.length;
  await press(page, "Give up");
  await press(page, "Give up");
  return { ...seen, end: await see(page, "You lost"), token: await tokenOf(page) };
}

/** The test answers a file with a restart of its server. */
async function restart(file) {
  writeFileSync(file, "");
  while (existsSync(file)) await sleep(50);
}

export async function outlastRestarts(visitor, { file }) {
  const { red, blue } = await twoPlayers(visitor);
  await press(blue, "Join");
  await order(red, 1, "COVER_UP");
  await see(red, "hidden");
  const restarted = restart(file);
  await red.waitForSelector("#connection:not(:empty)");
  const seen = { down: await see(red) };
  await restarted;
  await order(blue, 1, "COVER_UP");
  await Promise.all([red, blue].map((page) => page.waitForSelector("#connection:empty", { state: "attached" })));
  seen.fought = [await see(red, afterRound(1)), await see(blue, afterRound(1))];

  await red.evaluate(() => (localStorage["titlebout.guest"] = JSON.stringify(`guest_${"0".repeat(64)}`)));
  await red.reload();
  await red.waitForSelector("#game-error:not(:empty)");
  seen.unknown = await see(red);
  return { ...seen, anew: await start(red, "Computer, easy") };
}

export async function giveUpOnAFriend(visitor) {
  const { red, blue } = await twoPlayers(visitor);
  await press(blue, "Join");
  await see(red, "Round 1");
  await press(blue, "Give up");
  await press(blue, "Give up");
  const ends = [await see(red, "You won"), await see(blue, "You lost")];
  await press(red, "Back to your games");
  await start(red, "A friend");
  await press(red, "Withdraw the invitation");
  await press(red, "Withdraw the invitation");
  return { ends, withdrawn: await see(red, "ended") };
}

export async function loadAsAGuest(visitor, { files }) {
  const page = await newPlayer(visitor);
  await page.click("summary:text('Load a roster file')");
  const seen = [];
  for (const file of files) {
    await page.setInputFiles("#roster-form input", file);
    await press(page, "Load");
    await settled(page, "#bout");
    seen.push({ ...(await see(page)), roster: await page.textContent("#roster-name") });
  }
  return seen;
}
