// Draws heroes and monsters, and what has just happened to them. Each picture depends on one view
// alone, so that a paused or sought replay shows the same as one that is playing.

import { CELL, css } from "./art.js";
import { entry } from "./narrate.js";
import { drawEchoes, drawGround } from "./senses.js";

/** @import { Label, Scene } from "./stage.js" */
/** @import { Actor, GameEvent } from "./protocol" */

const NAME_CHARS = 12;
/** A status's badge is in the corner of its sprite. */
const BADGE = 6;

/** Returns the words to write over the picture. @param {Scene} scene */
export function drawActors(scene) {
  const { pen, art, view, game, ink } = scene;
  const actors = [...view.actors, view.you].sort((a, b) => a.y - b.y);
  // Each layer is whole before the next, so that no outline or body hides a neighbour's badge.
  for (const enemy of actors.filter((it) => it.kind !== "hero")) {
    posed(scene, enemy, (sprite) => {
      if (enemy.leader) pen.drawImage(art.silhouette(sprite, ink("gold"), 2), -2, -2);
      pen.drawImage(art.silhouette(sprite, css(art.index.outline), 1), -1, -1);
    });
  }
  for (const actor of actors) posed(scene, actor, (sprite) => art.draw(pen, sprite, 0, 0));
  drawGround(scene, true);
  for (const event of view.events) drawEvent(scene, event);
  for (const actor of actors) badges(scene, actor);
  drawEchoes(scene);

  /** @type {Label[]} */
  const labels = [];
  for (const { x, y, name, revivable } of actors) {
    const letters = [...(name ?? "")];
    const text = letters.slice(0, NAME_CHARS).join("") + (letters.length > NAME_CHARS ? "…" : "");
    if (text) labels.push({ x, y: y + 1.5, text, tone: "ally" });
    if (revivable) labels.push({ x, y: y + 0.4, text: String(revivable), tone: "bad" });
  }
  /** @type {Map<Actor, number>} */
  const stacked = new Map();
  for (const event of view.events) {
    const [actor, words] = [game.roster.get(event.target ?? event.actor), rising(event)];
    if (!actor || !words) continue;
    const row = stacked.get(actor) ?? 0;
    stacked.set(actor, row + 1);
    labels.push({ x: actor.x, y: actor.y - 0.15 - 0.55 * row, ...words });
  }
  return labels;
}

/**
 * Paints with the origin at an actor's corner, turned its way.
 * @param {Scene} scene @param {Actor} actor @param {(sprite: number) => void} paint
 */
function posed({ pen, art, game, beat }, actor, paint) {
  pen.save();
  pen.translate(actor.x * CELL, actor.y * CELL);
  if (game.facingWest.has(actor.id)) pen.transform(-1, 0, 0, 1, CELL, 0);
  if (actor.status === "away") pen.globalAlpha = 0.6;
  paint(art.figure(actor, actor.state === "asleep" ? 0 : (beat + (actor.id % 2)) >> 1));
  pen.restore();
}

/** @param {Scene} scene @param {Actor} actor */
function badges({ pen, art, ink }, actor) {
  const [x, y] = [actor.x * CELL, actor.y * CELL];
  if (actor.health > 0 && actor.health < actor.max_health) {
    pen.fillStyle = ink("void");
    pen.fillRect(x + 1, y + CELL - 2, CELL - 2, 4);
    pen.fillStyle = ink(actor.kind === "hero" ? "good" : "health");
    pen.fillRect(x + 2, y + CELL - 1, Math.ceil(((CELL - 4) * actor.health) / actor.max_health), 2);
  }
  const state = actor.status === "away" ? "away" : actor.state;
  if (state) art.draw(pen, art.sprite("icons", state), x + 3, y - 4);
  if (actor.shield) art.draw(pen, art.sprite("icons", "shield"), x - 3, y - 3);
  if (actor.burning) art.draw(pen, art.sprite("icons", "burning"), x - 2, y - 1);
  const looks = (actor.statuses ?? []).map((id) => entry("statuses", id)?.look ?? id);
  const sprites = looks.flatMap((look) => art.symbol("statuses", look) ?? []);
  sprites.forEach((sprite, nth) => art.draw(pen, sprite, x + CELL - 4, y + 2 + nth * BADGE));
}

/** @param {Scene} scene @param {GameEvent} event */
function drawEvent(scene, event) {
  const { pen, art, game, ink } = scene;
  const body = event.kind === "died" && game.roster.get(event.actor);
  pen.save();
  if (body) {
    pen.globalAlpha = 0.45;
    posed(scene, body, (sprite) => pen.drawImage(art.silhouette(sprite, ink("text"), 0), 0, 0));
  } else if (event.kind === "landed") {
    pen.globalAlpha = 0.35;
    pen.fillStyle = ink("text");
    for (const { x, y } of event.cells) pen.fillRect(x * CELL, y * CELL, CELL, CELL);
  } else if (event.kind === "missile") {
    const { from, to, missile } = event;
    const row = entry("missiles", missile);
    pen.translate(((from.x + to.x + 1) * CELL) / 2, ((from.y + to.y + 1) * CELL) / 2);
    if (row?.points) pen.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    art.draw(pen, art.look(row ? "missiles" : "items", missile), -CELL / 2, -CELL / 2);
  }
  pen.restore();
}

/** @param {GameEvent} event */
function rising({ kind, result, damage, amount }) {
  if (kind === "healed") return { text: `+${amount}`, tone: "good" };
  if (kind === "attack" && result === "dodged") return { text: "miss", tone: "text" };
  if (kind === "attack" && !damage) return { text: "block", tone: "ally" };
  if (kind === "attack" && result === "crit") return { text: `-${damage}!`, tone: "gold" };
  if (["attack", "burned", "hurt"].includes(kind)) return { text: `-${damage}`, tone: "bad" };
}
