// The colours and icons of the page, which follow the game's palette as the canvas does.

const VARIABLES = "void panel well rule chosen card text dim gold good bad ally health".split(" ");
const SIDE = 16;

const root = document.documentElement;
const usual = VARIABLES.map((name) => {
  const hex = getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
});

/** @type {number[][]} */
let palette = [];
/** @type {{ bytes: Uint8Array, width: number }} */
let atlas = { bytes: new Uint8Array(), width: 0 };

/** @param {number[]} colour */
function nearest(colour) {
  const apart = (/** @type {number[]} */ it) =>
    it.reduce((sum, c, n) => sum + (c - colour[n]) ** 2, 0);
  return palette.reduce((best, it) => (apart(it) < apart(best) ? it : best), palette[0] ?? colour);
}

/** @param {HTMLElement} element @param {number[]} colour */
export function tint(element, colour) {
  element.dataset.ink = colour.join();
  element.style.color = `rgb(${nearest(colour)})`;
}

/** @param {number[]} cell Its corner in the atlas. */
export function icon(cell) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  canvas.className = "sprite";
  canvas.dataset.cell = cell.join();
  canvas.ariaHidden = "true";
  paint(canvas);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
function paint(canvas) {
  const [[left, top], image] = [numbers(canvas.dataset.cell), new ImageData(SIDE, SIDE)];
  for (let n = 0; n < SIDE * SIDE; n++) {
    const at = 4 * ((top + Math.floor(n / SIDE)) * atlas.width + left + (n % SIDE));
    const [red, green, blue, alpha] = atlas.bytes.subarray(at, at + 4);
    if (alpha) image.data.set([...nearest([red, green, blue]), alpha], 4 * n);
  }
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
}

function numbers(text = "") {
  return text.split(",").map(Number);
}

/** @param {typeof atlas} newAtlas @param {number[][]} colours */
export function repaint(newAtlas, colours) {
  [atlas, palette] = [newAtlas, colours];
  VARIABLES.forEach((name, n) => root.style.setProperty(`--${name}`, `rgb(${nearest(usual[n])})`));
  for (const it of document.querySelectorAll("[data-ink], [data-cell]")) {
    if (it instanceof HTMLCanvasElement) paint(it);
    else if (it instanceof HTMLElement) tint(it, numbers(it.dataset.ink));
  }
}
