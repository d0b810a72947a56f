// The viewer, following a game in play.

import assert from "node:assert/strict";
import { test } from "node:test";

import { colours, shows, showsFloor, visit } from "./rig/browser.js";
import { FRAIL, Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

const art = async (server, name) => (await fetch(`${server.url}/assets/art/${name}.json`)).json();

test("the viewer chooses the same terrain sprites as the art crate", async (t) => {
  const server = await Server.start(t);
  const source = await (await fetch(`${server.url}/assets/viewer/terrain.js`)).text();
  const { terrain } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const [{ themes }, samples] = [await art(server, "index"), await art(server, "samples")];
  assert.deepEqual(new Set(samples.map((it) => it.level)), new Set(Object.keys(themes)));
  for (const { level, frame, rows, stacks } of samples) {
    stacks.forEach((stack, n) => {
      const [x, y] = [n % rows.length, Math.floor(n / rows.length)];
      const chosen = terrain(themes[level], x, y, frame, (x, y) => rows[y]?.[x] ?? " ");
      assert.deepEqual(chosen, stack, `${level} at ${x}, ${y} of\n${rows.join("\n")}`);
    });
  }
});

test("an enemy is outlined once the hero sees it, and not before", async (t) => {
  const server = await Server.start(t);
  const outline = (await art(server, "index")).outline.join();
  const map = ["###########", "#@+.......#", "###########"];
  const monsters = [{ kind: "goblin", x: 8, y: 1, state: "asleep" }];
  const ada = await server.person("Ada", { type: "practice", dungeon: "den", map, monsters });
  await visit(server.url, {}, async (page) => {
    await page.click("text=Watch Ada");
    await shows(page, "#panel", /Floor 1.*Round 0.*Ada.*900\/900/s);
    await showsFloor(page);
    assert.equal((await colours(page))[outline], undefined);
    await ada.act({ kind: "move", dir: "e" });
    await shows(page, "#enemies", "goblin");
    assert.ok((await colours(page))[outline] > 20);
  });
});

test("a spectator who comes early waits, picks a bot from the party and sees it fall", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  await visit(`${server.url}/watch?dungeon=den`, {}, async (page) => {
    await shows(page, "#notice", "No dungeon of that name is in play.");
    // In lockstep the bot cannot get ahead of the page: each round awaits Ada.
    const map = ["#######", "#@#@..#", "#######"];
    const monsters = [{ kind: "goblin", x: 5, y: 1 }];
    const practice = { type: "practice", dungeon: "den", lockstep: true, map, monsters };
    const ada = await server.person("Ada", practice);
    const bot = server.bot("--strategy", "bump", "--name", "Robbie", "--dungeon", "den");
    await shows(page, "#party", "Robbie");
    await page.selectOption("#heroes", "Robbie");
    await shows(page, "#hero", "Robbie");
    await until("Robbie is down", async () => {
      await ada.act({ kind: "wait" });
      return (await page.innerText("#log")).includes("Robbie is down!");
    });
    await shows(page, "#log", /The goblin \w+ Robbie for \d/);
    await ada.giveUp();
    await shows(page, "#headline", "Defeat");
    await bot;
  });
});

test("the viewer comes back after a restart, as the same guest", async (t) => {
  const server = await Server.start(t);
  await server.person("Ada", { type: "join", dungeon: "friday" });
  await visit(`${server.url}/watch?dungeon=friday`, { expected: /WebSocket/ }, async (page) => {
    const token = () => page.evaluate(() => localStorage.getItem("/token"));
    await shows(page, "#hero", "Ada");
    const before = await token();
    await server.stop();
    await shows(page, "#headline", "Reconnecting");
    await server.listen();
    await server.person("Bram", { type: "join", dungeon: "friday" });
    await shows(page, "#party", "Bram");
    assert.ok(await page.isHidden("#curtain"));
    assert.ok(before);
    assert.equal(await token(), before);

    await page.evaluate(() => localStorage.setItem("/token", "one that has expired"));
    await page.reload();
    await shows(page, "#hero", "Bram");
  });
});

test("kinds, glyphs, events and messages from a newer server are coped with", async (t) => {
  const server = await Server.start(t);
  const ada = await server.person("Ada", { type: "join", dungeon: "friday" });
  const futurise = (message) => {
    if (message.type === "floor") message.level = "constructor";
    if (message.type !== "view") return message;
    const { x, y } = message.you;
    message.tiles.rows = message.tiles.rows.map((row) => row.replace(".", "🜂"));
    message.actors = [
      { id: 99, kind: "cave_troll", state: "dancing", x, y, health: 1, max_health: 2 },
    ];
    message.loot = message.hazards = [{ kind: "toString", x, y }];
    message.events = [{ kind: "sang" }, { kind: "alarm", actor: 99 }];
    return message;
  };
  await visit(server.url, {}, async (page) => {
    await page.routeWebSocket(/ws$/, (socket) =>
      socket.connectToServer().onMessage((text) => {
        socket.send(JSON.stringify({ type: "weather" }));
        socket.send(JSON.stringify(futurise(JSON.parse(text))));
      }),
    );
    await page.click("text=Watch Ada");
    await shows(page, "#enemies", /cave troll\s*dancing/);
    await shows(page, "#log", "The cave troll blows a horn!");
    await showsFloor(page);
    await ada.act({ kind: "wait" });
    await shows(page, "#round", "Round 1");
  });
});
