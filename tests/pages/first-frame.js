// Prints what a visit downloads, and how long a click on Play takes to its first frame.
import { test } from "node:test";
import { visit } from "./rig/browser.js";
import { Server } from "./rig/server.js";

const VISITS = 10;

function noteFirstFrame() {
  const { prototype } = WebGL2RenderingContext;
  const draw = prototype.drawArrays;
  prototype.drawArrays = function (...all) {
    draw.apply(this, all);
    // Reading a pixel waits for the drawing.
    this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
    window.firstFrame ??= Date.now();
  };
}

test("the first frame", async (t) => {
  const [server, times] = [await Server.start(t), []];
  const options = {
    viewport: { width: 1280, height: 720 },
    prepare: (page) => page.addInitScript(noteFirstFrame),
  };
  for (let nth = 0; nth < VISITS; nth++) {
    await visit(server.url, options, async (page) => {
      const clicked = await page.evaluate(() => {
        setTimeout(() => document.getElementById("play").click());
        return Date.now();
      });
      await page.waitForURL(/play/);
      const drawn = () =>
        page.waitForFunction(() => window.firstFrame).then((it) => it.jsonValue());
      times.push((await drawn()) - clicked);
      const bytes = () =>
        page.evaluate(() =>
          performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0),
        );
      if (nth > 0) return;
      const first = await bytes();
      await page.reload();
      await drawn();
      t.diagnostic(`${first} bytes at first, and ${await bytes()} later`);
    });
  }
  times.sort((a, b) => a - b);
  t.diagnostic(`median ${times[VISITS / 2]} ms, slowest ${times.at(-1)} ms`);
});
