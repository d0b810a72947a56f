// Sound, a gamepad, other keyboards and the recap, in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  UPRIGHT,
  choose,
  colours,
  plays,
  round,
  shows,
  showsFloor,
  tap,
  visit,
} from "./rig/browser.js";
import { Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

const link = (server) => `${server.url}/play?dungeon=den&name=Ada&class=knight`;

/** Keeps in `peak` the loudest sample that has gone to the speakers. */
function listen() {
  const connect = AudioNode.prototype.connect;
  globalThis.peak = 0;
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      const [ear, samples] = [new AnalyserNode(to.context), new Float32Array(2048)];
      globalThis.audio = to.context;
      connect.call(this, ear);
      setInterval(() => {
        ear.getFloatTimeDomainData(samples);
        globalThis.peak = Math.max(globalThis.peak, ...samples.map(Math.abs));
      }, 20);
    }
    return connect.call(this, to, ...rest);
  };
}

test("sound starts with the first key, and muting lets the sound card go", async (t) => {
  const server = await Server.start(t);
  await visit(link(server), { prepare: (page) => page.addInitScript(listen) }, async (page) => {
    await plays(page, "Ada");
    await page.keyboard.press("s");
    await page.waitForFunction(() => globalThis.peak > 0.01);
    await page.keyboard.press("F9");
    await page.waitForFunction(() => globalThis.audio.state === "suspended");
    assert.ok((await page.evaluate(() => globalThis.peak)) < 0.96);
  });
});

test("a gamepad that is plugged in during play is played with, and named in the help", async (t) => {
  const server = await Server.start(t);
  await visit(link(server), {}, async (page) => {
    await plays(page, "Ada");
    const hold = (down) =>
      page.evaluate(async (down) => {
        const buttons = Array.from({ length: 17 }, (_, n) => ({ pressed: !!down?.includes(n) }));
        const id = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)";
        navigator.getGamepads = () => [null, down && { id, index: 1, buttons, axes: [0, 0] }];
        if (down) dispatchEvent(new Event("gamepadconnected"));
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      }, down);
    await hold([]);
    await shows(page, "#alerts", "Gamepad connected");
    await hold([2]);
    await until("a round passes", async () => (await round(page)) === 1);
    await hold([7, 9]);
    await shows(page, "#rows", "R2+△");
    await hold(null);
    await shows(page, "#alerts", "Gamepad unplugged");
    await shows(page, "#rows", "Tab");
  });
});

test("keys go by the layout's names, and text shows while it is being composed", async (t) => {
  const server = await Server.start(t);
  const french = () => {
    const keys = new Map(Object.entries({ KeyM: ",", Semicolon: "m" }));
    navigator.keyboard.getLayoutMap = async () => keys;
  };
  await visit(link(server), { prepare: (page) => page.addInitScript(french) }, async (page) => {
    await plays(page, "Ada");
    await page.keyboard.press("F1");
    await shows(page, "#rows", /Look aroundM/);
    await page.keyboard.press("Escape");
    await page.keyboard.press("t");
    await page.locator("input:focus").waitFor({ state: "attached" });
    const devtools = await page.context().newCDPSession(page);
    const ink = async () => (await showsFloor(page))["236,230,214"];
    const blank = await ink();
    for (const text of ["て", "てき"]) {
      const end = { selectionStart: text.length, selectionEnd: text.length };
      await devtools.send("Input.imeSetComposition", { text, ...end });
    }
    await until("it is drawn", async () => (await ink()) > blank + 25);
    await devtools.send("Input.insertText", { text: "敵" });
    await page.keyboard.press("Enter");
    await shows(page, "#log > *", /^Ada\W*敵$/);
  });
});

test("a reload keeps the log, and a phone has the whole recap and the chronicle", async (t) => {
  const server = await Server.start(t, { rules: "" });
  await visit(link(server), UPRIGHT, async (page) => {
    await plays(page, "Ada");
    await choose(page, "Cover");
    await shows(page, "#log", "You use Cover");
    await page.reload();
    await shows(page, "#log", "You use Cover");
    await tap(page, "Menu", "Give up", "Give up", "Your hero");
    await shows(page, "#sheet", "Level 1 knight");
    await tap(page, "The floors");
    await until("the floor is charted", async () => (await colours(page))["62,60,100"] > 100);
    await tap(page, "Same seed");
    await shows(page, "#hero .place", "round 0");
    await tap(page, "Menu", "Leave", "Chronicle");
    await shows(page, "#rows", "0 won of 1");
  });
});
