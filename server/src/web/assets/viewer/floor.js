// Draws the tiles in their light, and the loot and hazards that lie on them.

import { CELL, blank, css } from "./art.js";
import { darkCells, drawGround, drawPrices, drawPropsAndTraps } from "./senses.js";
import { terrain } from "./terrain.js";

/** @import { Scene } from "./stage.js" */
/** @import { Pos, Theme } from "./protocol" */

// The desktop game's light: beside the hero, at the limit of sight, next to the unknown, by a fire.
const NEAR = 1.38;
const FAR = 1;
const FRINGE = 0.7;
/** What is left of it on an unlit cell. */
const DARK = 0.45;
const FIRE_GLOW = 0.3;
const FIRE_REACH = 2.6;
const STACKS_KEPT = 20_000;

/** Each cell's sprites, by all that decides them. @type {Map<string, number[]>} */
const stacks = new Map();
const lightMap = blank(1, 1);

/** @param {Scene} scene */
export function drawFloor(scene) {
  const { pen, art, game, view, cells, beat } = scene;
  const theme = art.theme(scene.floor.level);
  const cover = (/** @type {GlobalCompositeOperation} */ blend, /** @type {string} */ colour) => {
    pen.globalCompositeOperation = blend;
    pen.fillStyle = colour;
    pen.fillRect(cells.x * CELL, cells.y * CELL, cells.width * CELL, cells.height * CELL);
    pen.globalCompositeOperation = "source-over";
  };
  // Light leaves black as it is, so the void and the remembered tiles come after it.
  cover("source-over", "black");
  drawTiles(scene, theme, true);
  drawGround(scene, false);
  if (!theme.daylight || view.dark) light(scene, theme);
  cover("lighten", css(art.index.void));
  drawTiles(scene, theme, false);
  drawPropsAndTraps(scene);

  for (const { kind, x, y } of game.loot) {
    const atlas = game.isVisible(x, y) ? art.atlas : art.remembered;
    art.draw(
      pen,
      art.look("items", kind, atlas === art.atlas ? beat >> 1 : 0),
      x * CELL,
      y * CELL,
      atlas,
    );
  }
  drawPrices(scene);
  for (const { kind, x, y, harmless } of view.hazards ?? []) {
    const name = kind === "fire" && harmless ? "friendly_fire" : kind;
    const frame = beat + (kind === "fire" ? x + 2 * y : 0);
    art.draw(pen, art.sprite("hazards", name, frame), x * CELL, y * CELL);
  }
}

/** @param {Scene} scene @param {Theme} theme @param {boolean} visible */
function drawTiles({ pen, art, game, floor, cells, beat }, theme, visible) {
  const [frame, atlas] = visible ? [beat % 4, art.atlas] : [0, art.remembered];
  if (stacks.size > STACKS_KEPT) stacks.clear();
  for (let y = cells.y; y < cells.y + cells.height; y++) {
    for (let x = cells.x; x < cells.x + cells.width; x++) {
      if (game.isVisible(x, y) !== visible || game.glyphAt(x, y) === " ") continue;
      let key = `${floor.level} ${x} ${y} ${frame} `;
      for (let n = 0; n < 9; n++) key += game.glyphAt(x - 1 + (n % 3), y - 1 + Math.floor(n / 3));
      const stack = stacks.get(key) ?? terrain(theme, x, y, frame, game.glyphAt);
      stacks.set(key, stack);
      for (const sprite of stack) art.draw(pen, sprite, x * CELL, y * CELL, atlas);
    }
  }
}

/**
 * Works out the light at each corner of each cell, and lets the canvas blend between them.
 * @param {Scene} scene @param {Theme} theme
 */
function light(scene, theme) {
  const { pen, cells } = scene;
  const [width, height] = [cells.width + 1, cells.height + 1];
  const corners = new ImageData(width, height);
  const fires = (scene.view.hazards ?? []).filter((it) => it.kind === "fire");
  const dark = darkCells(scene);
  for (let n = 0; n < width * height; n++) {
    const [x, y] = [cells.x + (n % width), cells.y + Math.floor(n / width)];
    const unlit = [0, 1, 2, 3].filter((it) => dark.has(`${x - (it & 1)} ${y - (it >> 1)}`)).length;
    const level = brightness(scene, fires, x, y) * (1 - ((1 - DARK) * unlit) / 4);
    corners.data.set([...theme.light.map((tint) => (tint * level) / 2), 255], 4 * n);
  }
  Object.assign(lightMap.canvas, { width, height });
  lightMap.putImageData(corners, 0, 0);
  pen.save();
  pen.imageSmoothingEnabled = true;
  pen.globalCompositeOperation = "multiply";
  const [left, top] = [(cells.x - 0.5) * CELL, (cells.y - 0.5) * CELL];
  pen.drawImage(lightMap.canvas, left, top, width * CELL, height * CELL);
  // Multiplying can only darken, so the light was halved, and the picture is now added to itself.
  pen.resetTransform();
  pen.globalCompositeOperation = "lighter";
  pen.drawImage(pen.canvas, 0, 0);
  pen.restore();
}

/**
 * At the north-west corner of a cell.
 * @param {Scene} scene @param {Pos[]} fires @param {number} x @param {number} y
 */
function brightness({ game, view, floor }, fires, x, y) {
  const nearness = (/** @type {Pos} */ to, /** @type {number} */ reach) =>
    Math.max(0, 1 - Math.hypot(to.x + 0.5 - x, to.y + 0.5 - y) / reach);
  const glow = Math.max(0, ...fires.map((fire) => nearness(fire, FIRE_REACH)));
  const level = FAR + (NEAR - FAR) * nearness(view.you, floor.sight) + FIRE_GLOW * glow;
  const isFringe = [0, 1, 2, 3].some((n) => game.glyphAt(x - (n & 1), y - (n >> 1)) === " ");
  return isFringe ? level * FRINGE : level;
}
