// The served pages and /api/status: what they list, and what they keep back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, choose, shows, showsFloor, visit } from "./rig/browser.js";
import { startProxy } from "./rig/proxy.js";
import { FRAIL, Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

test("an empty server gives a command, and the bot that it starts appears unasked", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  await visit(server.url, {}, async (page) => {
    assert.equal(await page.innerText("#join pre"), `deepwarren "${server.url}/play"`);
    const command = await page.innerText("#live pre");
    assert.equal(command, `deepwarren-bot play --server "${server.url}" --dungeon demo`);
    await server.bot(...command.split(" ").slice(4), "--strategy", "bump");
    await shows(page, "#bots", "guest-");
  });
});

test("the lists and the address read without JavaScript, and leave private dungeons out", async (t) => {
  const server = await Server.start(t);
  await server.person("Hermit", { type: "join" });
  await server.person("Keeper", { type: "join", dungeon: "vault", key: "sesame" });
  await server.person("Ada", { type: "join", dungeon: "friday" });
  await visit(server.url, { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.innerText("#join .address"), server.url);
    assert.match(await page.innerText("#live"), /friday\s+Floor 1.*\s+Join\s+Watch Ada/);
    assert.doesNotMatch(await page.content(), /Hermit|Keeper|vault/);
  });
  const status = await server.status();
  assert.deepEqual(status.dungeons, [
    { dungeon: "friday", depth: 1, heroes: ["Ada"], room: 7, practice: false },
  ]);
  assert.deepEqual(status.counts, { connections: 3, dungeons: 3, nodes: 1 });
});

test("a party's run takes one row on its own board, and its summary tells how it went", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  await server.finishRun("Ada", "Robbie", "friday");
  const { ending } = (await server.status()).runs.bots[0];
  await visit(server.url, {}, async (page) => {
    assert.deepEqual(await page.locator("#bots-party .hero").allInnerTexts(), ["Robbie, Ada"]);
    assert.equal(await page.locator("#recent .hero").count(), 1);
    assert.equal(await page.locator(".hero").count(), 2);
    await page.click("#bots-party .hero");
    await shows(page, "#outcome", /Defeat\s*friday/);
    const robbie = page.locator(".finish", { hasText: "Robbie" });
    const facts = [ending.score, ending.depth, ending.rounds, ending.kills];
    assert.deepEqual(await robbie.locator("dd").allInnerTexts(), facts.map(String));
    assert.match(await robbie.innerText(), /(Slain by|Burned)[^]*Ranked among parties with a bot/);
    await shows(page, ".finish", /Ada.*this hero gave up/);
    await shows(page, "#seed", ending.seed);
  });
});

test("a run that was given up says why it is not ranked", async (t) => {
  const server = await Server.start(t);
  const { run } = await (await server.person("Ada", { type: "join" })).giveUp();
  await visit(`${server.url}/runs/${run}`, {}, async (page) => {
    await shows(page, ".ranking", "Not ranked: this hero gave up.");
    await shows(page, "#outcome", "An unlisted dungeon");
  });
  assert.deepEqual((await server.status()).runs.people, []);
});

test("a wrong address is a 404 that says what is missing and leads home", async (t) => {
  const server = await Server.start(t);
  for (const [path, headline] of [
    ["/runs/00000000000000ff", "No such run"],
    ["/runs/not-an-id", "No such run"],
    ["/assets/no/such.js", "No such page"],
  ]) {
    await visit(server.url + path, { expected: /status of 404/ }, async (page, response) => {
      assert.equal(response.status(), 404);
      assert.equal(await page.innerText("h1"), headline);
      await page.click("text=Back to the front page");
      await shows(page, "#play", "Play");
    });
  }
});

test("every answer has a strict policy, and an unchanged asset is not sent twice", async (t) => {
  const server = await Server.start(t);
  for (const path of ["/", "/watch", "/api/status", "/assets/refresh.js", "/nowhere"]) {
    const { headers } = await fetch(server.url + path);
    assert.match(
      headers.get("content-security-policy"),
      /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/,
    );
    assert.equal(headers.get("x-content-type-options"), "nosniff");
  }
  const banner = `${server.url}/assets/art/banner.png`;
  const tag = (await fetch(banner)).headers.get("etag");
  assert.equal((await fetch(banner, { headers: { "if-none-match": tag } })).status, 304);
});

test("the served address follows a proxy's headers, unless a shell would misread them", async (t) => {
  const server = await Server.start(t);
  const served = async (prefix) => {
    const headers = { "x-forwarded-proto": "https", "x-forwarded-prefix": prefix };
    return (await (await fetch(server.url, { headers })).text()).match(/"address">([^<]*)/)[1];
  };
  assert.equal(await served("/warren/"), `https://${server.host}/warren`);
  assert.equal(await served("/a; b"), `https://${server.host}`);
});

test("every page works under a reverse proxy's sub-path", async (t) => {
  const server = await Server.start(t);
  const address = await startProxy(t, server);
  const ada = await server.person("Ada", { type: "join", dungeon: "friday" });
  await visit(`${address}/`, {}, async (page) => {
    await until(
      "the address is the proxy's",
      async () => (await page.innerText("#join .address")) === address,
    );
    await page.click("text=Watch Ada");
    await showsFloor(page);
    // A replay of no rounds shows its floor for only a moment, and then its recap.
    for (let round = 0; round < 15; round++) await ada.act({ kind: "wait" });
    await ada.giveUp();
    await page.click("#links >> text=The run's summary");
    await page.click("text=Watch the replay");
    await page.waitForURL(/replay/);
    await showsFloor(page);
    await page.click(".brand");
    await shows(page, "#join", address);
    await page.click("#play");
    await choose(page, "New run");
    await answer(page, "Choose your name", "Bo");
    await showsFloor(page);
    await page.click("#links >> text=Invite a friend");
    await shows(page, "#alerts", `Copied: ${address}/play?dungeon=`);
  });
});

test("only a dungeon that is open has Join, and what is being typed outlasts a refresh", async (t) => {
  const server = await Server.start(t);
  await server.person("Ada", { type: "join", dungeon: "vault", locked: true });
  await visit(server.url, {}, async (page) => {
    await shows(page, "#live", /locked\s*Floor 1 · by invitation/);
    await page.fill("#dungeon", "half a na");
    await server.person("Bo", { type: "join", dungeon: "a&b" });
    await shows(page, "#live", "Watch Bo");
    assert.equal(await page.inputValue("#dungeon:focus"), "half a na");
    await page.click("#live a:text-is('Join')", { strict: true });
    await answer(page, "Choose your name", "Cy");
    await shows(page, "#party", "Bo");
  });
});
