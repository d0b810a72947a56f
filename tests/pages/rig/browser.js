// Headless Chromium. Any page that logs an error or asks another origin for anything fails its test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

import { PATIENCE_MS } from "./wait.js";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

/** The smallest that the game promises to fit. */
export const [UPRIGHT, SIDEWAYS] = [
  [320, 568],
  [568, 320],
].map(([width, height]) => ({ ...PHONE, viewport: { width, height } }));

/** The path of the first of these programs that is installed. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  assert.ok(found, `these tests need ${names[0]} on PATH`);
  return found;
}
const browser = await chromium.launch({
  executablePath: onPath("chromium"),
  // WebGL without a GPU. Any name but localhost is not a secure context, as on a home network.
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--host-resolver-rules=MAP home.test 127.0.0.1",
  ],
  timeout: PATIENCE_MS,
});
after(() => browser.close());

/**
 * Opens `url` in a fresh profile, and hands the page to `look`. `expected` matches the console's
 * errors that the test provokes; `prepare` gets the page before it opens; `hosts` are other nodes; other options go to the profile.
 */
export async function visit(url, { expected, prepare, hosts = [], ...options }, look) {
  const viewport = { width: 900, height: 640 };
  // With the torches still, a picture depends on the game alone.
  const profile = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  const page = await profile.newPage();
  const faults = [];
  const checkHost = (request) => {
    if (![new URL(url).host, ...hosts].includes(new URL(request.url()).host))
      faults.push(request.url());
  };
  page.on("request", checkHost).on("websocket", checkHost);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => {
    if (line.type() === "error" && !expected?.test(line.text())) faults.push(line.text());
  });
  try {
    await prepare?.(page);
    await look(page, await page.goto(url));
  } finally {
    await profile.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until `text` shows within `selector`. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor({ state: "attached" });
}

/** The button whose label starts so, on the screen or not. */
export function control(page, label) {
  const start = new RegExp(`^${label}`);
  return page
    .locator("#game button:enabled", { has: page.locator(".label", { hasText: start }) })
    .last();
}

/** Takes up each control in turn, as a screen reader would. */
export async function choose(page, ...labels) {
  for (const label of labels) await control(page, label).dispatchEvent("click");
}

export async function tap(page, ...labels) {
  for (const label of labels) await control(page, label).tap();
}

/** Types into whatever field has the keys once `question` is asked, and presses Enter. */
export async function answer(page, question, text) {
  await shows(page, "#sheet", question);
  await page.locator("input:focus").waitFor({ state: "attached" });
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Waits for that hero, and closes any prologue. */
export async function plays(page, name) {
  await shows(page, "#hero .name", name);
  if (await control(page, "Begin").count()) await choose(page, "Begin");
}

export async function round(page) {
  return Number((await page.textContent("#hero .place")).match(/round (\d+)/)[1]);
}

/** A canvas's colours, each as `r,g,b`, with how many pixels have it. */
export function colours(page, selector = "#stage canvas") {
  return page.locator(selector).evaluate((canvas) => {
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map();
    for (const pixel of new Uint32Array(data.buffer))
      counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    const name = (pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255).join();
    return Object.fromEntries([...counts].map(([pixel, count]) => [name(pixel), count]));
  });
}

/** Waits until the picture shows the latest that the page tells of, and returns its colours. */
export async function showsFloor(page) {
  await shows(page, "#hero .name", /./);
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const picture = await colours(page);
  assert.ok(Object.keys(picture).length > 40, "the canvas is blank or flat");
  return picture;
}
