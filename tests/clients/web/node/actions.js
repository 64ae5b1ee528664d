// The steps that visits are made of.

import * as looks from "./looks.js";

export const field = (page, section, label) =>
  page.locator(`${section} label:has(> span:text-is("${label}")) > :last-child`);

export const button = (page, name) => page.getByRole("button", { name, exact: true }).last();

export const settled = (page, section) =>
  page.waitForSelector(`${section}:not([aria-busy="true"], :has([aria-busy="true"]))`);

/** Waits as long as a person would, so that the next press is no double press. */
export async function pause(page) {
  if (await page.locator(".held").count()) await page.clock.runFor(500);
}

export async function press(page, name) {
  await pause(page);
  await button(page, name).click();
}

export async function submit(page, section) {
  await pause(page);
  await page.click(`${section} .primary`);
  await settled(page, section);
}

export async function fight(page, seed) {
  await field(page, "#bout", "Seed").fill(seed);
  await submit(page, "#bout");
  return page.evaluate(looks.ringside);
}

export async function after(page, name, milliseconds = 0) {
  if (name) await press(page, name);
  await page.clock.runFor(milliseconds);
  return page.evaluate(looks.ringside);
}

export async function order(page, tactic) {
  await pause(page);
  await page.check(`[value=TACTIC_${tactic}]`);
}

/** The requests to a method from here on. */
export function requestsTo(page, method) {
  const sent = [];
  page.on("request", (request) => request.url().endsWith(method) && sent.push(request.postDataJSON()));
  return sent;
}
