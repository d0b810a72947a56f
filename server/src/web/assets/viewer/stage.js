// The canvas: it keeps the hero in the middle, and enlarges the picture by whole device pixels.

import { drawActors } from "./actors.js";
import { CELL, blank } from "./art.js";
import { drawFloor } from "./floor.js";

/** @import { Art } from "./art.js" */
/** @import { Game } from "./game.js" */
/** @import { Floor, Pos, View } from "./protocol" */
/** @typedef {Pos & { text: string, tone: string }} Label Centred on a column, standing on `y`. */
/**
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen Draws in the floor's own pixels.
 * @property {Art} art
 * @property {Game} game
 * @property {Floor} floor
 * @property {View} view
 * @property {Pos & { width: number, height: number }} cells Those on the canvas.
 * @property {number} beat The frame of water, torches and fire.
 * @property {(name: string) => string} ink A colour of the style sheet.
 */

/** The zoom is chosen to show about this many cells along the canvas's shorter side. */
const CELLS_ACROSS = 17;

export class Stage {
  #picture = blank(1, 1);
  #style = getComputedStyle(document.documentElement);
  #screen;
  #art;

  /** @param {HTMLCanvasElement} canvas @param {Art} art */
  constructor(canvas, art) {
    this.#screen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#art = art;
  }

  /** @param {Game} game @param {number} beat */
  draw(game, beat) {
    const [screen, pen, { floor, view }] = [this.#screen, this.#picture, game];
    const box = screen.canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((it) => Math.round(it * devicePixelRatio));
    if (!floor || !view || !width || !height) return;
    const zoom = Math.max(1, Math.round(Math.min(width, height) / (CELLS_ACROSS * CELL)));
    const [across, down] = [Math.ceil(width / zoom), Math.ceil(height / zoom)];
    resize(screen, width, height);
    resize(pen, across, down);

    const left = view.you.x * CELL - Math.floor((across - CELL) / 2);
    const top = view.you.y * CELL - Math.floor((down - CELL) / 2);
    const cells = {
      x: Math.floor(left / CELL),
      y: Math.floor(top / CELL),
      width: Math.ceil(across / CELL) + 1,
      height: Math.ceil(down / CELL) + 1,
    };
    const ink = (/** @type {string} */ name) => this.#style.getPropertyValue(`--${name}`);
    const scene = { pen, art: this.#art, game, floor, view, cells, beat, ink };
    pen.setTransform(1, 0, 0, 1, -left, -top);
    drawFloor(scene);
    const labels = drawActors(scene);

    screen.drawImage(pen.canvas, 0, 0, across * zoom, down * zoom);
    screen.font = `${Math.max(11 * zoom, 15 * devicePixelRatio)}px ${ink("pixel")}`;
    screen.textAlign = "center";
    screen.lineJoin = "round";
    screen.lineWidth = 2 * zoom;
    screen.strokeStyle = ink("void");
    for (const { x, y, text, tone } of labels) {
      const at = [((x + 0.5) * CELL - left) * zoom, Math.round(y * CELL - top) * zoom];
      screen.fillStyle = ink(tone);
      screen.strokeText(text, at[0], at[1]);
      screen.fillText(text, at[0], at[1]);
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
function resize(pen, width, height) {
  const { canvas } = pen;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.imageSmoothingEnabled = false;
}
