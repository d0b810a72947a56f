// The words around the canvas: the place, the hero, the party, the enemies in sight and the log.

import { byId, fill, make, write } from "./dom.js";
import { noun } from "./narrate.js";

/** @import { Art } from "./art.js" */
/** @import { Game, Line } from "./game.js" */
/** @typedef {{ picture: string, name: string, note: string, health: number, most: number }} Row */

const LEVELS = new Map([
  ["normal", "stone halls"],
  ["flooded", "flooded cisterns"],
  ["overgrown", "overgrown halls"],
  ["found", "old caves"],
  ["abandoned", "abandoned halls"],
  ["overworld", "open air"],
]);
const STATS = { attack: "", defense: "", dodge: "%", crit: "%" };

/** @param {Game} game @param {Art} art */
export function showPanel(game, art) {
  const { floor, view, sheet } = game;
  showLog(game.log);
  if (!floor || !view || !sheet) return;
  byId("panel").hidden = false;
  write("floor", `Floor ${floor.depth}${floor.floors ? `/${floor.floors}` : ""}`);
  write("level", LEVELS.get(floor.level) ?? noun(floor.level));
  write("round", `Round ${view.round}`);

  /** @param {Omit<typeof view.you, "x" | "y">} actor @param {string} name @param {string} note */
  const row = (actor, name, note) => {
    const { health, max_health: most } = actor;
    const isAwaited = actor.kind === "hero" && game.awaited.includes(name);
    return {
      picture: art.portrait(actor),
      name,
      note: isAwaited ? "choosing" : note,
      health,
      most,
    };
  };
  fill("hero", row(view.you, sheet.name, `Level ${sheet.level}`), (it) => [portrayal(it)]);

  const stats = Object.entries(STATS).map(([stat, unit]) => {
    return [art.url("icons", stat), stat, `${sheet.stats[stat]}${unit}`];
  });
  // Spare weapons and armour would only crowd the panel.
  const kit = sheet.items.filter((it) => it.equipped || !["wield", "wear"].includes(it.usage));
  const items = kit.map(({ kind, count, equipped }) => {
    return [art.url("items", kind), noun(kind), equipped ? "" : `×${count}`];
  });
  fill("kit", [stats, items], (lists) => lists.map((it) => make("p", "", ...it.map(chip))));

  const party = game.party.map((ally) => {
    // A view is fresher than the party's news.
    const seen = view.actors.find((it) => it.id === ally.id) ?? { ...ally, kind: "hero" };
    const elsewhere = ally.depth === floor.depth ? "" : `floor ${ally.depth}`;
    return row(seen, ally.name, (seen.status ?? "").replace("standing", "") || elsewhere);
  });
  fill("party", party, (rows) => titled("Party", rows));
  const enemies = view.actors.filter((it) => it.kind !== "hero");
  const foes = enemies.map((it) => row(it, noun(it.kind), it.state ?? ""));
  fill("enemies", foes, (rows) => titled("In sight", rows));
}

/** @param {string} title @param {Row[]} rows */
function titled(title, rows) {
  return rows.length ? [make("h3", "", title), ...rows.map(portrayal)] : [];
}

/** @param {string} src @param {string} alt */
function sprite(src, alt) {
  return Object.assign(make("img", "sprite"), { src, alt, title: alt });
}

/** @param {string[]} chip */
function chip([picture, name, text]) {
  return make("span", "", sprite(picture, name), text);
}

/** @param {Row} row */
function portrayal({ picture, name, note, health, most }) {
  const bar = make("div", "bar", make("span", "", `${health}/${most}`));
  bar.style.setProperty("--share", `${(100 * health) / most}%`);
  const words = [make("bdi", "", name), make("span", "dim", note)];
  return make("div", "actor", sprite(picture, ""), ...words, bar);
}

/** @type {Line[]} */
let logged = [];
const log = byId("log");
// Turning a phone would otherwise look like scrolling up, and the log would stop following.
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);

/**
 * Adds only the new lines, so that a reader who has scrolled up keeps the place.
 * @param {Line[]} lines
 */
function showLog(lines) {
  if (lines.at(-1) === logged.at(-1)) return;
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  const known = lines.findIndex((it) => it === logged.at(-1)) + 1;
  while (log.children.length > known) log.firstElementChild?.remove();
  for (const { tone, from, text } of lines.slice(known)) {
    log.append(make("li", tone, ...(from ? [make("bdi", "", from), ": "] : []), text));
  }
  if (follows || !known) log.scrollTop = log.scrollHeight;
  logged = [...lines];
}
