// The parts of the wire protocol and of the art's index that the viewer reads.

export type Pos = { x: number; y: number };
export type Tiles = Pos & { rows: string[] };
export type Thing = Pos & { kind: string };

export type Actor = Thing & {
  id: number;
  health: number;
  max_health: number;
  name?: string;
  status?: string;
  state?: string;
  revivable?: number;
  leader?: boolean;
  shield?: number;
  burning?: boolean;
  statuses?: string[];
  class?: string;
};

/** Each kind has only some of the other fields. */
export type GameEvent = {
  kind: string;
  actor: number;
  attacker?: number;
  target: number;
  result: string;
  ambush?: boolean;
  damage: number;
  absorbed?: number;
  amount: number;
  item: string;
  count: number;
  hazard: string;
  cells: Pos[];
  missile: string;
  from: Pos;
  to: Pos;
  level: number;
  raises: string;
  gain: number;
  cause: string;
  status: string;
  ability: string;
  card_id: string;
  text: string;
  trap: string;
  blocked?: boolean;
};

export type View = {
  round: number;
  you: Actor;
  tiles: Tiles;
  actors: Actor[];
  events: GameEvent[];
  loot?: Thing[];
  wares?: (Thing & { price?: number })[];
  traps?: Thing[];
  hazards?: (Thing & { harmless?: boolean; id?: string })[];
  grounds?: Thing[];
  dark?: Tiles;
  echoes?: (Thing & { loudness?: number })[];
};

export type Floor = {
  dungeon: string;
  depth: number;
  floors?: number;
  level: string;
  width: number;
  height: number;
  sight: number;
  remembered: Tiles;
  pack_hash?: string;
};

export type Sheet = {
  id: number;
  name: string;
  level: number;
  stats: Record<string, number>;
  items: { kind: string; count: number; usage: string; about: string; equipped?: boolean }[];
};

export type Companion = Omit<Actor, "kind"> & { name: string; depth: number };
export type Ended = {
  outcome: string;
  cause?: string;
  depth: number;
  rounds: number;
  kills: number;
  score: number;
  run?: string;
};
export type Replay = { hero: number; heroes: { hero: number; name: string }[]; messages: number };

export type Entry = {
  name: string;
  about: string;
  look?: string;
  sprite?: string;
  hazard?: string;
  warning?: string;
  points?: boolean;
  cloud?: boolean;
  prop?: boolean;
  article?: string;
  rules?: { mark?: string }[];
};
export type Drawn = "monsters" | "items" | "missiles";
export type Section =
  Drawn | "classes" | "abilities" | "cards" | "statuses" | "grounds" | "marks" | "traps" | "levels";
export type Catalog = Partial<Record<Section, Record<string, Entry>>> & {
  phrases?: Record<string, string>;
};

export type Message =
  | ({ type: "catalog" } & Catalog)
  | { type: "welcome"; token: string; features?: string[] }
  | { type: "redirect"; url: string }
  | { type: "dungeons" }
  | ({ type: "floor" } & Floor)
  | ({ type: "view" } & View)
  | ({ type: "hero" } & Sheet)
  | { type: "mapped"; tiles: Tiles }
  | { type: "party"; heroes: Companion[] }
  | { type: "waiting"; for: string[] }
  | { type: "chat"; from: string; text: string }
  | { type: "notice"; text: string }
  | ({ type: "ended" } & Ended)
  | ({ type: "replay" } & Replay)
  | { type: "left" }
  | { type: "error"; code: string; message: string };

export type Theme = {
  light: number[];
  daylight: boolean;
  parts: Record<string, (number | null)[]>;
};
export type Family = "creatures" | "hazards" | "items" | "icons";
export type Symbols = "grounds" | "traps" | "statuses" | "echoes";
export type ArtIndex = Record<Family | Symbols, Record<string, number[]>> & {
  classes: Record<string, number>;
  columns: number;
  void: number[];
  outline: number[];
  memory: { luma: number[]; saturation: number; tint: number[] };
  heroes: number[][];
  downed: number[];
  themes: Record<string, Theme>;
};
