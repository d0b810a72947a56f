// What strangers can put on the pages, and what they can get from them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { shows, showsFloor, visit } from "./rig/browser.js";
import { FRAIL, Server } from "./rig/server.js";

async function answer(page, secret) {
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
    await showAsText({ "#hero": ally, "#party": "<u>Cy", "#dungeon": dungeon, "#heroes": ally });
    speaker.send({ type: "chat", text: chat });
    await showAsText({ "#log": `${ally}: ${chat}` });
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
  const post = (password) =>
    fetch(`${server.url}/api/status`, { method: "POST", body: new URLSearchParams({ password }) });
  assert.equal((await post("friend")).status, 403);
  assert.equal((await (await post("mellon & có")).json()).dungeons[0].dungeon, "friday");
  assert.equal((await fetch(`${server.url}/runs/ff`)).status, 403);

  await visit(server.url, {}, async (page) => {
    assert.doesNotMatch(await page.content(), /friday|Ada/);
    await answer(page, "friend");
    await shows(page, ".gate", "the password is wrong");
    await answer(page, "mellon & có");
    await page.click("text=Watch Ada");
    await shows(page, "#hero", "Ada");
  });
});

test("the viewer asks for the password and then for the key", async (t) => {
  const server = await Server.start(t, { password: "mellon" });
  await server.person("Ada", { type: "join", dungeon: "vault", key: "sesame" }, "mellon");
  await visit(`${server.url}/watch?dungeon=vault`, {}, async (page) => {
    for (const [question, reply] of [
      ["This server needs a password.", "friend"],
      ["The password is wrong.", "mellon"],
      ["That dungeon needs its key.", "barley"],
      ["The key is wrong.", "sesame"],
    ]) {
      await shows(page, "#notice", question);
      assert.ok(await page.isHidden("#panel"));
      await answer(page, reply);
    }
    await showsFloor(page);
  });
});

test("a run with a key shows nothing without it, with or without JavaScript", async (t) => {
  const server = await Server.start(t);
  const ada = await server.person("Ada", { type: "join", dungeon: "vault", key: "sesame" });
  const { run, seed } = await ada.giveUp();
  const [summary, expected] = [`${server.url}/runs/${run}`, /status of 403/];
  await visit(summary, { expected }, async (page) => {
    assert.doesNotMatch(await page.content(), new RegExp(`Ada|vault|${seed}`));
    await answer(page, "barley");
    await shows(page, ".gate", "the key is wrong");
    await answer(page, "sesame");
    await shows(page, ".ranking", "Not ranked: the dungeon had a key.");
    await page.click("text=Watch the replay");
    await shows(page, "#hero", "Ada");
  });
  await visit(summary, { expected, javaScriptEnabled: false }, async (page) => {
    await answer(page, "sesame");
    await shows(page, "#seed", seed);
  });
  await visit(`${server.url}/replay?run=${run}`, {}, (page) =>
    shows(page, "#notice", "That dungeon needs its key."),
  );
});
