// What a careless visitor does: changes his mind, presses twice, reloads, and opens more tabs.

import { after, button, field, fight, order, pause, press, requestsTo, settled, submit } from "./actions.js";
import * as looks from "./looks.js";

async function look(page, what) {
  await settled(page, "body");
  return page.evaluate(what);
}

async function check(page, name, values = {}) {
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(value);
  if (name) await press(page, name);
  return look(page, looks.checkForm);
}

async function game(page, name) {
  if (name) await press(page, name);
  return look(page, looks.game);
}

async function reload(page, what) {
  await page.reload();
  return look(page, what);
}

async function newTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await settled(tab, "body");
  return tab;
}

async function coachRed(page, seed = "1") {
  await field(page, "#bout", "You").selectOption("Coach red");
  await fight(page, seed);
}

const failOnce = (page, method) => page.route(`**/${method}`, (route) => route.abort(), { times: 1 });

export async function neverAskToRoll(page) {
  const sent = requestsTo(page, "Resolve");
  await field(page, "#checks", "Edition").selectOption("Realistic");
  await field(page, "#checks", "Fighter").selectOption("Percy Lamb");
  await check(page, "Resolve", { "Your card's d20": "20" });
  await check(page, "Next: Knockout");
  await check(page, "Resolve", { "Your card's d20": "2" });
  await check(page, "Next: Recovery");
  await pause(page);
  await page.keyboard.type("3\n");
  const recovery = await check(page);
  await field(page, "#checks", "Check").selectOption("Cut inspection");
  await field(page, "#checks", "Seed").fill("5");
  await check(page, "Resolve", { "total cut points": "17" });
  const doctor = await check(page, "Next: Doctor");
  const unasked = [...sent];
  const rolled = await check(page, "Roll");
  await button(page, "Roll").click();
  const later = [await check(page), await check(page, "Resolve"), await reload(page, looks.checkForm)];
  return { recovery, doctor, unasked, rolled, later, rolls: sent.slice(unasked.length) };
}

export async function changeTheCheck(page, { fighter, d20 }) {
  const changes = {};
  for (const [label, option] of Object.entries({ Fighter: { index: 1 }, Puncher: { index: 5 }, Edition: "Classic" })) {
    await field(page, "#checks", "Fighter").selectOption(fighter);
    await check(page, "Resolve", { "Your card's d20": d20 });
    const before = await check(page, "Resolve", { "Your second card": "5" });
    await field(page, "#checks", label).selectOption(option);
    changes[label] = { before, after: await check(page) };
  }
  return changes;
}

export async function changeTheFighter(page) {
  async function knockDown(values) {
    await field(page, "#checks", "Check").selectOption("Knockdown");
    await check(page, "Resolve", { ...values, "Your card's d20": "20" });
    return check(page, "Next: Knockout");
  }
  await field(page, "#checks", "Edition").selectOption("Realistic");
  await field(page, "#checks", "Fighter").selectOption("Type the ratings");
  await knockDown({ KD1: "9" });
  await page.getByLabel("KO rating").fill("7");
  const [same, other] = [await knockDown({}), await knockDown({ KD1: "10" })];
  const kept = await check(page, "Resolve", { "KO rating": "1", "Your card's d20": "1" });
  const reloaded = await reload(page, looks.checkForm);
  await field(page, "#checks", "Fighter").selectOption("Percy Lamb");
  return { same, other, kept, reloaded, dropped: await check(page, "Resolve") };
}

async function load(page, file) {
  if (file) await page.setInputFiles("[type=file]", file);
  await submit(page, "#roster-form");
  return page.evaluate(looks.game);
}

export async function loadWorkbook(page, { workbook, nonsense }) {
  await page.click("summary");
  const asked = await load(page, workbook);
  await field(page, "#bout", "Sheet").selectOption("Light");
  await load(page);
  const refused = await load(page, nonsense);
  await field(page, "#bout", "Red corner").selectOption({ index: 2 });
  await field(page, "#bout", "Edition").selectOption("Classic");
  await coachRed(page, "3");
  await order(page, "COVER_UP");
  await field(page, "#bout", "Style").selectOption("Slugger");
  const before = await game(page);
  const reloaded = await reload(page, looks.game);
  const url = page.url();
  await page.close();
  const tab = await newTab(page, url);
  const reopened = await game(tab);
  const sent = requestsTo(tab, "SimulateBout");
  await game(tab, "Fight");
  await press(tab, "Use the server's roster");
  await tab.waitForSelector("#roster-reset", { state: "hidden" });
  return { asked, refused, before, reloaded, reopened, sent, putAway: await reload(tab, looks.game) };
}

export async function tryAgain(page) {
  const sent = requestsTo(page, "SimulateBout");
  await failOnce(page, "SimulateBout");
  await fight(page, "1");
  await field(page, "#bout", "You").selectOption("Coach blue");
  await game(page, "Try again");
  await order(page, "INSIDE");
  await failOnce(page, "SimulateBout");
  await game(page, "Fight round 1");
  await order(page, "OUTSIDE");
  await failOnce(page, "SimulateMatchup");
  const failed = await game(page, "Try again");
  const mended = await game(page, "Try again");
  await press(page, "Retire");
  await failOnce(page, "SimulateBout");
  await game(page, "Retire");
  await order(page, "KNOCKOUT");
  await game(page, "Try again");
  return { sent, failed, mended };
}

export async function pressTwice(page) {
  await coachRed(page);
  const sent = requestsTo(page, "SimulateBout");
  async function twice(name) {
    await pause(page);
    await button(page, name).focus();
    for (const _ of [1, 2]) {
      await page.keyboard.press("Enter");
      await settled(page, "body");
    }
    return game(page);
  }
  const seen = { fought: await twice("Fight round 1"), skipped: await twice("Skip the round") };
  // The second click of a double click lands on whatever has taken the button's place.
  await page.click("[value=TACTIC_COMPUTER]");
  for (const name of ["Fight", "Retire"]) seen[name] = [await twice(name), await game(page, "Keep fighting")];
  const unasked = [...sent];
  await press(page, "Retire");
  await game(page, "Retire");
  await page.clock.runFor(3000);
  return { ...seen, unasked, retired: await game(page), next: await game(page, "Fight") };
}

export async function useTwoTabs(page) {
  await coachRed(page);
  await game(page, "Fight round 1");
  await page.route("**/SimulateBout", () => {}, { times: 1 });
  await order(page, "INSIDE");
  await press(page, "Fight round 2");
  const interrupted = await reload(page, looks.game);
  const tab = await newTab(page);
  await game(tab, "Fight round 2");
  await button(page, "Fight round 3").waitFor();
  const both = [await game(page), await game(tab)];
  await failOnce(page, "SimulateBout");
  await reload(page, looks.game);
  return { interrupted, both, unresumed: await game(page, "Fight") };
}

export async function playWithoutStorage(page) {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get: refuse });
  });
  await reload(page, looks.game);
  await coachRed(page);
  await game(page, "Fight round 1");
  return { ...(await game(page, "Fight")), warning: await page.textContent("#storage-error") };
}

export async function readTactics(page, { editions }) {
  const seen = [];
  for (const edition of editions) {
    await field(page, "#bout", "Edition").selectOption(edition);
    await coachRed(page);
    seen.push(await game(page));
  }
  return seen;
}

export async function watchRounds(page, { seed, rounds }) {
  const seen = [await fight(page, seed)];
  while (seen.length < rounds) seen.push(await after(page, "Next round"));
  return { clocks: seen.map(({ clock }) => clock[0]), lines: await page.locator("#scorecards tbody tr").count() };
}
