// The words around the canvas: the place, the hero, the party, the enemies in sight and the log.

import { byId, fill, make, write } from "./dom.js";
import { entry, noun } from "./narrate.js";

/** @import { Art } from "./art.js" */
/** @import { Game, Line } from "./game.js" */
/** @typedef {{ picture: number, name: string, about: string, note: string, health: number, most: number }} Row */

const STATS = { attack: "", defense: "", dodge: "%", crit: "%" };

/** @param {Game} game @param {Art} art */
export function showPanel(game, art) {
  const { floor, view, sheet } = game;
  showLog(game.log);
  if (!floor || !view || !sheet) return;
  byId("panel").hidden = false;
  write("floor", `Floor ${floor.depth}${floor.floors ? `/${floor.floors}` : ""}`);
  write("level", noun("levels", floor.level));
  write("round", `Round ${view.round}`);

  /** @param {Omit<typeof view.you, "x" | "y">} actor @param {string} name @param {string} note */
  const row = (actor, name, note) => {
    const { health, max_health: most } = actor;
    const statuses = (actor.statuses ?? []).map((id) => noun("statuses", id));
    const isAwaited = actor.kind === "hero" && game.awaited.includes(name);
    return {
      picture: art.figure(actor, 0),
      about: entry("monsters", actor.kind)?.about ?? "",
      name,
      note: [isAwaited ? "choosing" : note, ...statuses].filter(Boolean).join(", "),
      health,
      most,
    };
  };
  fill("hero", row(view.you, sheet.name, `Level ${sheet.level}`), (it) => [portrayal(art, it)]);

  const stats = Object.entries(STATS).map(([stat, unit]) => {
    return {
      picture: art.sprite("icons", stat),
      name: stat,
      about: "",
      text: `${sheet.stats[stat]}${unit}`,
    };
  });
  // Spare weapons and armour would only crowd the panel.
  const kit = sheet.items.filter((it) => it.equipped || !["wield", "wear"].includes(it.usage));
  const items = kit.map(({ kind, count, equipped, about }) => {
    return {
      picture: art.look("items", kind),
      name: noun("items", kind),
      about,
      text: equipped ? "" : `×${count}`,
    };
  });
  fill("kit", [stats, items], (lists) =>
    lists.map((chips) => make("p", "", ...chips.map((it) => chip(art, it)))),
  );

  const party = game.party.map((ally) => {
    // A view is fresher than the party's news.
    const seen = view.actors.find((it) => it.id === ally.id) ?? { ...ally, kind: "hero" };
    const elsewhere = ally.depth === floor.depth ? "" : `floor ${ally.depth}`;
    return row(seen, ally.name, (seen.status ?? "").replace("standing", "") || elsewhere);
  });
  fill("party", party, (rows) => titled(art, "Party", rows));
  const enemies = view.actors.filter((it) => it.kind !== "hero");
  const foes = enemies.map((it) => row(it, noun("monsters", it.kind), it.state ?? ""));
  fill("enemies", foes, (rows) => titled(art, "In sight", rows));
}

/** @param {Art} art @param {string} title @param {Row[]} rows */
function titled(art, title, rows) {
  return rows.length ? [make("h3", "", title), ...rows.map((it) => portrayal(art, it))] : [];
}

/** @param {Art} art @param {number} picture @param {string} name */
function sprite(art, picture, name) {
  const label = name ? { role: "img", ariaLabel: name } : { ariaHidden: "true" };
  return Object.assign(art.element(picture), { className: "sprite", ...label });
}

/** @param {Art} art @param {{ picture: number, name: string, about: string, text: string }} chip */
function chip(art, { picture, name, about, text }) {
  const title = about ? `${name}: ${about}` : name;
  return Object.assign(make("span", "", sprite(art, picture, name), text), { title });
}

/** @param {Art} art @param {Row} row */
function portrayal(art, { picture, name, about, note, health, most }) {
  const bar = make("div", "bar", make("span", "", `${health}/${most}`));
  bar.style.setProperty("--share", `${(100 * health) / most}%`);
  const words = [make("bdi", "", name), make("span", "dim", note)];
  return Object.assign(make("div", "actor", sprite(art, picture, ""), ...words, bar), {
    title: about,
  });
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
