// Runs bundled modules in a page of the given origin, and prints what each one logged.

import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";

const { executablePath, url, bundles } = await json(process.stdin);
const args = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"];
const browser = await chromium.launch({ executablePath, args });
try {
  const page = await browser.newPage();
  await page.goto(url);
  const logs = [];
  for (const bundle of bundles) {
    const run = async (code) => {
      let logged = "";
      console.log = (...words) => (logged += `${words.join(" ")}\n`);
      await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
      return logged;
    };
    logs.push(await page.evaluate(run, await readFile(bundle, "utf-8")));
  }
  console.log(JSON.stringify(logs));
} finally {
  await browser.close();
}
