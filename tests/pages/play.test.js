// Playing in a browser: the way in, the way back, and what the window has.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  PHONE,
  answer,
  choose,
  colours,
  plays,
  round,
  shows,
  showsFloor,
  visit,
} from "./rig/browser.js";
import { Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

const OFFLINE = /WebSocket|REFUSED/;

async function passRound(page) {
  const before = await round(page);
  await page.keyboard.press("s");
  await until("a round passes", async () => (await round(page)) > before);
  return round(page);
}

test("Play asks for a name once, and a reload or a new tab has the same hero", async (t) => {
  const server = await Server.start(t);
  await visit(server.url, {}, async (page) => {
    await page.click("#play");
    await shows(page, "#sheet", "New run");
    await page.keyboard.press("Enter");
    await answer(page, "Choose your name", "Zoë");
    await plays(page, "Zoë");
    await showsFloor(page);
    const played = await passRound(page);
    await page.waitForURL(/play\?dungeon=[a-z]+-\d+$/);
    await page.reload();
    await plays(page, "Zoë");
    assert.equal(await round(page), played);

    const next = await page.context().newPage();
    await page.close();
    await next.goto(`${server.url}/play`);
    await choose(next, "Continue");
    await plays(next, "Zoë");
    assert.equal(await round(next), played);
  });
});

test("a link with a name and a class goes straight in, and two tabs stay two heroes", async (t) => {
  const server = await Server.start(t, { rules: "" });
  const link = (name, kind) => `${server.url}/play?dungeon=den&name=${name}&class=${kind}`;
  await visit(link("Ada", "wizard"), {}, async (page) => {
    await plays(page, "Ada");
    await shows(page, "#tools", "Borrow flame");
    const other = await page.context().newPage();
    await other.goto(link("Bo", "dwarf"));
    await plays(other, "Bo");
    await other.waitForURL(/den$/);
    await other.reload();
    await plays(other, "Bo");
    await shows(other, "#tools", "Breach");
    await shows(page, "#party", "Bo");
  });
});

test("an invitation opens a locked dungeon, and leaves no secret in a URL or a log", async (t) => {
  const server = await Server.start(t, { rules: "", password: "mellon" });
  const [entry, urls] = [{ type: "join", dungeon: "a & b", pack: "warren", locked: true }, []];
  const ada = await server.person("Ada", entry, "mellon");
  const { invite } = await ada.hear("terms");
  const prepare = (page) => {
    page.on("request", (it) => urls.push(it.url())).on("websocket", (it) => urls.push(it.url()));
  };
  await visit(`${server.url}/play?dungeon=a+%26+b#invite=${invite}`, { prepare }, async (page) => {
    await shows(page, "#sheet", "Choose your name");
    assert.equal(page.url(), `${server.url}/play?dungeon=a+%26+b`);
    await page.reload();
    await answer(page, "Choose your name", "Ada");
    await answer(page, "needs a password", "mellon");
    await answer(page, "is taken", "m");
    await shows(page, "#sheet", "Choose a class");
    await choose(page, "Ranger", "Begin");
    await plays(page, "Adam");
    await ada.hear("party", (it) => it.heroes.some((hero) => hero.class === "ranger"));
    await page.reload();
    await plays(page, "Adam");

    const token = await page.evaluate(() => localStorage.getItem("/token adam"));
    const told = [page.url(), ...urls, server.process.complaints].join();
    for (const secret of [invite, token, "mellon"]) assert.ok(!told.includes(secret), secret);
  });
});

test("the same hero is back after a restart, and after the server has frozen", async (t) => {
  const server = await Server.start(t);
  await visit(`${server.url}/play?dungeon=den&name=Ada`, { expected: OFFLINE }, async (page) => {
    await plays(page, "Ada");
    const outages = [
      [() => server.stop(), () => server.listen()],
      [() => server.process.kill("SIGSTOP"), () => server.process.kill("SIGCONT")],
    ];
    for (const [begin, end] of outages) {
      const played = await passRound(page);
      await begin();
      await shows(page, "#alerts", "Reconnecting");
      await end();
      await until("it is back", async () => !(await page.textContent("#alerts")));
      assert.equal(await round(page), played);
    }
    await passRound(page);
  });
});

test("a phone that slept has its hero and its picture back", async (t) => {
  const server = await Server.start(t);
  let socket;
  const prepare = async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/ws$/, (it) => (socket = it.connectToServer()));
  };
  await visit(`${server.url}/play?dungeon=den&name=Ada`, { ...PHONE, prepare }, async (page) => {
    await plays(page, "Ada");
    const before = await showsFloor(page);
    await page.locator("#stage canvas").evaluate(async (canvas) => {
      const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const event = (name) => new Promise((done) => canvas.addEventListener(name, done));
      await Promise.all([event("webglcontextlost"), loss.loseContext()]);
      await new Promise((done) => setTimeout(done));
      await Promise.all([event("webglcontextrestored"), loss.restoreContext()]);
    });
    await socket.close();
    await page.clock.fastForward("09:00:00");
    await shows(page, "#log", "Reconnected.");
    assert.deepEqual(await showsFloor(page), before);
    await passRound(page);
  });
});

