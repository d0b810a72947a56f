//! All that a hero sees at one moment.

mod json;

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Dir, Echo, Event, Ground, Kind, Pos, Stats, Status, Tiles, is_default};

/// An actor's number in one dungeon, given when a hero first sees it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
pub struct ActorId(pub u32);

/// All that a hero sees. It is whole, not a difference from the last one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The `seq` of the last action applied on this connection, or 0.
    pub ack: u64,
    /// How many rounds this hero has lived.
    pub round: u64,
    /// This hero.
    pub you: Actor,
    /// The bounding box of the visible tiles.
    pub tiles: Tiles,
    /// The others in sight, in order of id.
    pub actors: Vec<Actor>,
    /// What this hero has witnessed since its last view, in order.
    pub events: Vec<Event>,
    /// The items in sight that this hero can take.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loot: Vec<Loot>,
    /// The fires and marked cells in sight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hazards: Vec<Hazard>,
    /// The surfaces and clouds in sight that are not among the `hazards`. The near side of a cloud
    /// that cannot be seen into is here too, though its tiles are not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grounds: Vec<Ground>,
    /// A `*` on each visible cell that is unlit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dark: Option<Tiles>,
    /// What this hero has just heard or sensed, and what friends have called out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub echoes: Vec<Echo>,
    /// The items in sight that a step will not take: each has a `price`, or needs a free slot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wares: Vec<Loot>,
    /// The traps in sight that have been found, by their ids among the catalog's traps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traps: Vec<Ground>,
    /// The special room or hall that this hero is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub room: Option<Kind>,
}

impl View {
    /// The monsters in sight.
    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(|actor| !actor.is_hero())
    }

    /// The other heroes in sight.
    pub fn allies(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(|actor| actor.is_hero())
    }

    /// The `loot`, and then the `wares`.
    pub fn finds(&self) -> impl Iterator<Item = &Loot> {
        self.loot.iter().chain(&self.wares)
    }

    /// The other actor on a cell.
    pub fn actor_at(&self, pos: Pos) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.pos() == pos)
    }

    /// Whether a hazard on that cell would hurt this hero.
    pub fn is_harmful(&self, pos: Pos) -> bool {
        self.hazards.iter().any(|hazard| hazard.pos() == pos && !hazard.harmless)
    }

    /// Whether an enemy or a hazard is in sight.
    pub fn shows_danger(&self) -> bool {
        self.enemies().next().is_some() || !self.hazards.is_empty()
    }
}

/// A hero or a monster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Actor {
    /// Its number.
    pub id: ActorId,
    /// `hero`, or a kind of monster.
    #[serde(default)]
    #[new(into)]
    pub kind: Kind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// The health that it has left.
    pub health: i32,
    /// Its health when unhurt.
    pub max_health: i32,
    /// Another hero's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub name: Option<String>,
    /// Whether a hero is down or away.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub status: Status,
    /// How many more rounds a downed hero can be revived for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub revivable: Option<u32>,
    /// What a monster is doing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub state: Option<MonsterState>,
    /// A monster's stats, where it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub stats: Option<Stats>,
    /// Whether it leads its floor: nobody descends in its sight.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub leader: bool,
    /// The damage that a shield will still absorb.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub shield: i32,
    /// Whether it is on fire.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub burning: bool,
    /// The ids of its statuses, bar those that `shield`, `burning` and `enraged` tell of.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub statuses: Vec<Kind>,
    /// A hero's class, in a pack that has several.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub class: Option<Kind>,
    /// Whether a hero has hooded its lamp.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub hooded: bool,
    /// The side from which a monster blocks blows, with the two next to it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub facing: Option<Dir>,
}

impl Actor {
    /// The `kind` of every hero.
    pub const HERO: &'static str = "hero";

    /// Where it stands.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }

    /// Whether it is a hero.
    pub fn is_hero(&self) -> bool {
        self.kind == Self::HERO
    }
}

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MonsterState {
    /// Unaware and still.
    Asleep,
    /// Unaware and walking about.
    Wandering,
    /// After a hero.
    Hunting,
    /// Getting away.
    Fleeing,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl MonsterState {
    /// Whether it has yet to notice a hero.
    pub fn is_unaware(self) -> bool {
        matches!(self, Self::Asleep | Self::Wandering)
    }
}

/// Items on the floor. Loot is personal: each hero sees and takes its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Loot {
    /// The kind of item.
    #[new(into)]
    pub kind: Kind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// How many lie there.
    pub count: u32,
    /// Whether it is one of two or three that lie together, of which you can take only one.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub choice: bool,
    /// The money that it costs, which may be none. Only `pick_up` takes what has a price.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub price: Option<u32>,
}

impl Loot {
    /// Where it lies.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

/// A cell that burns, or where a blow will land at the end of the next round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Hazard {
    /// What threatens it.
    pub kind: HazardKind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whether it is an ally's fire, which cannot hurt you.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub harmless: bool,
    /// Its id among the catalog's marks or grounds, if that is not the same as `kind`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub id: Option<Kind>,
}

impl Hazard {
    /// Where it is.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

/// What threatens a cell.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HazardKind {
    /// It burns now.
    Fire,
    /// A heavy weapon will come down on it.
    Smash,
    /// A monster will charge through it.
    Charge,
    /// A bomb will set it alight.
    Bomb,
    /// The roof will fall on it.
    CaveIn,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl HazardKind {
    /// Its name on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fire => "fire",
            Self::Smash => "smash",
            Self::Charge => "charge",
            Self::Bomb => "bomb",
            Self::CaveIn => "cave_in",
            Self::Unknown => "unknown",
        }
    }
}
