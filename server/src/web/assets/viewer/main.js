// The viewer: follows the live hero or the replay that the page's address names.

import { loadArt } from "./art.js";
import { attachControls } from "./controls.js";
import { announce, announceEnding, raise } from "./curtain.js";
import { byId, fill, write } from "./dom.js";
import { Game } from "./game.js";
import { useCatalog } from "./narrate.js";
import { showPanel } from "./panel.js";
import { Replay } from "./replay.js";
import { Connection } from "./socket.js";
import { Stage } from "./stage.js";

/** @import { OnCatalog } from "./socket.js" */
/** @typedef {{ game: Game, advance: (seconds: number) => boolean }} Show `advance` tells whether the game changed. */

/** One frame of water, torches and fire. */
const BEAT_MS = 250;
/** A tab that was hidden takes up its replay where it left off. */
const LONGEST_FRAME_MS = 1000;

const query = new URLSearchParams(location.search);

/** @param {string} dungeon @param {OnCatalog} onCatalog @returns {Show} */
function watch(dungeon, onCatalog) {
  const game = new Game();
  const request = { type: /** @type {const} */ ("watch"), dungeon, hero: query.get("hero") };
  let changed = false;
  new Connection(request, `dungeon ${dungeon}`, onCatalog, (message) => {
    game.onMessage(message);
    changed = true;
    if (message.type === "floor") raise();
    if (message.type === "ended") announceEnding(message);
    if (game.sheet && (message.type === "hero" || message.type === "party")) {
      request.hero = game.sheet.name;
      const heroes = [game.sheet, ...game.party].sort((a, b) => a.id - b.id);
      offerHeroes(
        heroes.map((it) => [it.name, it.name]),
        request.hero,
      );
    }
  });
  return {
    game,
    advance() {
      const hadChanged = changed;
      changed = false;
      return hadChanged;
    },
  };
}

/** @param {string} run @param {OnCatalog} onCatalog @returns {Show} */
function rerun(run, onCatalog) {
  const replay = new Replay();
  const showControls = attachControls(replay);
  const hero = Number(query.get("hero")) || undefined;
  const request = { type: /** @type {const} */ ("replay"), run, hero };
  new Connection(request, `run ${run}`, onCatalog, (message) => {
    if (message.type !== "replay") return replay.add(message);
    replay.restart();
    offerHeroes(
      message.heroes.map((it) => [it.name, String(it.hero)]),
      String(message.hero),
    );
    byId("controls").hidden = false;
    raise();
  });
  return {
    get game() {
      return replay.game;
    },
    advance(seconds) {
      const changed = replay.advance(seconds);
      showControls();
      if (changed && replay.game.ending) announceEnding(replay.game.ending);
      else if (changed && replay.whole) raise();
      return changed;
    },
  };
}

/**
 * @param {string[][]} heroes Each one's name, and its value in the address. @param {string} chosen
 */
function offerHeroes(heroes, chosen) {
  const menu = /** @type {HTMLSelectElement} */ (byId("heroes"));
  fill("heroes", heroes, () =>
    heroes.map(([name, id]) => new Option(name, id, false, id === chosen)),
  );
  menu.hidden = heroes.length < 2;
  menu.onchange = () => {
    query.set("hero", menu.value);
    location.replace(`?${query}`);
  };
}

/** @param {Show} show @param {import("./art.js").Art} art */
function animate(show, art) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#stage canvas"));
  const stage = new Stage(canvas, art);
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let [then, drawnBeat] = [Infinity, -1];
  new ResizeObserver(() => (drawnBeat = -1)).observe(canvas);
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const changed = show.advance(Math.max(0, Math.min(now - then, LONGEST_FRAME_MS)) / 1000);
    const { game } = show;
    const beat = stillness.matches ? 0 : Math.floor(now / BEAT_MS);
    if (changed) showPanel(game, art);
    if (changed || beat !== drawnBeat) stage.draw(game, beat);
    if (changed && game.floor && game.sheet) {
      write("dungeon", game.floor.dungeon);
      const title = `${game.sheet.name} · Deepwarren`;
      if (document.title !== title) document.title = title;
    }
    [then, drawnBeat] = [now, beat];
  });
}

async function start() {
  const isReplay = location.pathname.endsWith("/replay");
  const subject = query.get(isReplay ? "run" : "dungeon");
  if (!subject) return announce("Nothing to watch", "this address names no dungeon or run");
  Object.assign(byId("mode"), { textContent: isReplay ? "replay" : "live", hidden: false });
  announce("Connecting…");
  const art = await loadArt().catch(() => undefined);
  if (!art) return announce("No pictures", "the game's art did not load; try the page again");
  /** @type {OnCatalog} */
  const onCatalog = (catalog) => art.loadPack(useCatalog(catalog));
  animate((isReplay ? rerun : watch)(subject, onCatalog), art);
}

start();
