// Starts the game, and keeps the canvas and the page up to date with it. At rest it does nothing.
import start, { Game, constants } from "../built/deepwarren.js";
import { copy, correctAddress } from "../commands.js";
import { Store } from "../secrets.js";
import { keepUp, takeLink } from "./address.js";
import { listen } from "./events.js";
import { listenToGamepads } from "./gamepad.js";
import { repaint } from "./inks.js";
import { byId, showPage } from "./page.js";
import { Painter, openContext } from "./painter.js";
import { Speaker } from "./speaker.js";

/** @import { GameDocument } from "./document" */

/** In the screen's own pixels, what the whole game needs if it is to be drawn on the canvas. */
const ROOMY = [800, 600];
/** In the page's, the least width at which its type is then large enough, and the header's height. */
const [LEAST_WIDTH, HEADER] = [700, 40];

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#stage canvas"));
const hasFingers = matchMedia("(pointer: coarse)");

class Shell {
  #game;
  #gl;
  #art = JSON.parse(constants());
  #speaker = new Speaker(this.#art.sampleRate);
  #painter;
  /** @type {{ bytes: Uint8Array, width: number }} */
  #atlas = { bytes: new Uint8Array(), width: 0 };
  /** That which is in use, or none if the painter has yet to be told. @type {string | undefined} */
  #palette;
  #document = "";
  #timer = 0;
  #isFrameDue = false;

  /** @param {WebGL2RenderingContext} gl @param {object} link */
  constructor(gl, link) {
    this.#gl = gl;
    this.#painter = new Painter(gl, this.#art);
    this.#game = new Game(this.#host(), JSON.stringify(link));
    listen(this.#game, () => this.#update());
    listenToGamepads(this.#game, (isNews) => {
      if (!isNews) return this.#plan();
      this.#speaker.wake();
      this.#update();
    });
    this.#readKeyLayout();
    this.#listenToWindow();
    byId("waiting").hidden = true;
    byId("top").hidden = byId("game").hidden = false;
    this.#resize();
  }

