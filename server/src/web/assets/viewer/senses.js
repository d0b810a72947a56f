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
    if (!row || Boolean(row.cloud) !== clouds) continue;
    const sprite = art.symbol("grounds", row.look ?? kind, (beat + x + y) >> 1);
    art.draw(pen, sprite ?? art.sprite("hazards", "unknown"), x * CELL, y * CELL);
  }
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
