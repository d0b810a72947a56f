//! What stands on the terrain: heroes, creatures, items, hazards, grounds, props, traps and
//! symbols, by name.

use crate::SpriteId;
use crate::atlas::ATLAS;

/// The heroes, by variant.
pub const HEROES: &[&str] =
    &["knight", "wizard", "ranger", "dwarf", "rogue", "valkyrie", "monk", "bard"];

/// The kinds that [`creature`] knows.
pub const CREATURES: &[&str] = &[
    "goblin",
    "archer",
    "shaman",
    "scout",
    "brute",
    "bomber",
    "eel",
    "chief",
    "champion",
    "king",
    "pot_lid",
    "lamp_lugger",
    "bagsnatch",
    "wick_pincher",
    "slop_boy",
    "bellows_toad",
    "ear_hound",
    "gaffer",
    "three_in_a_coat",
    "pan_banger",
    "mole_rider",
    "mummer",
    "long_ned",
    "pikeman",
    "netter",
    "shover",
    "rime_hag",
    "sawbones",
    "lamp_moth",
    "powder_monkey",
    "taskmaster",
    "powder_master",
    "mother_tallow",
    "old_listener",
    "straw_double",
    "wax_double",
    "padded_double",
    "timid_double",
];

/// The kinds that [`item`] knows.
pub const ITEMS: &[&str] = &[
    "dagger",
    "spear",
    "axe",
    "leather_armour",
    "mail_armour",
    "knife",
    "healing_draught",
    "firebomb",
    "blink_scroll",
    "enchant_scroll",
    "crown",
    "sword",
    "staff",
    "bow",
    "pick",
    "hook",
    "maul",
    "sling",
    "brand",
    "felt_boots",
    "ringing_mail",
    "oilskin",
    "fur_cloak",
    "storm_lantern",
    "glow_jar",
    "mirror_lamp",
    "ear_trumpet",
    "goose_feather",
    "tin_bell",
    "salamander_tooth",
    "lodestone",
    "bat_skull",
    "hourglass",
    "anchor_stone",
    "oil_flask",
    "smoke_pot",
    "frost_vial",
    "noisemaker",
    "mending_flask",
    "water_skin",
    "flash_powder",
    "stink_pot",
    "spore_bag",
    "jar_of_glass",
    "net",
    "coin",
    "stew",
    "lamp_pact",
    "ear_pact",
    "blood_pact",
];

/// The kinds that [`hazard`] knows.
pub const HAZARDS: &[&str] = &["fire", "friendly_fire", "smash", "charge", "bomb", "cave_in"];

/// The names that [`icon`] knows.
pub const ICONS: &[&str] = &[
    "asleep",
    "wandering",
    "hunting",
    "fleeing",
    "away",
    "shield",
    "burning",
    "friendly_fire",
    "heart",
    "clubs",
    "diamonds",
    "hearts",
    "spades",
    "attack",
    "defense",
    "dodge",
    "crit",
    "healing",
    "throwing",
    "arrow",
    "cursor",
];

/// The ids that [`ground`] knows: surfaces, [`CLOUDS`] and [`PROPS`].
pub const GROUNDS: &[&str] = &[
    "water",
    "oil",
    "ice",
    "glowcaps",
    "shards",
    "pitch",
    "keg",
    "ticking",
    "candle",
    "fire",
    "smoke",
    "gas",
    "flare",
    "knock",
    "plate",
    "bedroll",
    "brazier",
    "cold_brazier",
    "stove",
    "cold_stove",
    "oil_barrel",
    "water_butt",
    "powder_keg",
    "gong",
    "lever",
    "bars",
    "cage",
    "altar",
    "stall",
    "fountain",
    "dry_fountain",
    "chest",
    "table",
    "throne",
];

/// The [`GROUNDS`] that are drawn over an actor. The rest are drawn under one.
pub const CLOUDS: &[&str] = &["smoke", "gas", "flare", "knock"];

/// The [`GROUNDS`] that are furniture. Each is an outlined object that fills its cell.
pub const PROPS: &[&str] = &[
    "brazier",
    "cold_brazier",
    "stove",
    "cold_stove",
    "oil_barrel",
    "water_butt",
    "powder_keg",
    "gong",
    "lever",
    "bars",
    "cage",
    "altar",
    "stall",
    "fountain",
    "dry_fountain",
    "chest",
    "table",
    "throne",
];

/// The ids that [`trap`] knows.
pub const TRAPS: &[&str] = &["pan_string", "bucket", "log", "spore_sack", "noose", "loose_roof"];

/// The ids that [`status`] knows.
pub const STATUSES: &[&str] = &[
    "burning", "soaked", "greased", "brittle", "coughing", "pinned", "reeling", "dazzled",
    "glowing", "deafened", "panicked", "shielded", "covering", "steady", "poised", "snuffed",
    "exposed", "frenzied", "laden", "snagged", "pact",
];

