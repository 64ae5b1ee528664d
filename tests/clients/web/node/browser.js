// Visits a page in headless Chromium, and prints what the visit saw and what went wrong.

import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";
import * as visits from "./visits.js";

const { executablePath, url, visit, width, reducedMotion, given } = await json(process.stdin);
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
try {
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
  const seen = await visits[visit](page, given);
  console.log(JSON.stringify({ seen, problems }));
} finally {
  await browser.close();
}
