// What `Game.document` gives, as `client/core/src/scene/document` writes it.

export type Colour = [number, number, number];
/** Only the game reads it. */
export type Command = string | object;

export interface Text {
  colour: Colour;
  text: string;
}

export interface LogLine extends Text {
  id: number;
  from: string | null;
}

export interface Control {
  label: string;
  icon?: [number, number] | null;
  card?: Text | null;
  note?: Text | null;
  about?: Text[];
  health?: [number, number] | null;
  is_chosen?: boolean;
  command?: Command | null;
  previous?: Command | null;
  field?: { text: string; is_secret: boolean; most_chars: number } | null;
}

export interface Sheet {
  title: string;
  place: "everywhere" | "beside_floor" | "for_floor";
  asks: boolean;
  alert: Text | null;
  tabs: Control[];
  intro: Text[];
  rows: Control[];
  buttons: Control[];
}

export interface Hero {
  name: string;
  icon: [number, number];
  health: [number, number];
  place: string;
  statuses: string;
}

export interface GameDocument {
  title: string;
  address: string | null;
  has_link: boolean;
  secrets: {
    name: string | null;
    password: string | null;
    key: string | null;
    dungeon: string;
    run: string | null;
  } | null;
  finished_run: string | null;
  hero: Hero | null;
  party: Control[];
  alerts: Text[];
  notices: Text[];
  log: LogLine[];
  tools: Control[];
  pad: Control[];
  actions: Control[];
  watching: { state: string; percent: number; heroes: Control[] } | null;
  sheet: Sheet | null;
}
