// Draws what lies on the floor or hangs above it, and what the hero hears and senses.

import { CELL } from "./art.js";
import { entry } from "./narrate.js";

/** @import { Scene } from "./stage.js" */

/** A hero's own steps would be a ripple in every picture. */
const QUIETEST_RIPPLE = 3;

/** The surfaces, or else the clouds. @param {Scene} scene @param {boolean} clouds */
export function drawGround({ pen, art, view, beat }, clouds) {
  const marked = (view.hazards ?? []).filter((it) => it.id && it.kind !== "fire");
  const all = [...(view.grounds ?? []), ...marked.map((it) => ({ ...it, kind: it.id ?? "" }))];
  for (const { kind, x, y } of all) {
    const row = entry("grounds", kind);
    if (!row || row.prop || Boolean(row.cloud) !== clouds) continue;
    const sprite = art.symbol("grounds", row.look ?? kind, (beat + x + y) >> 1);
    // The mark of a hazard is drawing enough.
    if (sprite === undefined && row.hazard) continue;
    art.draw(pen, sprite ?? art.sprite("hazards", "unknown"), x * CELL, y * CELL);
  }
}

/** In sight or remembered. @param {Scene} scene */
export function drawPropsAndTraps({ pen, art, game, beat }) {
  for (const section of /** @type {const} */ (["traps", "grounds"])) {
    for (const { kind, x, y } of section === "traps" ? game.traps : game.props) {
      const [frame, atlas] = game.isVisible(x, y) ? [beat >> 1, art.atlas] : [0, art.remembered];
      const sprite = art.symbol(section, entry(section, kind)?.look ?? kind, frame);
      art.draw(pen, sprite ?? art.sprite("hazards", "unknown"), x * CELL, y * CELL, atlas);
    }
  }
}

/** @param {Scene} scene */
export function drawPrices({ pen, view, ink }) {
  pen.save();
  pen.font = "bold 8px monospace";
  for (const { x, y, price } of view.wares ?? []) {
    if (!price) continue;
    const [left, top] = [x * CELL + 10, y * CELL + 10];
    pen.fillStyle = ink("gold");
    pen.fillRect(left, top, 5 * String(price).length + 2, 8);
    pen.fillStyle = "black";
    pen.fillText(String(price), left + 1, top + 7);
  }
  pen.restore();
}

/** @param {Scene} scene */
export function drawEchoes({ pen, art, view, ink }) {
  for (const { kind, x, y, loudness = 0 } of view.echoes ?? []) {
    if (kind === "sound") {
      pen.save();
      pen.strokeStyle = ink("text");
      // One ring for each three steps that it carries, each fainter than the last.
      for (let ring = 1; ring * QUIETEST_RIPPLE <= loudness; ring++) {
        pen.globalAlpha = 0.5 / ring;
        pen.beginPath();
        pen.arc((x + 0.5) * CELL, (y + 0.5) * CELL, (ring * 0.6 + 0.2) * CELL, 0, 2 * Math.PI);
        pen.stroke();
      }
      pen.restore();
      continue;
    }
    const sprite = art.symbol("echoes", kind);
    const lift = kind === "intent" || kind === "call_out" ? CELL - 3 : 0;
    if (sprite !== undefined) art.draw(pen, sprite, x * CELL, y * CELL - lift);
  }
}

/** The visible cells that are unlit, each as "x y". @param {Scene} scene */
export function darkCells({ view: { dark } }) {
  const cells = (dark?.rows ?? []).flatMap((row, y) =>
    [...row].flatMap((glyph, x) => (dark && glyph === "*" ? [`${dark.x + x} ${dark.y + y}`] : [])),
  );
  return new Set(cells);
}
