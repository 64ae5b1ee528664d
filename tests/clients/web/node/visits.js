// What a visitor does. Each visit returns what it saw; the assertions are in test_browser.py.

import { after, field, fight, order, pause, press, settled, submit } from "./actions.js";
import * as looks from "./looks.js";

export * from "./games.js";
export * from "./slips.js";

export async function watchBout(page, { edition, seed }) {
  await field(page, "#bout", "Edition").selectOption({ index: edition });
  return {
    start: await fight(page, seed),
    playing: await after(page, "", 3000),
    paused: await after(page, "Pause", 3000),
    firstRound: await after(page, "Next round"),
    secondRound: await after(page, "Next round"),
    resumed: await after(page, "Play", 3000),
    end: await after(page, "Skip to the end", 3000),
  };
}

export async function skipBouts(page, { seeds }) {
  const bouts = [];
  for (const seed of seeds) {
    await fight(page, seed);
    bouts.push({ start: await after(page, "", 3000), end: await after(page, "Skip to the end") });
  }
  return bouts;
}

export async function tryEveryCheck(page, { edition, seed }) {
  await field(page, "#checks", "Edition").selectOption({ index: edition });
  const kinds = field(page, "#checks", "Check");
  const tried = [];
  for (let index = 0; index < (await kinds.locator("option").count()); index++) {
    await kinds.selectOption({ index });
    await field(page, "#checks", "Seed").fill(seed);
    const sent = page.waitForRequest(/Resolve$/);
    await pause(page);
    await page.press((await page.isVisible("#roll")) ? "#roll" : "#resolve", "Enter");
    const { check } = (await sent).postDataJSON();
    await settled(page, "#checks");
    tried.push({ check, ...(await page.evaluate(looks.ruling)) });
  }
  return tried;
}

/** The value that each option of each check's drop-down lists would send. */
export function readEveryChoice(page) {
  return page.evaluate(async () => {
    const { CHECK_KINDS } = await import("./check-kinds.js");
    const lists = (each) => (each.parts ? Object.values(each.parts).flatMap(lists) : [each]);
    const values = ({ node, read }) =>
      [...node.querySelectorAll("option")].map((option) => {
        option.selected = true;
        return read();
      });
    return Object.values(CHECK_KINDS).flatMap((make) => Object.values(make([])).flatMap(lists)).flatMap(values);
  });
}

export async function useKeyboard(page, { seed }) {
  const stops = [];
  const focused = () => {
    const { activeElement: at } = document;
    const name = (at.labels?.[0]?.querySelector("span") ?? at).textContent;
    return [name, getComputedStyle(at).outlineStyle];
  };
  async function tabTo(name) {
    while (stops.at(-1)?.[0] !== name) {
      if (stops.length > 40) throw new Error(`Tab never reaches ${name}: ${stops}`);
      await page.keyboard.press("Tab");
      stops.push(await page.evaluate(focused));
    }
  }
  async function chooseNextAndSubmit(section, list, button) {
    await tabTo(list);
    await page.keyboard.press("ArrowDown");
    await tabTo("Seed");
    await page.keyboard.type(seed);
    await tabTo(button);
    await page.keyboard.press("Enter");
    await settled(page, section);
  }
  await page.waitForSelector("#resolve:enabled");
  await chooseNextAndSubmit("#bout", "Blue corner", "Fight");
  await tabTo("Skip to the end");
  await pause(page);
  await page.keyboard.press("Space");
  const [focusAtEnd] = await page.evaluate(focused);
  await chooseNextAndSubmit("#checks", "Check", "Roll");
  const [bout, ruling] = [await page.evaluate(looks.ringside), await page.evaluate(looks.ruling)];
  return { bout, ruling, focusAtEnd, outlines: stops.map(([, outline]) => outline) };
}

export async function makeMistakes(page) {
  async function recover(counts) {
    await field(page, "#checks", "The counts taken in this round").fill(counts);
    await press(page, "Roll");
    await settled(page, "#checks");
    return page.evaluate(looks.ruling);
  }
  await field(page, "#checks", "Check").selectOption("Recovery");
  const checks = [await recover("3"), await recover("3, 12"), await recover("3")];
  const bouts = [await fight(page, "1"), await fight(page, "<img src=x>"), await fight(page, "1")];
  await page.context().setOffline(true);
  return { checks, bouts, offline: await fight(page, "1") };
}

