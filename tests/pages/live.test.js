// Watching a game in play.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, shows, showsFloor, visit } from "./rig/browser.js";
import { FRAIL, Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

const OUTLINE = "255,82,64";

test("an enemy is outlined once the hero sees it, and not before", async (t) => {
  const server = await Server.start(t);
  const map = ["###########", "#@+.......#", "###########"];
  const monsters = [{ kind: "goblin", x: 8, y: 1, state: "asleep" }];
  const ada = await server.person("Ada", { type: "practice", dungeon: "den", map, monsters });
  await visit(server.url, {}, async (page) => {
    await page.click("text=Watch Ada");
    await shows(page, "#hero", /Ada.*900\/900.*Floor 1.*round 0/s);
    assert.equal((await showsFloor(page))[OUTLINE], undefined);
    await ada.act({ kind: "move", dir: "e" });
    await shows(page, "#hero", "round 1");
    assert.ok((await showsFloor(page))[OUTLINE] > 20);
  });
});

test("a spectator who comes early waits, picks a bot from the party and sees it fall", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  await visit(`${server.url}/watch?dungeon=den`, {}, async (page) => {
    await shows(page, "#sheet", /Waiting.*No dungeon of that name is in play\./);
    // In lockstep the bot cannot get ahead of the page: each round awaits Ada.
    const map = ["#######", "#@#@..#", "#######"];
    const monsters = [{ kind: "goblin", x: 5, y: 1 }];
    const practice = { type: "practice", dungeon: "den", lockstep: true, map, monsters };
    const ada = await server.person("Ada", practice);
    const bot = server.bot("--strategy", "bump", "--name", "Robbie", "--dungeon", "den");
    await shows(page, "#party", "Robbie");
    ada.send({ type: "chat", text: "after you" });
    await shows(page, "#log", "Ada: after you");
    await page.click("#links >> text=Watch Robbie");
    await shows(page, "#hero", "Robbie");
    await page.waitForURL(/hero=Robbie/);
    await shows(page, "#log", "Ada: after you");
    await until("Robbie is down", async () => {
      await ada.act({ kind: "wait" });
      return (await page.textContent("#log")).includes("Robbie is down!");
    });
    await shows(page, "#log", /The goblin \w+ Robbie for \d/);
    await ada.giveUp();
    await shows(page, "#heading", "The warren wins");
    await bot;
  });
});

test("a hero who leaves is said to, and a summary is offered only once there is one", async (t) => {
  const server = await Server.start(t);
  const entry = { type: "join", dungeon: "friday" };
  const [ada, bo] = [await server.person("Ada", entry), await server.person("Bo", entry)];
  const link = `${server.url}/watch?dungeon=friday&hero=Ada`;
  await visit(link, {}, async (page) => {
    await shows(page, "#hero", "Ada");
    ada.send({ type: "leave" });
    await shows(page, "#alerts", "Ada has left");
    ada.send(entry);
    await ada.giveUp();
    await shows(page, "#sheet", "Ada gave the run up.");
    assert.equal(await page.locator("text=The run's summary").count(), 0);
    await choose(page, "Watch Bo");
    await shows(page, "#hero", "Bo");

    await page.goto(link);
    await shows(page, "#log", "Ada is no longer in this dungeon.");
    await shows(page, "#hero", "Bo");
    await bo.giveUp();
    await page.click("#links >> text=The run's summary");
    await shows(page, "#outcome", "Given up");
  });
});

test("a link that is opened after the run shows its result", async (t) => {
  const server = await Server.start(t);
  const ada = await server.person("Ada", { type: "join", dungeon: "friday" });
  await ada.act({ kind: "wait" });
  const { run } = await ada.giveUp();
  await visit(`${server.url}/watch?dungeon=Friday&hero=Ada`, {}, async (page) => {
    await shows(page, "#sheet", /The run is over.*Ada gave the run up.*Rounds1/);
    await page.waitForURL(`**/replay?run=${run}&hero=1`);
  });
});

test("a frozen server is not called live, here or on the front page", async (t) => {
  const server = await Server.start(t);
  await server.person("Ada", { type: "join", dungeon: "friday" });
  await visit(`${server.url}/watch?dungeon=friday`, { expected: /WebSocket/ }, async (page) => {
    await shows(page, "#state", /^Live$/);
    const front = await page.context().newPage();
    await front.goto(server.url);
    server.process.kill("SIGSTOP");
    await shows(page, "#state", "Not live");
    await front.locator("body.stale .top").waitFor();
    server.process.kill("SIGCONT");
    await shows(page, "#state", /^Live$/);
    await front.locator("body:not(.stale)").waitFor();
  });
});

test("a spectator comes back after a restart, as the same guest", async (t) => {
  const server = await Server.start(t);
  await server.person("Ada", { type: "join", dungeon: "friday" });
  await visit(
    `${server.url}/watch?dungeon=friday`,
    { expected: /WebSocket|REFUSED/ },
    async (page) => {
      const token = () => page.evaluate(() => localStorage.getItem("/token"));
      await shows(page, "#hero", "Ada");
      const before = await token();
      await server.stop();
      await shows(page, "#alerts", "Reconnecting");
      await server.listen();
      await server.person("Bram", { type: "join", dungeon: "friday" });
      await shows(page, "#party", "Bram");
      await page.reload();
      await shows(page, "#party", "Bram");
      assert.ok(before);
      assert.equal(await token(), before);
      await page.evaluate(() => localStorage.setItem("/token", "one that has expired"));
      await page.reload();
      await shows(page, "#party", "Bram");
    },
  );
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
    message.loot = message.hazards = [{ kind: "toString", x, y, count: 1 }];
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
    await shows(page, "#log", "The cave troll blows a horn!");
    await showsFloor(page);
    await ada.act({ kind: "wait" });
    await shows(page, "#hero", "round 1");
  });
});