test("a code carries a name to another browser, which finds its run", async (t) => {
  const server = await Server.start(t);
  let code;
  await visit(`${server.url}/play?dungeon=den&name=Ada`, {}, async (page) => {
    await plays(page, "Ada");
    await passRound(page);
    await choose(page, "Menu", "Name code", "Copy your code");
    [, code] = (await page.textContent("#alert")).match(/^Copied: (\S+)$/);
  });
  await visit(`${server.url}/play`, {}, async (page) => {
    await choose(page, "Name code");
    await page.keyboard.press("ArrowDown");
    await answer(page, "none yet", "nonsense");
    await shows(page, "#alert", "does not know that token");
    await page.keyboard.press("ArrowUp");
    await page.locator("input:focus").fill("");
    await answer(page, "none yet", ` ${code.toUpperCase()} `);
    await choose(page, "Play on your own");
    await plays(page, "Ada");
    assert.equal(await round(page), 1);
  });
});

test("the mouse and the keys work on the canvas, and chat takes any script", async (t) => {
  const server = await Server.start(t);
  const map = ["#########", "#@.....@#", "#########"];
  const bo = await server.person("Bo", { type: "practice", dungeon: "den", map });
  await visit(`${server.url}/play?dungeon=den&name=Ada`, {}, async (page) => {
    await plays(page, "Ada");
    await showsFloor(page);
    // A cell west of the middle of the map, which is 326 by 253 pixels at double size.
    await page.mouse.click(326 - 32, 40 + 253);
    await bo.hear("view", (it) => it.actors[0]?.x === 6);
    await page.keyboard.press("t");
    await page.keyboard.insertText("wait 待って");
    await page.keyboard.press("Enter");
    assert.equal((await bo.hear("chat")).text, "wait 待って");
    await page.keyboard.press("ArrowRight");
    await bo.hear("view", (it) => it.round > 1 && it.actors[0]?.x === 7);
  });
});

test("a palette, built in or from a file, colours every pixel and is kept", async (t) => {
  const server = await Server.start(t);
  await visit(`${server.url}/play?seed=1&name=Ada`, {}, async (page) => {
    const hasOnly = (wanted) =>
      until(`it has only ${wanted}`, async () => {
        return String(Object.keys(await colours(page)).sort()) === String(wanted.sort());
      });
    const add = async (name, text) => {
      const [picker] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.keyboard.press("Enter"),
      ]);
      await picker.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    };
    // Choosers are caught only from some time after the first listener.
    page.on("filechooser", () => {});
    await plays(page, "Ada");
    for (let press = 0; press < 3; press++) await page.keyboard.press("p");
    await until("there are four greens", async () => Object.keys(await colours(page)).length === 4);
    await choose(page, "Menu", "Settings");
    await shows(page, "#rows", "Add a palette");
    const labels = await page.locator("#rows .label").allTextContents();
    for (let row = labels.indexOf("Add a palette"); row > 0; row--)
      await page.keyboard.press("ArrowDown");
    await add("typo.hex", "000000\nfffffg\n");
    await shows(page, "#alert", "typo.hex: line 2");
    await add("Dusk.HEX", "\ufeff102030\r\nF0E0D0\r\n");
    await hasOnly(["16,32,48", "240,224,208"]);
    await page.reload();
    await hasOnly(["16,32,48", "240,224,208"]);
  });
});