/// The ids that [`ability`] knows.
pub const ABILITIES: &[&str] = &[
    "cover",
    "ram",
    "borrow_flame",
    "rime",
    "night_shot",
    "whistler",
    "breach",
    "keg",
    "lamp_open",
    "lamp_hooded",
];

/// The kinds that [`echo`] knows.
pub const ECHOES: &[&str] = &["sound", "footsteps", "body", "hollow", "intent", "call_out", "trap"];

/// The ids that [`class_hero`] knows. Each is also the name of one of the [`HEROES`].
pub const CLASSES: &[&str] = &["knight", "wizard", "ranger", "dwarf"];

fn hero_name(variant: u32) -> &'static str {
    HEROES[variant as usize % HEROES.len()]
}

/// One of the [`HEROES`], facing right, in two idle frames.
pub fn hero(variant: u32, frame: u32) -> SpriteId {
    ATLAS.figures.heroes.get(hero_name(variant), frame)
}

/// The variant of [`hero`] that shows one of the [`CLASSES`].
pub fn class_hero(id: &str) -> Option<usize> {
    HEROES.iter().position(|&name| name == id).filter(|_| CLASSES.contains(&id))
}

/// The same hero, lying on the ground.
pub fn downed_hero(variant: u32) -> SpriteId {
    ATLAS.figures.downed.get(hero_name(variant), 0)
}

/// One of the [`CREATURES`], facing right, in two idle frames. Any other kind is a hooded shape.
///
/// Most touch the edge of their cell, so an outline needs padding around it.
pub fn creature(kind: &str, frame: u32) -> SpriteId {
    ATLAS.figures.creatures.get(kind, frame)
}

/// One of the [`ITEMS`], for the floor or the inventory. Any other kind is a sack.
pub fn item(kind: &str) -> SpriteId {
    ATLAS.figures.items.get(kind, 0)
}

/// A danger on a tile, drawn over terrain and under actors: `fire` or an ally's paler
/// `friendly_fire` in four frames, or the mark of a blow that lands next round, pulsing in two:
/// `smash`, `charge`, `bomb` or `cave_in`. Any other kind is a plain warning frame.
pub fn hazard(kind: &str, frame: u32) -> SpriteId {
    ATLAS.figures.hazards.get(kind, frame)
}

/// A badge or symbol. Each is a whole cell, clear outside its box, so a badge is drawn at the same
/// position as its actor. [`Sprite::bounds`](crate::Sprite::bounds) finds the box, for setting one in text.
///
/// | Names | Box: x, y, width × height | Place |
/// |---|---|---|
/// | `asleep`, `wandering`, `hunting`, `fleeing`, `away`, any unknown name | within 9, 0, 7 × 7 | top right, one at a time |
/// | `shield` | 0, 0, 7 × 7 | top left |
/// | `burning`, `friendly_fire` | 0, 9, 7 × 7 | bottom left |
/// | `heart` | 0, 0, 9 × 8 | top left, for a line of text |
/// | `clubs`, `diamonds`, `hearts`, `spades` | 0, 0, 7 × 7 | top left; no outline, for a pale card |
/// | `attack`, `defense`, `dodge`, `crit`, `healing`, `throwing` | within 2, 2, 12 × 12 | centred |
/// | `arrow` | 1, 5, 14 × 5 | points east; turn it about the cell's centre |
/// | `cursor` | 0, 0, 16 × 16 | white corner brackets, which take a tint |
pub fn icon(name: &str) -> SpriteId {
    ATLAS.figures.icons.get(name, 0)
}

/// One of the [`GROUNDS`], drawn over terrain. The [`CLOUDS`] go over actors too, and are dithered
/// so that an actor shows through.
///
/// `fire` is the [`hazard`] in its four frames. `ice`, `shards`, `pitch`, `keg`, `plate` and
/// `bedroll` are still, as are all [`PROPS`] but `brazier`, `stove`, `altar` and `fountain`. The
/// rest have two frames.
pub fn ground(id: &str, frame: u32) -> Option<SpriteId> {
    match id {
        "fire" => Some(hazard(id, frame)),
        _ => ATLAS.figures.grounds.find(id, frame),
    }
}

/// One of the [`TRAPS`], drawn over terrain and under actors.
pub fn trap(id: &str) -> Option<SpriteId> {
    ATLAS.figures.traps.find(id, 0)
}

/// The badge of one of the [`STATUSES`]. Each lies within the 7 × 7 box at the top left of its
/// cell, so several are set in a row by moving each along.
pub fn status(id: &str) -> Option<SpriteId> {
    ATLAS.figures.statuses.find(id, 0)
}

/// The icon of one of the [`ABILITIES`], which may fill its cell.
pub fn ability(id: &str) -> Option<SpriteId> {
    ATLAS.figures.abilities.find(id, 0)
}

/// One of the [`ECHOES`]: a pale marker for something sensed but not seen. It shows on the void as
/// well as on terrain.
pub fn echo(kind: &str) -> Option<SpriteId> {
    ATLAS.figures.echoes.find(kind, 0)
}