  #host() {
    const [store, channel] = [new Store(() => localStorage), new MessageChannel()];
    // Unlike a timer, it is not held back in a hidden tab. A burst of messages makes one tick.
    let isWaking = false;
    channel.port1.onmessage = () => {
      isWaking = false;
      this.#tick();
    };
    const wake = () => {
      if (!isWaking) channel.port2.postMessage(null);
      isWaking = true;
    };
    const [get, set, names] = [
      store.get.bind(store),
      store.set.bind(store),
      store.names.bind(store),
    ];
    return { wake, copy, get, set, names };
  }

  #listenToWindow() {
    new ResizeObserver(() => this.#resize()).observe(byId("stage"));
    addEventListener("resize", () => this.#resize());
    addEventListener("focus", () => this.#readKeyLayout());
    addEventListener("pagehide", () => this.#game.set_focus(false));
    hasFingers.addEventListener("change", () => this.#resize());
    // Only a loss that is noticed is made good, as when a phone has slept.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      [this.#painter, this.#palette] = [new Painter(this.#gl, this.#art), undefined];
      this.#update();
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#addPalette(file);
    });
  }

  /** Only Chromium says, and only with TLS or on loopback. Elsewhere the game learns key by key. */
  async #readKeyLayout() {
    const keys = await /** @type {any} */ (navigator).keyboard?.getLayoutMap().catch(() => {});
    if (!keys?.size) return;
    this.#game.set_key_layout(JSON.stringify([...keys]));
    this.#update();
  }

  #resize() {
    const room = [innerWidth, innerHeight - HEADER].map((side) => side * devicePixelRatio);
    const isSmall = innerWidth < LEAST_WIDTH || room.some((side, n) => side < ROOMY[n]);
    const isCompact = hasFingers.matches || isSmall;
    document.body.classList.toggle("compact", isCompact);
    document.body.classList.toggle("touch", hasFingers.matches);
    const { width, height } = byId("stage").getBoundingClientRect();
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    this.#game.resize(across, down, Math.floor(devicePixelRatio), isCompact, hasFingers.matches);
    this.#document = "";
    this.#update();
  }

  /** After an event. The page changes at once, since only then may a field take a phone's keyboard. */
  #update() {
    this.#game.tick();
    this.#describe();
    this.#serveRequests();
    this.#askForFrame();
    this.#plan();
  }

  #tick() {
    if (this.#game.tick()) {
      if (document.hidden) this.#describe();
      this.#askForFrame();
    }
    this.#plan();
  }

  #plan() {
    this.#speaker.play(this.#game.take_sounds());
    clearTimeout(this.#timer);
    const wait = this.#game.next_tick();
    if (wait !== undefined) this.#timer = setTimeout(() => this.#tick(), Math.ceil(wait));
  }

  #askForFrame() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#draw();
      this.#describe();
      this.#plan();
    });
  }

  #draw() {
    const frame = this.#game.frame();
    const { width, height, scale, atlas, atlas_width, palette, quads } = frame;
    frame.free();
    if (atlas) this.#atlas = { bytes: atlas, width: atlas_width };
    if (atlas || palette.join() !== this.#palette) {
      const colours = Array.from({ length: palette.length / 3 }, (_, n) => [
        ...palette.subarray(3 * n, 3 * n + 3),
      ]);
      this.#palette = palette.join();
      this.#painter.setAtlas(this.#atlas.bytes, this.#atlas.width);
      this.#painter.setPalette(colours);
      repaint(this.#atlas, colours);
    }
    this.#painter.draw(width, height, quads);
    canvas.style.width = `${(width * scale) / devicePixelRatio}px`;
    canvas.style.height = `${(height * scale) / devicePixelRatio}px`;
  }

  #describe() {
    const json = this.#game.document();
    if (json === this.#document) return;
    this.#document = json;
    const shown = /** @type {GameDocument} */ (JSON.parse(json));
    document.title = shown.title;
    keepUp(shown);
    showPage(shown);
  }

  #serveRequests() {
    for (const request of this.#game.take_requests()) {
      if (request === "fullscreen") this.#toggleFullscreen();
      if (request === "screenshot") this.#saveScreenshot();
      if (request === "palette") {
        const picker = Object.assign(document.createElement("input"), { type: "file" });
        picker.onchange = () => picker.files?.[0] && this.#addPalette(picker.files[0]);
        picker.click();
      }
    }
  }

  async #toggleFullscreen() {
    try {
      if (document.fullscreenElement) return await document.exitFullscreen();
      await document.documentElement.requestFullscreen({ navigationUI: "hide" });
    } catch {
      this.#game.complain("This browser will not let the page fill the screen.");
      return this.#update();
    }
    // Where it can be had, Escape stays the game's until it is held.
    /** @type {any} */ (navigator).keyboard?.lock(["Escape"]).catch(() => {});
  }

  #saveScreenshot() {
    const { width, height } = canvas.getBoundingClientRect();
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    const picture = Object.assign(document.createElement("canvas"), {
      width: across,
      height: down,
    });
    const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    pen.imageSmoothingEnabled = false;
    pen.drawImage(canvas, 0, 0, across, down);
    const file = { href: picture.toDataURL(), download: `deepwarren-${Date.now()}.png` };
    Object.assign(document.createElement("a"), file).click();
  }

  /** @param {File} file */
  async #addPalette(file) {
    // One byte too many is enough for the game to say so.
    const bytes = await file.slice(0, this.#art.paletteBytes + 1).arrayBuffer();
    this.#game.add_palette(file.name, new Uint8Array(bytes));
    this.#update();
  }
}

/** @param {string} why */
function giveUp(why) {
  document.body.className = "troubled";
  byId("trouble").textContent = why;
  byId("waiting").hidden = false;
  byId("top").hidden = byId("game").hidden = true;
}

async function main() {
  const link = takeLink();
  correctAddress(document.body);
  if (link.invite) {
    document.querySelector(".page")?.append(`#${new URLSearchParams({ invite: link.invite })}`);
  }
  if (typeof WebAssembly === "undefined") {
    throw new Error("The game needs WebAssembly, which is turned off in this browser.");
  }
  const starting = start({
    module_or_path: new URL("../built/deepwarren_bg.wasm", import.meta.url),
  });
  const gl = openContext(canvas);
  await starting.catch((/** @type {Error} */ cause) => {
    throw new Error(`The game did not load (${cause.message}). Try the page again.`);
  });
  addEventListener("error", ({ error }) => {
    const advice = "Your run is safe on the server: reload the page to go on.";
    if (error instanceof WebAssembly.RuntimeError) giveUp(`The game has crashed. ${advice}`);
  });
  new Shell(gl, link);
}

main().catch((error) => giveUp(error.message));
