// The game in a cluster. For a spectator, each node is one real server behind a script.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { shows, visit } from "./rig/browser.js";
import { Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

/**
 * Watches Ada. The page's sockets take the `roles` in turn, and are plain nodes after that. A role
 * is `dead`, or the node to which it redirects `watch`. `look` gets the sockets opened so far.
 */
async function watchThrough(t, roles, look) {
  const server = await Server.start(t);
  const ada = await server.person("Ada", { type: "join", dungeon: "friday" });
  const sockets = [];
  const host = (page) => {
    const role = roles[sockets.length];
    const socket = { node: new URL(page.url()).search.slice(1) || "given", sent: [], page };
    socket.redirect = (node) => {
      const url = node.includes(":") ? node : `ws://${server.host}/ws?${node}`;
      page.send(JSON.stringify({ type: "redirect", url }));
    };
    sockets.push(socket);
    if (role === "dead") return;
    const real = page.connectToServer();
    page.onMessage((text) => {
      socket.sent.push(JSON.parse(text));
      if (role && socket.sent.at(-1).type === "watch") socket.redirect(role);
      else if (!socket.isFrozen) real.send(text);
    });
    real.onMessage((text) => page.send(text.replace('"features":[', '$&"cluster",')));
  };
  await visit(server.url, {}, async (page) => {
    await page.routeWebSocket(/\/ws/, host);
    await page.click("text=Watch Ada");
    let round = 0;
    /** Waits until the page has been at these nodes, and shows a new round. */
    const follows = async (...nodes) => {
      await until(`it is at ${nodes}`, () => sockets.length >= nodes.length);
      await ada.act({ kind: "wait" });
      await shows(page, "#hero", `round ${++round}`);
      assert.ok(await page.isHidden("#sheet"));
      assert.deepEqual(sockets.map((it) => it.node).slice(0, nodes.length), nodes);
    };
    await look({ page, sockets, follows });
  });
}

test("a spectator follows a redirect and a hand-over, as the same guest", (t) =>
  watchThrough(t, ["owner"], async ({ page, sockets, follows }) => {
    await follows("given", "owner");
    sockets.at(-1).redirect("heir");
    await follows("given", "owner", "heir");
    const token = await page.evaluate(() => localStorage.getItem("/token"));
    assert.deepEqual([sockets[1].sent[0].token, sockets[2].sent[0].token], [token, token]);
  }));

test("a spectator goes back to the page's server from a node that is dead or freezes", (t) =>
  watchThrough(t, ["gone", "dead", "owner"], async ({ sockets, follows }) => {
    await follows("given", "gone", "given", "owner");
    sockets.at(-1).isFrozen = true;
    await follows("given", "gone", "given", "owner", "given");
    assert.equal(sockets[3].sent.at(-1).type, "heartbeat");
  }));

test("a spectator turns to a node that it knows when the page's server is dead", (t) =>
  watchThrough(t, ["owner", undefined, "dead"], async ({ sockets, follows }) => {
    await follows("given", "owner");
    await sockets.at(-1).page.close({ code: 1012 });
    await follows("given", "owner", "given", "owner");
  }));

test("a loop of redirects is broken off", (t) =>
  watchThrough(t, ["a", "b", "a", "b"], ({ follows }) => follows("given", "a", "b", "a", "given")));

test("a redirect to what is no websocket is refused", (t) =>
  watchThrough(t, ["javascript:void 0"], async ({ page, sockets }) => {
    await shows(page, "#sheet", "is not a ws:// or wss:// URL");
    assert.equal(sockets.length, 1);
  }));

test("a hero plays through one real node in another's dungeon, and on when that stops", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "deepwarren-postgres-"));
  const postgres = (...words) => execFileSync("../postgres", words, { encoding: "utf8" }).trim();
  const flags = ["--database", `${postgres("start", folder, "fsync=off")}/postgres`];
  const [owner, other] = [await Server.start(t, { flags }), await Server.start(t, { flags })];
  t.after(() => {
    postgres("stop", folder, "immediate");
    return rm(folder, { recursive: true, force: true });
  });
  await owner.person("Bo", { type: "join", dungeon: "friday" });
  const options = { expected: /WebSocket|REFUSED/, hosts: [owner.host] };
  await visit(`${other.url}/play?dungeon=friday&name=Ada`, options, async (page) => {
    await shows(page, "#party", "Bo");
    await page.keyboard.press("s");
    await shows(page, "#hero", "round 1");
    await owner.stop();
    await shows(page, "#log", "Reconnected.");
    await page.keyboard.press("s");
    await shows(page, "#hero", /Ada.*round 2/);
  });
});
