// Replays: their controls, the link to a moment, and changing hero.
import assert from "node:assert/strict";
import { test } from "node:test";
import { colours, round, shows, visit } from "./rig/browser.js";
import { Server } from "./rig/server.js";

/** Ada waits five rounds alone, and then fifteen with Bo, who has therefore lived five fewer. */
async function sharedRun(server) {
  const entry = { type: "join", dungeon: "friday" };
  const ada = await server.person("Ada", entry);
  const { you, tiles } = await ada.hear("view");
  const isFree = (dx, dy) =>
    !"#T=".includes(tiles.rows[you.y + dy - tiles.y][you.x + dx - tiles.x]);
  const ways = [
    ["e", "w", 1, 0],
    ["w", "e", -1, 0],
    ["s", "n", 0, 1],
    ["n", "s", 0, -1],
  ];
  const [out] = ways.find(([, , dx, dy]) => isFree(dx, dy));
  for (let round = 0; round < 5; round++) await ada.act({ kind: "wait" });
  const bo = await server.person("Bo", entry);
  for (let round = 5; round < 20; round++) {
    await ada.act(round === 11 ? { kind: "move", dir: out } : { kind: "wait" });
  }
  await ada.giveUp();
  const { run } = await bo.giveUp();
  await server.replayOf(run);
  return `${server.url}/replay?run=${run}`;
}

test("a replay pauses, changes speed and seeks, and a click leaves it the keys", async (t) => {
  const link = await sharedRun(await Server.start(t));
  // With the page's clock in the test's hand, a slow machine changes no count.
  await visit(link, { prepare: (page) => page.clock.install() }, async (page) => {
    await shows(page, "#heading", "The run is over");
    await page.clock.pauseAt(Date.now() + 3_600_000);
    const after = async (ms, ...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      await page.clock.runFor(ms);
      return round(page);
    };
    const near = (actual, expected) => assert.ok(Math.abs(actual - expected) <= 1, `at ${actual}`);
    assert.equal(await after(1000, "Escape", "Space", "Home"), 0);
    const opening = await colours(page);
    near(await after(800, "Space"), 4);
    await page.click("#links >> text=Copy link");
    const paused = await after(50, "Space");
    assert.equal(await after(1000), paused);
    assert.equal(await after(50, "ArrowLeft"), paused - 1);
    assert.notDeepEqual(await colours(page), opening);
    near(await after(400, "ArrowUp", "Home", "Space"), 4);
    await shows(page, "#state", "Replay ×2");
    assert.equal(await after(50, "End"), 20);
    assert.ok(await page.isVisible("#links >> text=The run's summary"));
  });
});

test("a link opens a moment, and another hero has the same one, paused and as fast", async (t) => {
  const link = await sharedRun(await Server.start(t));
  await visit(`${link}&round=12`, {}, async (page) => {
    await shows(page, "#hero", /Ada.*round 12/);
    await shows(page, "#state", "Paused");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(`${link}&hero=1&round=13`);
    await page.click("#links >> text=Watch Bo");
    await shows(page, "#hero", "Bo");
    assert.equal(await round(page), 8);
    await shows(page, "#state", "Paused");
    await page.keyboard.press("Backslash");
    await shows(page, "#hero", "Ada");
    assert.equal(await round(page), 13);
    await page.keyboard.press("Space");
    await shows(page, "#state", "Replay ×2");
  });
});

test("a run that does not exist has no replay, and the page says so", async (t) => {
  const server = await Server.start(t);
  await visit(`${server.url}/replay?run=ff`, {}, (page) =>
    shows(page, "#sheet", "No finished run has that id."),
  );
});
