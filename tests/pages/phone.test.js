// Playing and watching by touch, on the smallest phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SIDEWAYS,
  UPRIGHT,
  answer,
  control,
  plays,
  round,
  shows,
  showsFloor,
  tap,
  visit,
} from "./rig/browser.js";
import { FRAIL, Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

/** Fails if a control is small, off the screen for good, or under something else. */
async function assertRoomy(page) {
  await page.evaluate(() => document.fonts.ready);
  const faults = await page.evaluate(() => {
    const controls = [...document.querySelectorAll("#game :is(button, input, a)")];
    const isShown = (it) => it.checkVisibility({ visibilityProperty: true });
    const stage = document.querySelector("#stage");
    return [...controls, stage].filter(isShown).flatMap((it) => {
      it.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = it.getBoundingClientRect();
      const corners = [3, width - 3].flatMap((x) =>
        [3, height - 3].map((y) => [left + x, top + y]),
      );
      const isClear = corners.every((at) => it.contains(document.elementFromPoint(...at)));
      const isWhole = it === stage || it.scrollWidth <= it.clientWidth + 1 || it.matches("input");
      const isFine = Math.min(width, height) >= 43.9 && isClear && isWhole && !(scrollX || scrollY);
      return isFine ? [] : [`${it.textContent || it.id}: ${width} by ${height}, clear ${isClear}`];
    });
  });
  assert.deepEqual(faults, []);
}

for (const [way, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`${way}, every screen has targets of 44 pixels with nothing over them`, async (t) => {
    const server = await Server.start(t, { rules: "" });
    const name = "W".repeat(32);
    await visit(`${server.url}/play`, phone, async (page) => {
      const tour = async (...labels) => {
        for (const label of labels) {
          await control(page, label).waitFor();
          await assertRoomy(page);
          await tap(page, label);
        }
      };
      await tour("Settings", "Keys", "Back", "Back", "Join", "Back", "New run");
      await assertRoomy(page);
      await answer(page, "Choose your name", name);
      await tour("Dwarf", "Begin");
      await shows(page, "#hero", name);
      await tour("Begin");
      await tour("Pack", "Close", "Cards", "Close", "Map", "Close", "Rules", "Monsters", "Close");
      await tour("Look", "Cancel", "Talk", "Thanks", "Log", "Close", "Keg", "Cancel");
      await tour("Menu", "Party", "Back", "Help", "Close", "Menu", "Give up", "Give up");
      await tour("Look at the floor", "Recap", "Main menu");
    });
  });

  test(`${way}, the end of a replay leaves its controls clear`, async (t) => {
    const server = await Server.start(t, { rules: FRAIL });
    const [person, bot, dungeon] = ["P", "B", "D"].map((it) => it + "W".repeat(31));
    await server.finishRun(person, bot, dungeon);
    const [{ run }] = (await server.status()).runs.recent;
    await visit(`${server.url}/replay?run=${run}`, phone, async (page) => {
      await shows(page, "#heading", "The run is over");
      await assertRoomy(page);
      await tap(page, "Pause", "Back");
      await page.locator("#sheet").waitFor({ state: "hidden" });
      await page.locator("#others button").tap();
      await shows(page, "#hero", bot);
      await assertRoomy(page);
    });
  });
}

test("the pad steps, and in a fight a tap shows a blow before the next deals it", async (t) => {
  const server = await Server.start(t);
  const map = ["#########", "#@#.@...#", "#########"];
  const monsters = [{ kind: "goblin", x: 6, y: 1, health: 90, state: "asleep" }];
  const bo = await server.person("Bo", { type: "practice", dungeon: "den", map, monsters });
  await visit(`${server.url}/play?dungeon=den&name=Ada`, UPRIGHT, async (page) => {
    await plays(page, "Ada");
    bo.send({ type: "leave", abandon: true });
    await until("Ada is alone", async () => !(await page.textContent("#party")));
    await tap(page, "east");
    await until("she has stepped", async () => (await round(page)) === 1);
    await showsFloor(page);
    const { x, y, width, height } = await page.locator("#stage").boundingBox();
    const tapEast = () => page.touchscreen.tap(x + width / 2 + 16, y + height / 2);
    await tapEast();
    await shows(page, "#notices", /Goblin 90\/90.*Your blow/);
    assert.equal(await round(page), 1);
    await tapEast();
    await shows(page, "#log", /You .*the goblin|goblin dodges/);
    assert.equal(await round(page), 2);
  });
});

test("a finger can aim an ability, and talks through a real field", async (t) => {
  const server = await Server.start(t);
  await visit(
    `${server.url}/play?seed=1&name=Ada&pack=warren&class=dwarf`,
    SIDEWAYS,
    async (page) => {
      await plays(page, "Ada");
      await tap(page, "Keg", "south", "Confirm");
      await shows(page, "#log", /keg/i);
      assert.ok(await page.isDisabled("#tools button:has-text('Keg')"));
      await tap(page, "Talk");
      assert.equal(await page.locator("#rows input:focus").count(), 1);
      await page.keyboard.insertText("hello");
      await tap(page, "Send");
      await shows(page, "#log", "Ada: hello");
    },
  );
});

test("on a phone no served page scrolls sideways", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  const [person, bot, dungeon, live] = ["P", "B", "D", "L"].map((it) => it + "W".repeat(31));
  await server.finishRun(person, bot, dungeon);
  await server.person(live, { type: "join", dungeon });
  await visit(server.url, UPRIGHT, async (page) => {
    const fits = async () => {
      await page.evaluate(() => document.fonts.ready);
      const widest = await page.evaluate(() => {
        const boxes = [...document.querySelectorAll("body *")].map((it) =>
          it.getBoundingClientRect(),
        );
        return Math.max(document.documentElement.scrollWidth, ...boxes.map((box) => box.right));
      });
      assert.ok(widest <= UPRIGHT.viewport.width + 0.5, `${page.url()} is ${widest} wide`);
    };
    await shows(page, "#live", live);
    await fits();
    await page.tap("#bots-party .hero");
    await shows(page, "#outcome", "Defeat");
    await fits();
  });
});