test("F11 fills the screen, and at rest nothing is drawn or scheduled", async (t) => {
  const server = await Server.start(t);
  const prepare = async (page) => {
    await page.clock.install();
    await page.addInitScript(() => {
      const { prototype } = WebGL2RenderingContext;
      const draw = prototype.drawArrays;
      window.draws = 0;
      prototype.drawArrays = function (...all) {
        window.draws++;
        draw.apply(this, all);
      };
    });
  };
  const options = { prepare, reducedMotion: "no-preference" };
  await visit(`${server.url}/play?seed=1&name=Ada`, options, async (page) => {
    const drawsIn = async (ms) => {
      await page.evaluate(() => (window.draws = 0));
      for (let step = 0; step < ms / 500; step++) await page.clock.runFor(500);
      return page.evaluate(() => window.draws);
    };
    await plays(page, "Ada");
    await page.keyboard.press("F11");
    await page.locator("#top").waitFor({ state: "hidden" });
    assert.ok((await drawsIn(11_000)) > 0);
    assert.equal(await drawsIn(20_000), 0);
  });
});

test("it plays over TLS, and copies a link where there is none", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "deepwarren-tls-"));
  t.after(() => rm(folder, { recursive: true }));
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder, name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=home.test";
  execFileSync("openssl", [...request.split(" "), "-out", cert, "-keyout", key], {
    stdio: "ignore",
  });
  for (const flags of [["--tls-cert", cert, "--tls-key", key], []]) {
    const server = await Server.start(t, { flags });
    const link = `${server.url.replace("127.0.0.1", "home.test")}/play?dungeon=den`;
    await visit(`${link}&name=Ada`, { ignoreHTTPSErrors: true }, async (page) => {
      await plays(page, "Ada");
      await page.click("#links >> text=Invite a friend");
      await page.keyboard.press("t");
      await page.keyboard.press("ControlOrMeta+v");
      await until(
        "the link is pasted",
        async () => (await page.inputValue("#rows input")) === link,
      );
    });
  }
});

test("without WebGL it says why, and gives a command that a shell reads whole", async (t) => {
  const server = await Server.start(t);
  const prepare = (page) =>
    page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const dungeon = "<u>$(den)`!";
  await visit(
    `${server.url}/play?dungeon=${dungeon}&x=$y#invite=c0de`,
    { prepare },
    async (page) => {
      await shows(page, "#trouble", "needs WebGL 2");
      await shows(page, "#waiting bdi", dungeon);
      const link = `${server.url}/play?${new URLSearchParams({ dungeon })}#invite=c0de`;
      assert.equal(await page.innerText("#instead pre"), `deepwarren "${link}"`);
    },
  );
});

test("the whole game is under 1.5 MB to download, and is not sent twice", async (t) => {
  const server = await Server.start(t);
  const requests = [];
  const prepare = (page) => page.on("requestfinished", (it) => requests.push(it));
  await visit(`${server.url}/play?dungeon=den&name=Ada`, { prepare }, async (page) => {
    const sent = async () => {
      await showsFloor(page);
      const sizes = await Promise.all(requests.splice(0).map((it) => it.sizes()));
      return sizes.reduce(
        (sum, it) => sum + Math.max(it.responseBodySize, 0) + it.responseHeadersSize,
        0,
      );
    };
    const first = await sent();
    assert.ok(first > 500_000 && first <= 1_500_000, `${first} bytes`);
    await page.reload();
    assert.ok((await sent()) < 30_000);
  });
  const headers = { "accept-encoding": "identity" };
  const plain = await fetch(`${server.url}/assets/built/deepwarren_bg.wasm`, { headers });
  assert.ok(
    !plain.headers.has("content-encoding") && WebAssembly.validate(await plain.arrayBuffer()),
  );
});
