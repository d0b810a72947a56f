// An X server, with the desktop game and Firefox on it.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import puppeteer from "puppeteer-core";
import { onPath } from "./browser.js";
import { PROGRAMS } from "./server.js";
import { PATIENCE_MS, until } from "./wait.js";

export class Desktop {
  #children = [];
  #browsers = [];

  /** It stops, with all that runs on it, when the test ends. */
  static async start(test) {
    const desktop = new Desktop();
    const home = await mkdtemp(join(tmpdir(), "deepwarren-desktop-"));
    const stdio = ["ignore", "pipe", "ignore"];
    const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x900x24"], { stdio });
    desktop.#children.push(server);
    test.after(async () => {
      await Promise.all(desktop.#browsers.map((it) => it.close()));
      for (const child of desktop.#children.reverse()) if (child.kill()) await once(child, "exit");
      await rm(home, { recursive: true });
    });
    const display = `:${String(await once(server.stdout, "data")).trim()}`;
    desktop.env = { PATH: process.env.PATH, HOME: home, DISPLAY: display, USER: "winnie" };
    return desktop;
  }

  /** Runs a command line as a person would paste it, and waits until its hero is on a floor. */
  async play(command) {
    const env = { ...this.env, PATH: `${PROGRAMS}:${this.env.PATH}` };
    const game = spawn("sh", ["-c", `exec ${command} --listen 127.0.0.1:0`], {
      env,
      stdio: "ignore",
    });
    this.#children.push(game);
    const search = ["search", "--all", "--onlyvisible", "--pid", game.pid, "--name", "floor"];
    const window = await until("the window opens", () => this.#xdotool(...search).catch(() => ""));
    return {
      title: () => this.#xdotool("getwindowname", window),
      press: async (...keys) => {
        await this.#xdotool("windowfocus", "--sync", window);
        await this.#xdotool("key", "--delay", "0", ...keys);
      },
      close: () => game.kill() && once(game, "exit"),
    };
  }

  /** The PNG that F12 has saved, once it is whole. */
  screenshot() {
    const folder = join(this.env.HOME, ".local/share/deepwarren/screenshots");
    return until("a screenshot is saved", async () => {
      const [name] = await readdir(folder).catch(() => []);
      const png = name && (await readFile(join(folder, name)));
      return png?.includes("IEND") && png;
    });
  }

  /** A page in the system's own Firefox, which Playwright cannot drive. */
  async firefox(url) {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: onPath("firefox-esr", "firefox"),
      headless: false,
      env: this.env,
      extraPrefsFirefox: { "webgl.force-enabled": true },
      timeout: PATIENCE_MS,
    });
    this.#browsers.push(browser);
    const page = await browser.newPage();
    await page.setViewport({ width: 900, height: 640 });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(url);
    return page;
  }

  async #xdotool(...words) {
    const { stdout } = await promisify(execFile)("xdotool", words.map(String), { env: this.env });
    return stdout.trim();
  }
}
