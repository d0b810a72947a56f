// Chromium, Firefox and the desktop game together.
import assert from "node:assert/strict";
import { test } from "node:test";
import { colours, plays, round, shows, showsFloor, visit } from "./rig/browser.js";
import { Desktop } from "./rig/desktop.js";
import { Server } from "./rig/server.js";
import { until } from "./rig/wait.js";

test("a window, Chromium and Firefox play in one party, and the command brings its hero back", async (t) => {
  const [server, desktop] = [await Server.start(t), await Desktop.start(t)];
  await visit(`${server.url}/play?dungeon=den&name=Ada`, {}, async (page) => {
    await plays(page, "Ada");
    const command = `deepwarren "${server.url}/play?dungeon=den"`;
    const window = await desktop.play(command);
    const fox = await desktop.firefox(server.url);
    const foxShows = (selector, text) =>
      until(`Firefox shows ${text}`, async () =>
        text.test(await fox.$eval(selector, (it) => it.textContent).catch(() => "")),
      );
    await fox.click("#live .lead");
    await foxShows("#sheet", /Choose your name/);
    await fox.keyboard.type("Fen\n");
    await foxShows("#hero", /Fen/);
    await until("Firefox draws the floor", async () => {
      const picture = await colours({
        locator: (it) => ({ evaluate: (read) => fox.$eval(it, read) }),
      });
      return Object.keys(picture).length > 40;
    });
    await shows(page, "#party", /Winnie.*Fen/);

    await window.press("t", "h", "i", "Return");
    await shows(page, "#log", "Winnie: hi");
    await fox.keyboard.type("tho\n");
    await foxShows("#log", /Winnie: hi.*Fen: ho/);
    await shows(page, "#log", "Fen: ho");
    await fox.keyboard.press("s");
    await until("her round is Ada's too", async () => (await round(page)) === 1);
    await fox.reload();
    await foxShows("#hero", /Fen.*round 1/);

    await window.close();
    await page.goto(server.url);
    const again = await desktop.play(await page.innerText("#join pre"));
    assert.match(await again.title(), /den, floor 1/);
    await until("Winnie is back", async () =>
      (await server.status()).dungeons[0].heroes.includes("Winnie"),
    );
  });
});

test("the browser draws the picture that the window draws", async (t) => {
  const [server, desktop] = [await Server.start(t), await Desktop.start(t)];
  const map = ["###########", "#..~~;;..,#", "#@...#..&.#", "#....#....#", "###########"];
  const monsters = [{ kind: "brute", x: 4, y: 3, state: "asleep" }];
  await server.person("Ada", { type: "practice", dungeon: "den", seed: "1", map, monsters });
  const window = await desktop.play(`deepwarren --server ${server.url} --watch den --still`);
  await window.press("F12");
  const png = await desktop.screenshot();
  await visit(
    `${server.url}/watch?dungeon=den`,
    { viewport: { width: 1280, height: 760 } },
    async (page) => {
      await showsFloor(page);
      const furthest = await page.locator("#stage canvas").evaluate(
        async (canvas, bytes) => {
          const [theirs, ours] = [
            await createImageBitmap(new Blob([Uint8Array.from(bytes)])),
            canvas,
          ].map((picture) => {
            const pen = new OffscreenCanvas(640, 360).getContext("2d");
            pen.imageSmoothingEnabled = false;
            pen.drawImage(picture, 0, 0, 640, 360);
            return pen.getImageData(0, 0, 640, 360).data;
          });
          return theirs.reduce((most, byte, n) => Math.max(most, Math.abs(byte - ours[n])), 0);
        },
        [...png],
      );
      // Two drivers round a blend differently.
      assert.ok(furthest <= 2, `a colour is ${furthest} off`);
    },
  );
});
