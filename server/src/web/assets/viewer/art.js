// The game's sprites, which the server paints into an atlas, and the ways of drawing one.

/** @import { ArtIndex, Family } from "./protocol" */
/** @typedef {{ id: number, kind: string, status?: string }} Figure */

export const CELL = 16;
const FOLDER = new URL("../art/", import.meta.url);

export const css = (/** @type {number[]} */ rgb) => `rgb(${rgb.join(" ")})`;

/** A new canvas's context. @param {number} width @param {number} height */
export function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

export async function loadArt() {
  const picture = async (/** @type {string} */ name) =>
    createImageBitmap(await (await download(name)).blob());
  const index = download("index.json").then((response) => response.json());
  return new Art(...(await Promise.all([index, picture("atlas.png"), picture("remembered.png")])));
}

const isDown = (/** @type {Figure} */ hero) => hero.status === "downed" || hero.status === "fallen";

export class Art {
  /** @type {Map<string, HTMLCanvasElement>} */
  #silhouettes = new Map();

  /** @param {ArtIndex} index @param {ImageBitmap} atlas @param {ImageBitmap} remembered */
  constructor(index, atlas, remembered) {
    this.index = index;
    this.atlas = atlas;
    this.remembered = remembered;
  }

  /** @param {string} level */
  theme(level) {
    const { themes } = this.index;
    return themes[Object.hasOwn(themes, level) ? level : "normal"];
  }

  /** @param {Family} family @param {string} kind */
  #known(family, kind) {
    return Object.hasOwn(this.index[family], kind) ? kind : "unknown";
  }

  /** @param {Figure} hero */
  #variant(hero) {
    return ((hero.id - 1) >>> 0) % this.index.heroes.length;
  }

  /** @param {Family} family @param {string} kind */
  sprite(family, kind, frame = 0) {
    const frames = this.index[family][this.#known(family, kind)];
    return frames[frame % frames.length];
  }

  /** @param {Figure} actor @param {number} frame */
  figure(actor, frame) {
    if (actor.kind !== "hero") return this.sprite("creatures", actor.kind, frame);
    const frames = this.index.heroes[this.#variant(actor)];
    return isDown(actor) ? this.index.downed[this.#variant(actor)] : frames[frame % frames.length];
  }

  /** For an `img`. @param {Family} family @param {string} kind */
  url(family, kind) {
    return `${FOLDER}${family}/${this.#known(family, kind)}.png`;
  }

  /** @param {Figure} actor */
  portrait(actor) {
    if (actor.kind !== "hero") return this.url("creatures", actor.kind);
    return `${FOLDER}${isDown(actor) ? "downed" : "heroes"}/${this.#variant(actor)}.png`;
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {number} sprite @param {number} x
   * @param {number} y
   */
  draw(pen, sprite, x, y, atlas = this.atlas) {
    const { columns } = this.index;
    const [left, top] = [(sprite % columns) * CELL, Math.floor(sprite / columns) * CELL];
    pen.drawImage(atlas, left, top, CELL, CELL, x, y, CELL, CELL);
  }

  /**
   * The sprite's shape in one colour, grown on every side.
   * @param {number} sprite @param {string} colour @param {number} by
   */
  silhouette(sprite, colour, by) {
    const key = `${sprite} ${colour} ${by}`;
    const kept = this.#silhouettes.get(key);
    if (kept) return kept;
    const side = CELL + 2 * by;
    const pen = blank(side, side);
    for (let y = -by; y <= by; y++) {
      for (let x = -by; x <= by; x++) {
        if (Math.hypot(x, y) <= by) this.draw(pen, sprite, by + x, by + y);
      }
    }
    pen.globalCompositeOperation = "source-in";
    pen.fillStyle = colour;
    pen.fillRect(0, 0, side, side);
    this.#silhouettes.set(key, pen.canvas);
    return pen.canvas;
  }
}
