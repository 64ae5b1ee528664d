// For each line of input, visits a page in headless Chromium, and prints what it saw and what went wrong.

import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { chromium } from "playwright-core";
import * as visits from "./visits.js";

const [executablePath, patienceSeconds] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
  ],
});

async function report({ url, visit, width, reducedMotion, given }) {
  const viewport = { width, height: 568 };
  const context = await browser.newContext({ viewport, reducedMotion, locale: "en" });
  const problems = [];
  context.on("weberror", (thrown) => problems.push(thrown.error().message));
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("request", (request) => {
    if (!request.url().startsWith(new URL(url).origin)) problems.push(`asked ${request.url()}`);
  });
  const page = await context.newPage();
  await page.clock.install();
  await page.goto(url);
  // The jump in time below would end a request that is still under way.
  await page.waitForSelector('body:not(:has([aria-busy="true"]))', { state: "attached" });
  // From here the page's time moves only when a visit says so.
  await page.clock.pauseAt(Date.now() + 3_600_000);
  return { seen: await visits[visit](page, given), problems };
}

const failed = (error) => JSON.stringify({ failure: inspect(error) });

for await (const line of createInterface(process.stdin)) {
  const over = new AbortController();
  const { signal } = over;
  const rejected = once(process, "unhandledRejection", { signal }).then(([error]) => failed(error));
  const answer = await Promise.race([
    report(JSON.parse(line)).then(JSON.stringify, failed),
    rejected,
    sleep(patienceSeconds * 1000, failed("The visit took too long."), { signal }),
  ]);
  // A context holds the storage and the cache, so the next visit finds nothing of this one.
  await Promise.all(browser.contexts().map((context) => context.close()));
  // A page may throw until it is closed.
  console.log(await Promise.race([rejected, answer]));
  over.abort();
}
await browser.close();
process.exit();
