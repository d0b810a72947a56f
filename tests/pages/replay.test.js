// The viewer's replays, and every page on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, colours, shows, showsFloor, visit } from "./rig/browser.js";
import { FRAIL, Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

const step = async (page) => Number(await page.inputValue("#seek"));

/** A run of this many rounds, in which the hero paces to and fro, and then gives up. */
async function pacedRun(server, rounds) {
  const ada = await server.person("Ada", { type: "join" });
  const { you, tiles } = await ada.hear("view");
  const glyph = (dx, dy) => tiles.rows[you.y + dy - tiles.y][you.x + dx - tiles.x];
  const ways = [
    ["e", "w", 1, 0],
    ["w", "e", -1, 0],
    ["s", "n", 0, 1],
    ["n", "s", 0, -1],
  ];
  const way = ways.find(([, , dx, dy]) => !"#T=".includes(glyph(dx, dy)));
  for (let round = 0; round < rounds; round++) await ada.act({ kind: "move", dir: way[round % 2] });
  const { run } = await ada.giveUp();
  const summary = async () => (await fetch(`${server.url}/runs/${run}`)).text();
  await until("the replay is made", async () => (await summary()).includes("Watch the replay"));
  return run;
}

test("a replay pauses, changes speed and seeks, by mouse and by key", async (t) => {
  const server = await Server.start(t);
  const run = await pacedRun(server, 20);
  await visit(server.url, {}, async (page) => {
    // With the page's clock in the test's hand, a slow machine changes no count.
    await page.clock.install();
    await page.goto(`${server.url}/replay?run=${run}`);
    await shows(page, "#headline", "Given up");
    await page.clock.pauseAt(Date.now() + 3_600_000);
    const after = async (ms, key) => {
      if (key) await page.keyboard.press(key);
      await page.clock.runFor(ms);
      return step(page);
    };
    const near = (actual, expected) => assert.ok(Math.abs(actual - expected) <= 1, `at ${actual}`);
    const last = await step(page);

    assert.equal(await after(1000, "Home"), 0);
    assert.ok(await page.isHidden("#curtain"));
    const opening = await colours(page);
    near(await after(1000, "Space"), 8);
    const paused = await after(50, "Space");
    assert.equal(await after(1000), paused);
    assert.equal(await after(50, "ArrowLeft"), paused - 1);
    assert.equal(await page.innerText("#round"), `Round ${paused - 1}`);

    await after(50, "Home");
    assert.equal(await after(50, "ArrowRight"), 1);
    assert.notDeepEqual(await colours(page), opening);
    await after(50, "Home");
    assert.deepEqual(await colours(page), opening);

    await page.keyboard.press("+");
    assert.equal(await page.inputValue("#speed"), "2");
    await page.click("#play");
    near(await after(1000), 16);
    await page.click("#play");
    await page.click("#seek");
    near(await after(50), last / 2);

    await after(50, "Home");
    await page.selectOption("#speed", "0.5");
    await page.click("#play");
    near(await after(1000), 4);
    assert.equal(await after(50, "End"), last);
    assert.ok(await page.isVisible("text=The run's summary"));
  });
});

test("a run that does not exist has no replay, and the viewer says so", async (t) => {
  const server = await Server.start(t);
  await visit(`${server.url}/replay?run=ff`, {}, (page) =>
    shows(page, "#notice", "No finished run has that id."),
  );
});

test("on a phone no page scrolls sideways, and a replay obeys a finger", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  const [person, bot, dungeon, live] = ["P", "B", "D", "L"].map((it) => it + "W".repeat(31));
  await server.finishRun(person, bot, dungeon);
  await server.person(live, { type: "join", dungeon });
  await visit(server.url, PHONE, async (page) => {
    const fits = async () => {
      await page.evaluate(() => document.fonts.ready);
      const widest = await page.evaluate(() => {
        const boxes = [...document.querySelectorAll("body *")].map((it) =>
          it.getBoundingClientRect(),
        );
        return Math.max(document.documentElement.scrollWidth, ...boxes.map((box) => box.right));
      });
      assert.ok(widest <= PHONE.viewport.width + 0.5, `${page.url()} is ${widest} wide`);
    };
    await shows(page, "#live", live);
    await fits();
    await page.tap("#live .button");
    await shows(page, "#hero", live);
    await fits();
    await page.tap(".brand");
    await page.tap("#bots-party .hero");
    await shows(page, "#outcome", "Defeat");
    await fits();

    await page.tap("text=Watch the replay");
    await shows(page, "#hero", person);
    await page.selectOption("#heroes", { label: bot });
    await shows(page, "#hero", bot);
    await showsFloor(page);
    await fits();
    await page.keyboard.press("End");
    await page.selectOption("#speed", "16");
    await shows(page, "#headline", "Defeat");
    const last = await step(page);
    await page.tap("#back");
    await until("a tap steps back", async () => (await step(page)) === last - 1);
    await page.tap("#seek");
    await until(
      "a tap seeks",
      async () => Math.abs((await step(page)) - last / 2) <= 1 + last / 20,
    );
  });
});