export async function turnCards(page, { edition, kd1, d20, rn }) {
  const said = [];
  async function enter(values) {
    for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(`${value}`);
    await submit(page, "#checks");
    said.push(await page.evaluate(looks.ruling));
  }
  await field(page, "#checks", "Edition").selectOption(edition);
  await enter({ KD1: 30, "knockdown power": 7, "Your card's d20": d20 });
  const marked = await page.locator("[aria-invalid]").inputValue();
  await enter({ KD1: kd1 });
  await enter({ "Your second card": rn });
  return { said, marked };
}

export async function followUp(page, { seed }) {
  await field(page, "#checks", "Fighter").selectOption({ index: 4 });
  await field(page, "#checks", "Seed").fill(seed);
  await page.getByLabel("Your card's d20").fill("20");
  const checks = [];
  page.on("request", (sent) => sent.url().endsWith("Resolve") && checks.push(sent.postDataJSON().check));
  await press(page, "Roll");
  await settled(page, "#checks");
  await press(page, "Next: Knockout");
  await settled(page, "#checks");
  return { checks, seed: await field(page, "#checks", "Seed").inputValue(), ruling: await page.evaluate(looks.ruling) };
}

export async function followEveryUp(page) {
  const steps = [];
  async function step(button, values = {}) {
    for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(value);
    await press(page, button);
    await settled(page, "#checks");
    const { sentence, error } = await page.evaluate(looks.ruling);
    steps.push({ sentence, error, offered: await page.locator("#follow-ups button").allTextContents() });
  }
  await field(page, "#checks", "Edition").selectOption("Realistic");
  await field(page, "#checks", "Fighter").selectOption("Percy Lamb");
  await step("Resolve", { "Your card's d20": "20" });
  await step("Next: Knockout");
  await step("Resolve", { "Your card's d20": "1" });
  await step("Next: Recovery");
  await step("Resolve", { "The counts taken": "3", "Your card's": "40" });
  await step("Resolve", { "Your card's": "3.5" });
  return steps;
}

export async function coach(page, { roster }) {
  await page.click("summary");
  await page.setInputFiles("[type=file]", roster);
  await submit(page, "#roster-form");
  await field(page, "#bout", "You").selectOption("Coach red");
  await fight(page, "1");
  await order(page, "OUTSIDE");
  for (const round of [1, 2]) {
    await after(page, `Fight round ${round}`);
    await settled(page, "#bout");
  }
  const before = await after(page);
  await page.route(/ListEditions$/, (route) => route.abort(), { times: 1 });
  await page.reload();
  await after(page, "Try again");
  await page.waitForSelector("#matchup li");
  const reloaded = await after(page);
  const boardTop = await page.locator("#board").evaluate((board) => board.getBoundingClientRect().top);
  await page.route(/SimulateBout$/, () => {});
  await after(page, "Fight round 3");
  await page.waitForSelector("#working");
  await page.clock.runFor(60_000);
  await settled(page, "#bout");
  return { before, reloaded, boardTop, late: await after(page), dots: await page.locator("circle").count() };
}

export async function drawDoctor(page) {
  await field(page, "#checks", "Check").selectOption("Select doctor");
  await press(page, "Roll");
  await settled(page, "#checks");
  return { ruling: await page.evaluate(looks.ruling), bout: await page.evaluate(looks.ringside) };
}

/** Runs a script in the page, and gives what it logs and throws. */
export async function runScript(page, { code }) {
  const lines = [];
  page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
  await page.evaluate(`(async () => { ${code} })().catch((error) => console.log(error.name))`);
  return lines;
}

export async function usePhone(page) {
  await field(page, "#bout", "Blue corner").selectOption({ index: 0 });
  await page.setViewportSize({ width: 568, height: 320 });
  await fight(page, "1");
  await after(page, "Skip to the end");
  await page.setViewportSize({ width: 320, height: 568 });
  await page.locator("#resolve").evaluate((button) => button.scrollIntoView(false));
  await press(page, "Roll");
  await settled(page, "#checks");
  const seen = await page.evaluate(looks.details);

  const late = [];
  for (const [label, option] of Object.entries({ Check: "Cut", Edition: "Classic" })) {
    const held = new Promise((hold) => page.route(/Resolve$/, hold, { times: 1 }));
    await press(page, "Roll");
    const route = await held;
    await field(page, "#checks", label).selectOption(option);
    await route.continue();
    await fight(page, "2");
    late.push(await page.evaluate(looks.ruling));
  }
  return { ...seen, late };
}
