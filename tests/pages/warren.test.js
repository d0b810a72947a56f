// The viewer, following a hero of the Warren.

import assert from "node:assert/strict";
import { test } from "node:test";

import { colours, shows, showsFloor, visit } from "./rig/browser.js";
import { Server } from "./rig/server.js";

const DEN = {
  type: "practice",
  dungeon: "den",
  seed: "1",
  pack: "warren",
  map: ["#########", "#.......#", "#@......#", "#.......#", "#########"],
  monsters: [{ kind: "brute", x: 3, y: 2, health: 90, state: "asleep" }],
};

/** The colours of the picture, and of the hero's portrait, in that practice. */
async function seen(t, changes) {
  const server = await Server.start(t);
  await server.person("Ada", { ...DEN, ...changes });
  const found = [];
  await visit(`${server.url}/watch?dungeon=den`, {}, async (page) => {
    await showsFloor(page);
    found.push(await colours(page), await colours(page, "#hero .sprite"));
  });
  return found;
}

function brightness(picture) {
  const each = Object.entries(picture).map(([rgb, count]) =>
    rgb.split(",").reduce((sum, it) => sum + count * Number(it), 0),
  );
  return each.reduce((sum, it) => sum + it);
}

test("darkness dims the floor, ice brightens it, and a hero looks like its class", async (t) => {
  const [lit, knight] = await seen(t, {});
  const [dark, wizard] = await seen(t, { light: [], class: "wizard" });
  const ice = [1, 2, 3, 4, 5, 6, 7].map((x) => ({ kind: "ice", x, y: 1 }));
  const [frozen] = await seen(t, { ground: ice });
  assert.ok(brightness(dark) < brightness(lit) && brightness(lit) < brightness(frozen));
  assert.notDeepEqual(wizard, knight);
});

test("the log tells of abilities and statuses", async (t) => {
  const server = await Server.start(t);
  const ada = await server.person("Ada", { ...DEN, class: "wizard" });
  await visit(`${server.url}/watch?dungeon=den`, {}, async (page) => {
    await showsFloor(page);
    await ada.act({ kind: "ability", slot: 2, at: { x: 3, y: 2 } });
    await shows(page, "#log", "Ada uses rime.");
    await shows(page, "#log", "The brute is brittle.");
  });
});

test("each prop, a trap and a price make a picture of their own", async (t) => {
  const pictures = [];
  for (const changes of [
    {},
    { ground: [{ kind: "table", x: 5, y: 1 }] },
    { ground: [{ kind: "gong", x: 5, y: 1 }] },
    { traps: [{ kind: "noose", x: 2, y: 1 }] },
    { loot: [{ kind: "net", x: 5, y: 2, price: 3 }] },
    { loot: [{ kind: "net", x: 5, y: 2, price: 4 }] },
  ]) {
    const [picture] = await seen(t, changes);
    pictures.forEach((other) => assert.notDeepEqual(picture, other));
    pictures.push(picture);
  }
});

test("the log names the floor, and tells of props and traps", async (t) => {
  const server = await Server.start(t);
  const ground = [{ kind: "gong", x: 1, y: 1 }];
  const traps = [{ kind: "noose", x: 1, y: 3 }];
  const ada = await server.person("Ada", { ...DEN, monsters: [], ground, traps });
  await visit(`${server.url}/watch?dungeon=den`, {}, async (page) => {
    await showsFloor(page);
    await shows(page, "#log", "Floor 1: the ");
    await ada.act({ kind: "move", dir: "n" });
    await shows(page, "#log", "The gong booms.");
    await ada.act({ kind: "move", dir: "s" });
    await shows(page, "#log", "Ada sets off the root noose!");
  });
});
