// Watching, with a mod's names, words and sprites.
import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, choose, colours, shows, showsFloor, tap, visit } from "./rig/browser.js";
import { EXAMPLE_MOD, Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

const PORTRAIT = "#rows .control:has-text('festers') .sprite";

/** A practice in which a monster of that kind is beside the hero. */
function duel(pack, kind) {
  const [map, monsters] = [["#####", "#@..#", "#####"], [{ kind, x: 2, y: 1 }]];
  return { type: "practice", dungeon: "den", seed: "1", pack, map, monsters };
}

/** Waits out rounds until the log tells of that. */
function waitFor(hero, page, line) {
  return until(`the log matches ${line}`, async () => {
    await hero.act({ kind: "wait" });
    return line.test(await page.textContent("#log"));
  });
}

/** Passes each message to the page through `change`. */
async function rewrite(page, change) {
  await page.routeWebSocket(/ws$/, (socket) =>
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);
      change(message);
      socket.send(JSON.stringify(message));
    }),
  );
  await page.reload();
}

test("the example mod shows with its own sprites, names and statuses", async (t) => {
  const server = await Server.start(t, { packs: [EXAMPLE_MOD] });
  const ada = await server.person("Ada", duel("rats", "rat"));
  ada.send({ type: "catalog" });
  const { sprite } = (await ada.hear("catalog")).monsters.rat;
  await visit(`${server.url}/watch?dungeon=den`, {}, async (page) => {
    const inBook = async () => {
      await showsFloor(page);
      await choose(page, "Menu", "Rule book", "Monsters");
      return colours(page, PORTRAIT);
    };
    const [floor, portrait] = [await showsFloor(page), await inBook()];
    assert.ok(Object.keys(portrait).every((colour) => colour === "0,0,0" || floor[colour]));
    await waitFor(ada, page, /Ada is poisoned\./);
    await waitFor(ada, page, /Ada is hurt for \d+ while poisoned\./);

    const portraitWith = async (look) => {
      await rewrite(page, (it) => it.type === "catalog" && Object.assign(it.monsters.rat, look));
      return inBook();
    };
    const goblin = await portraitWith({ sprite: undefined });
    assert.notDeepEqual(goblin, portrait);
    assert.deepEqual(await portraitWith({ sprite: sprite.slice(0, 20) }), goblin);
  });
});

test("a pack's text that looks like HTML stays text, and long names fit a phone", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "deepwarren-pack-"));
  t.after(() => rm(folder, { recursive: true }));
  const [name, status, level] = ["<u>rat</u>", "<u>ill", "<u>cellars"].map((it) =>
    it.padEnd(40, "W"),
  );
  const about = '"><img src=x onerror=alert(1)><u>';
  const levels = ["normal", "flooded", "overgrown", "found", "abandoned", "overworld"];
  const toml = `
    name = "markup"
    extends = "rats"
    monsters.rat = { name = '${name}', about = '${about}' }
    statuses.poisoned = { name = '${status}', lingers = 9 }
    ${levels.map((it) => `levels.${it}.name = '${level}'`).join("\n")}`;
  await writeFile(join(folder, "pack.toml"), toml);
  const server = await Server.start(t, { packs: [EXAMPLE_MOD, folder] });
  const ada = await server.person("Ada", duel("markup", "rat"));
  await visit(`${server.url}/watch?dungeon=den`, PHONE, async (page) => {
    await shows(page, "#log", level);
    await waitFor(ada, page, /Ada is <u>ill/);
    await shows(page, "#log", name);
    await shows(page, "#hero", status);
    await tap(page, "Menu", "Rule book", "Monsters");
    await shows(page, "#rows", about);
    assert.equal(await page.locator("u, #game img").count(), 0);
    const widest = await page.evaluate(() =>
      Math.max(
        ...[...document.querySelectorAll("#rows *")].map((it) => it.getBoundingClientRect().right),
      ),
    );
    assert.ok(widest <= PHONE.viewport.width + 0.5, `it is ${widest} wide`);
  });
});

test("a replay has its pack's names, and one from before packs has classic's", async (t) => {
  const server = await Server.start(t, { packs: [EXAMPLE_MOD] });
  const ada = await server.person("Ada", { type: "join", pack: "rats" });
  const { run } = await ada.giveUp();
  await server.replayOf(run);
  await visit(`${server.url}/replay?run=${run}&round=0`, {}, async (page) => {
    await showsFloor(page);
    await page.keyboard.press("i");
    await shows(page, "#rows", "Wedge of cheese");
    await rewrite(page, (it) => {
      if (it.type === "floor") Object.assign(it, { pack_hash: undefined, level: "found" });
    });
    await shows(page, "#log", "old caves");
  });
});
