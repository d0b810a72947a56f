// All that one hero has been told, folded from its messages. Live games and replays share it.

import { entry, narrate, noun } from "./narrate.js";

/** @import { Actor, Companion, Ended, Floor, Message, Sheet, Thing, Tiles, View } from "./protocol" */
/** @typedef {{ tone: string, text: string, from?: string }} Line */

const LOG_LINES = 100;

export class Game {
  /** @type {Floor | undefined} */ floor;
  /** @type {View | undefined} */ view;
  /** @type {Sheet | undefined} */ sheet;
  /** @type {Ended | undefined} */ ending;
  /** @type {Companion[]} */ party = [];
  /** Whom the round awaits. @type {string[]} */ awaited = [];
  /** In sight or remembered. @type {Thing[]} */ loot = [];
  /** Likewise. @type {Thing[]} */ props = [];
  /** Likewise. @type {Thing[]} */ traps = [];
  /** @type {Line[]} */ log = [];
  /** Everyone as last seen, since an event can name the dead. @type {Map<number, Actor>} */
  roster = new Map();
  /** @type {Set<number>} */ facingWest = new Set();

  /** @type {string[]} */ #glyphs = [];
  /** The number of the view that last showed each cell. */
  #seenIn = new Uint32Array();
  #views = 1;

  /** Messages of other types change nothing. @param {Message} message */
  onMessage(message) {
    switch (message.type) {
      case "floor":
        return this.#enter(message);
      case "view":
        return this.#see(message);
      case "mapped":
        return this.#record(message.tiles, 0);
      case "hero":
        this.sheet = message;
        return;
      case "party":
        this.party = message.heroes;
        return;
      case "waiting":
        this.awaited = message.for;
        return;
      case "chat":
        return this.#note({ tone: "ally", from: message.from, text: message.text });
      case "notice":
        return this.#note({ tone: "gold", text: message.text });
      case "ended":
        this.ending = message;
    }
  }

  /** A space if the cell is unknown. @param {number} x @param {number} y */
  glyphAt = (x, y) => this.#glyphs[this.#index(x, y)] ?? " ";

  /** @param {number} x @param {number} y */
  isVisible(x, y) {
    return this.#seenIn[this.#index(x, y)] === this.#views;
  }

  /** @param {number} id */
  heroName(id) {
    const hero = id === this.sheet?.id ? this.sheet : this.party.find((it) => it.id === id);
    return hero?.name ?? this.roster.get(id)?.name;
  }

  /** @param {number} x @param {number} y */
  #index(x, y) {
    const { width = 0, height = 0 } = this.floor ?? {};
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : this.#glyphs.length;
  }

  /** @param {Floor} floor */
  #enter(floor) {
    if (floor.depth !== this.floor?.depth) {
      this.#note({ tone: "gold", text: `Floor ${floor.depth}: ${noun("levels", floor.level)}.` });
    }
    this.floor = floor;
    this.view = undefined;
    [this.loot, this.props, this.traps] = [[], [], []];
    this.#glyphs = new Array(floor.width * floor.height).fill(" ");
    this.#seenIn = new Uint32Array(this.#glyphs.length);
    this.#record(floor.remembered);
  }

  /** @param {View} view */
  #see(view) {
    view.you.kind = "hero";
    if (view.round !== this.view?.round) this.awaited = [];
    this.view = view;
    this.#views++;
    this.#record(view.tiles);
    const unseen = (/** @type {Thing[]} */ all) => all.filter((it) => !this.isVisible(it.x, it.y));
    const props = (view.grounds ?? []).filter((it) => entry("grounds", it.kind)?.prop);
    this.loot = unseen(this.loot).concat(view.loot ?? [], view.wares ?? []);
    this.props = unseen(this.props).concat(props);
    this.traps = unseen(this.traps).concat(view.traps ?? []);
    for (const actor of [view.you, ...view.actors]) {
      const wasAt = this.roster.get(actor.id)?.x ?? (actor.kind === "hero" ? actor.x : undefined);
      this.#turn(actor.id, wasAt === undefined ? view.you.x - actor.x : actor.x - wasAt);
      this.roster.set(actor.id, actor);
    }
    for (const event of view.events) {
      const [attacker, target] = [event.attacker ?? -1, event.target].map((it) =>
        this.roster.get(it),
      );
      if (attacker && target) this.#turn(attacker.id, target.x - attacker.x);
      const line = narrate(event, this);
      if (line) this.#note(line);
    }
  }

  /** @param {number} id @param {number} dx */
  #turn(id, dx) {
    if (dx < 0) this.facingWest.add(id);
    if (dx > 0) this.facingWest.delete(id);
  }

  /** @param {Tiles} tiles @param {number} seenIn */
  #record(tiles, seenIn = this.#views) {
    tiles.rows.forEach((row, down) => {
      let x = tiles.x;
      for (const glyph of row) {
        const index = this.#index(x++, tiles.y + down);
        if (glyph === " " || index === this.#glyphs.length) continue;
        this.#glyphs[index] = glyph;
        this.#seenIn[index] = seenIn;
      }
    });
  }

  /** @param {Line} line */
  #note(line) {
    if (this.log.push(line) > LOG_LINES) this.log.shift();
  }
}
