// Headless Chromium. Any page that logs an error or asks another origin for anything fails its test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

import { PATIENCE_MS, until } from "./wait.js";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "these tests need chromium on PATH");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
  timeout: PATIENCE_MS,
});
after(() => browser.close());

/**
 * Opens `url` in a fresh profile, and hands the page to `look`. `expected` matches the console's
 * errors that the test provokes; other options go to the profile.
 */
export async function visit(url, { expected, ...options }, look) {
  const viewport = { width: 900, height: 600 };
  // With the torches still, a picture depends on the game alone.
  const profile = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  const page = await profile.newPage();
  const faults = [];
  const checkHost = (request) => {
    if (new URL(request.url()).host !== new URL(url).host) faults.push(request.url());
  };
  page.on("request", checkHost).on("websocket", checkHost);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => {
    if (line.type() === "error" && !expected?.test(line.text())) faults.push(line.text());
  });
  try {
    await look(page, await page.goto(url));
  } finally {
    await profile.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until `text` shows within `selector`. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** A canvas's colours, each as `r,g,b`, with how many pixels have it. */
export function colours(page, selector = "#stage canvas") {
  return page.locator(selector).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map();
    for (const pixel of new Uint32Array(data.buffer))
      counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    const name = (pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255).join();
    return Object.fromEntries([...counts].map(([pixel, count]) => [name(pixel), count]));
  });
}

/** Waits for more colours than a blank or flat canvas could have. */
export function showsFloor(page) {
  return until("a floor is drawn", async () => Object.keys(await colours(page)).length > 40);
}
