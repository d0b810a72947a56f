// Chooses the sprites of a map cell, as `terrain` in the art crate does and from the same parts.
// That function is the authority, and has the reasons: a test holds this one equal to its samples.

/** @typedef {import("./protocol").Theme} Theme */

// prettier-ignore
const AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
// prettier-ignore
const CORNERS = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
const WALL_SHAPES = 256;
/** @type {Record<string, string>} */
const FEATURES = { T: "tree", "&": "tall_grass", ":": "rubble", ">": "stairs", o: "footing" };

/**
 * The sprites of one cell, bottom first. `glyphAt` gives a space for an unknown cell.
 * @param {Theme} theme @param {number} x @param {number} y @param {number} frame
 * @param {(x: number, y: number) => string} glyphAt
 */
export function terrain(theme, x, y, frame, glyphAt) {
  const cell = new Cell(theme, x, y, frame, glyphAt);
  if (cell.glyph === " ") return [];
  cell.ground();
  if (cell.glyph === "#") {
    cell.wall();
  } else {
    cell.shade();
    cell.feature();
  }
  return cell.stack;
}

/** @param {number} x @param {number} y @param {number} salt */
function scatter(x, y, salt) {
  let hash = (Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca77)) + Math.imul(salt, 0xc2b2ae3d);
  hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
  return (hash ^ (hash >>> 16)) >>> 0;
}

class Cell {
  /** @type {number[]} */
  stack = [];

  /** @param {Parameters<typeof terrain>} cell */
  constructor(...[theme, x, y, frame, glyphAt]) {
    this.theme = theme;
    this.x = x;
    this.y = y;
    this.glyph = glyphAt(x, y);
    this.at = (/** @type {number} */ dx, /** @type {number} */ dy) => glyphAt(x + dx, y + dy);
    this.variant = scatter(x, y, 1);
    this.phase = (frame % 4) + (this.variant % 4);
  }

  /** @param {number} dx @param {number} dy @param {string} glyphs */
  is(dx, dy, glyphs) {
    return glyphs.includes(this.at(dx, dy));
  }

  /** @param {number} n */
  oneIn(n) {
    return scatter(this.x, this.y, n) % n === 0;
  }

  /** @param {string} part @param {number} n */
  push(part, n) {
    const sprites = this.theme.parts[part];
    const sprite = sprites[n % sprites.length];
    if (sprite !== null) this.stack.push(sprite);
  }

  /** @param {string} patch @param {string} members @param {string} hidden */
  lay(patch, members, hidden) {
    const member = (/** @type {number} */ dx, /** @type {number} */ dy) =>
      this.is(dx, dy, hidden + " ") ? undefined : this.is(dx, dy, members);
    const votes = AROUND.map(([dx, dy]) => member(dx, dy)).filter((vote) => vote !== undefined);
    const centre = member(0, 0) ?? 2 * votes.filter(Boolean).length > votes.length;
    const quarters = CORNERS.map(([dx, dy]) => {
      const [beside, beyond] = [member(dx, 0), member(0, dy)];
      const diagonal =
        member(dx, dy) ?? ((beside ?? beyond ?? centre) && (beyond ?? beside ?? centre));
      return +centre | (+(beside ?? centre) << 1) | (+(beyond ?? centre) << 2) | (+diagonal << 3);
    });
    if (quarters.every((bits) => bits === 0b1111)) {
      this.stack = [];
      this.push(patch, 16 * CORNERS.length);
    } else {
      quarters.forEach((bits, corner) => this.push(patch, 16 * corner + bits));
    }
  }

  ground() {
    const { glyph, variant } = this;
    this.push("floor", scatter(this.x, this.y, 0));
    this.lay("dirt", ",", ";&T~=#:>+/o");
    this.lay("grass", ";&T", "~=#:>+/o");
    this.lay("forest_floor", "T", "");
    if (glyph === "." && this.oneIn(8)) this.push("floor_litter", variant);
    if (glyph === "," && this.oneIn(3)) this.push("dirt_litter", variant);
    if (glyph === ";" && this.oneIn(5)) this.push("grass_litter", variant);
    this.lay("shallows", "~=", "#");
    this.lay("deeps", "=", "#");
    if (glyph === "~") this.push("ripples", this.phase);
    if (glyph === "=") this.push("waves", this.phase);
  }

  shade() {
    const [n, ne, e, , , sw, w, nw] = AROUND.map(([dx, dy]) => this.is(dx, dy, "#"));
    const north = n && (nw || ne || this.is(0, 0, "+/"));
    const west = w && (nw || sw);
    if (north || west) this.push("shadow", +north + 2 * +west - 1);
    if (north && w !== e && this.is(0, 0, ".,;")) this.push("corner", +e);
  }

  feature() {
    if (this.is(0, 0, "+/")) {
      const [n, , e, , s, , w] = AROUND.map(([dx, dy]) =>
        this.is(dx, dy, "#T+/") ? 1 : this.is(dx, dy, " ") ? 0 : -1,
      );
      this.push(n + s > w + e ? "side_door" : "door", +(this.glyph === "/"));
    } else if (this.glyph === "T" && !this.oneIn(4)) {
      this.push("tree", scatter(this.x >> 2, this.y >> 2, 1));
    } else if (!this.is(0, 0, ".,;~=")) {
      this.push(FEATURES[this.glyph] ?? "unknown", this.variant);
    }
  }

  wall() {
    const open = AROUND.map(([dx, dy]) => !this.is(dx, dy, "# "));
    const [n, , e, , s, , w] = open;
    if (+n + +e + +s + +w >= 2 && !AROUND.some(([dx, dy]) => this.is(dx, dy, "#+/"))) {
      return this.push("pillar", this.variant);
    }
    const shape = open.reduce((bits, isOpen, bit) => bits | (+isOpen << bit), 0);
    this.push("walls", scatter(this.x, this.y, 0) * WALL_SHAPES + shape);
    if (!s || w || e || this.is(0, 1, "+/")) return;
    if (!this.theme.daylight && (this.x + this.y) % 6 === 0) this.push("lamp", this.phase);
    else if (this.oneIn(4)) this.push("hangings", this.variant);
  }
}
