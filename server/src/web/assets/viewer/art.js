// The game's sprites, which the server paints into an atlas, and the ways of drawing one.

import { entry } from "./narrate.js";

/** @import { ArtIndex, Catalog, Drawn, Family, Symbols } from "./protocol" */
/** @typedef {{ id: number, kind: string, status?: string, class?: string }} Figure */

export const CELL = 16;
const MOST_FRAMES = 4;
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

/** The page's policy forbids `data:` addresses, and a blob needs none. @param {string} base64 */
async function decode(base64) {
  return createImageBitmap(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]));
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
  /** The frames of the pack's own sprites, numbered down from -1. @type {HTMLCanvasElement[][]} */
  #packFrames = [];
  /** Those numbers, for each sprite of the catalog. @type {Map<string | undefined, number[]>} */
  #packSprites = new Map();

  /** @param {ArtIndex} index @param {ImageBitmap} atlas @param {ImageBitmap} remembered */
  constructor(index, atlas, remembered) {
    this.index = index;
    this.atlas = atlas;
    this.remembered = remembered;
  }

  /** Decodes a pack's sprites. One that fails leaves its row to its `look`. @param {Catalog} catalog */
  async loadPack({ monsters, items, missiles }) {
    for (const { sprite } of [monsters, items, missiles].flatMap((it) => Object.values(it ?? {}))) {
      if (!sprite || this.#packSprites.has(sprite)) continue;
      const strip = await decode(sprite).catch(() => undefined);
      const count = (strip?.width ?? 0) / CELL;
      if (strip?.height !== CELL || !Number.isInteger(count) || count > MOST_FRAMES) continue;
      const frames = Array.from(
        { length: count },
        (_, n) => -this.#packFrames.push(this.#cut(strip, n)),
      );
      this.#packSprites.set(sprite, frames);
    }
  }

  /** One frame, as it is seen and as it is remembered. @param {ImageBitmap} strip @param {number} n */
  #cut(strip, n) {
    const [seen, remembered] = [blank(CELL, CELL), blank(CELL, CELL)];
    seen.drawImage(strip, -n * CELL, 0);
    const pixels = seen.getImageData(0, 0, CELL, CELL);
    const [{ data }, { luma, saturation, tint }] = [pixels, this.index.memory];
    for (let at = 0; at < data.length; at += 4) {
      const grey = luma.reduce((sum, weight, c) => sum + weight * data[at + c], 0);
      tint.forEach((it, c) => (data[at + c] = it * (grey + saturation * (data[at + c] - grey))));
    }
    remembered.putImageData(pixels, 0, 0);
    return [seen.canvas, remembered.canvas];
  }

  /** A row's sprite, or else its built-in drawing. @param {Drawn} section @param {string} kind */
  look(section, kind, frame = 0) {
    const row = entry(section, kind);
    const frames = this.#packSprites.get(row?.sprite);
    if (frames) return frames[frame % frames.length];
    const name = row?.look ?? kind;
    if (section === "monsters") return this.sprite("creatures", name, frame);
    const isIcon = section === "missiles" && Object.hasOwn(this.index.icons, name);
    return this.sprite(isIcon ? "icons" : "items", name);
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
    const look = hero.class && (entry("classes", hero.class)?.look ?? hero.class);
    if (look && Object.hasOwn(this.index.classes, look)) return this.index.classes[look];
    return ((hero.id - 1) >>> 0) % this.index.heroes.length;
  }

  /** @param {Family} family @param {string} kind */
  sprite(family, kind, frame = 0) {
    const frames = this.index[family][this.#known(family, kind)];
    return frames[frame % frames.length];
  }

  /** Nothing for a kind that has no drawing. @param {Symbols} family @param {string} kind */
  symbol(family, kind, frame = 0) {
    const frames = Object.hasOwn(this.index[family], kind) ? this.index[family][kind] : undefined;
    return frames?.[frame % frames.length];
  }

  /** @param {Figure} actor @param {number} frame */
  figure(actor, frame) {
    if (actor.kind !== "hero") return this.look("monsters", actor.kind, frame);
    const frames = this.index.heroes[this.#variant(actor)];
    return isDown(actor) ? this.index.downed[this.#variant(actor)] : frames[frame % frames.length];
  }

  /** For the panel. @param {number} sprite */
  element(sprite) {
    const pen = blank(CELL, CELL);
    this.draw(pen, sprite, 0, 0);
    return pen.canvas;
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {number} sprite @param {number} x
   * @param {number} y
   */
  draw(pen, sprite, x, y, atlas = this.atlas) {
    if (sprite < 0) {
      return pen.drawImage(this.#packFrames[-1 - sprite][Number(atlas === this.remembered)], x, y);
    }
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
