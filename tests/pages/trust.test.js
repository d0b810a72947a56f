// What strangers can put on the pages, and what they can get from them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, shows, showsFloor, visit } from "./rig/browser.js";
import { FRAIL, Server } from "./rig/server.js";

async function post(page, secret) {
  await page.fill("#secret", secret);
  await page.press("#secret", "Enter");
}

test("names and chat that look like HTML stay text on every page", async (t) => {
  const server = await Server.start(t, { rules: FRAIL });
  const [person, bot, ally] = ['"><u>Ada</u>', "<u id='x'>&amp;", "</option><u>Bo&hero=1#"];
  const [dungeon, chat] = ["</title><u>den?a=%41", "<u>hi</u><img src=x onerror=alert(1)>"];
  await server.finishRun(person, bot, dungeon);
  await server.person("<u>Cy", { type: "join", dungeon });
  const speaker = await server.person(ally, { type: "join", dungeon });
  await visit(server.url, {}, async (page) => {
    const showAsText = async (places) => {
      for (const [where, text] of Object.entries(places)) await shows(page, where, text);
      assert.equal(await page.locator("u").count(), 0);
    };
    await showAsText({ "#live h3": dungeon, "#live a": ally, "#bots-party": `${bot}, ${person}` });
    await page.locator("#live a", { hasText: ally }).click();
    await showAsText({ "#hero": ally, "#party": "<u>Cy", "#links": "Watch <u>Cy" });
    speaker.send({ type: "chat", text: chat });
    await showAsText({ "#log": `${ally}: ${chat}`, "#said": chat });
    await page.click(".brand");
    await page.click("#bots-party .hero");
    await showAsText({ "#outcome": dungeon, ".finish": bot });
    assert.ok((await page.title()).includes(dungeon));
  });
});

test("a server with a password lists nothing without it, and asks for it once", async (t) => {
  // The host's keyboard made the last letter of two characters, and the visitor's makes one.
  const server = await Server.start(t, { password: "mellon & co\u0301" });
  await server.person("Ada", { type: "join", dungeon: "friday" }, "mellon & có");
  const status = await server.status();
  assert.deepEqual(Object.keys(status), ["version", "protocol", "password", "counts"]);
  const ask = (password) =>
    fetch(`${server.url}/api/status`, { method: "POST", body: new URLSearchParams({ password }) });
  assert.equal((await ask("friend")).status, 403);
  assert.equal((await (await ask("mellon & có")).json()).dungeons[0].dungeon, "friday");
  assert.equal((await fetch(`${server.url}/runs/ff`)).status, 403);

  await visit(server.url, {}, async (page) => {
    assert.doesNotMatch(await page.content(), /friday|Ada/);
    await post(page, "friend");
    await shows(page, ".gate", "the password is wrong");
    await post(page, "foe");
    await shows(page, ".gate", "That is 2 tries.");
    await post(page, "mellon & có");
    await page.click("text=Watch Ada");
    await shows(page, "#hero", "Ada");
  });
});

test("a keyed dungeon opens from the front page, and its key is asked for once", async (t) => {
  const server = await Server.start(t, { password: "mellon" });
  const ada = await server.person(
    "Ada",
    { type: "join", dungeon: "vault", key: "sesame" },
    "mellon",
  );
  await visit(server.url, { expected: /status of 403/ }, async (page) => {
    await page.fill("#dungeon", "vault");
    await page.click("#named >> text=Watch");
    await answer(page, "needs a password.", "friend");
    await answer(page, "password is wrong.", "foe");
    await answer(page, "password is wrong (2 tries).", "mellon");
    await answer(page, "That dungeon needs its key.", "barley");
    await answer(page, "The key is wrong.", "sesame");
    await showsFloor(page);
    await page.reload();
    await showsFloor(page);
    await ada.giveUp();
    await page.click("#links >> text=The run's summary");
    await page.click("text=Watch the replay");
    await page.waitForURL(/replay/);
    await shows(page, "#hero", "Ada");
  });
});

test("chat that runs from right to left stays to the right of its sender's name", async (t) => {
  const server = await Server.start(t);
  const speaker = await server.person("דן", { type: "join", dungeon: "friday" });
  await visit(`${server.url}/watch?dungeon=friday`, {}, async (page) => {
    await shows(page, "#hero", "דן");
    speaker.send({ type: "chat", text: "3 שלום" });
    await shows(page, "#said", "שלום");
    const [name, text] = await Promise.all(
      (await page.locator("#said bdi").all()).map((it) => it.boundingBox()),
    );
    assert.ok(name.x + name.width < text.x);
  });
});

test("a run with a key shows nothing without it, with or without JavaScript", async (t) => {
  const server = await Server.start(t);
  const ada = await server.person("Ada", { type: "join", dungeon: "vault", key: "sesame" });
  const { run, seed } = await ada.giveUp();
  const [summary, expected] = [`${server.url}/runs/${run}`, /status of 403/];
  await visit(summary, { expected }, async (page) => {
    assert.doesNotMatch(await page.content(), new RegExp(`Ada|vault|${seed}`));
    await post(page, "barley");
    await shows(page, ".gate", "the key is wrong");
    await post(page, "sesame");
    await shows(page, ".ranking", "Not ranked: the dungeon had a key.");
    await page.click("text=Watch the replay");
    await shows(page, "#hero", "Ada");
  });
  await visit(summary, { expected, javaScriptEnabled: false }, async (page) => {
    await post(page, "sesame");
    await shows(page, "#seed", seed);
  });
  await visit(`${server.url}/replay?run=${run}`, {}, (page) =>
    shows(page, "#sheet", "That dungeon needs its key."),
  );
});
