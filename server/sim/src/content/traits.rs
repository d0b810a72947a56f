//! What holds for an actor for as long as it has a class, wears an item, keeps a card alive or has a
//! status. Those from several sources add up.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ids::Id;
use super::mechanics::Element;
use super::numbers::{ByFloor, Percent, Within, within};
use super::statuses::StatusRow;

/// A share of the usual amount.
pub(crate) type Share = Within<0, 400>;
/// How many steps light spreads; at 0, only its own cell is lit.
pub(crate) type Glow = Within<0, 3>;

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Traits {
    pub light: Option<Glow>,
    /// Added to the reach of its lamp.
    #[serde(deserialize_with = "within::<-1, 2, _>")]
    pub lamp: i32,
    pub lamp_out: bool,
    /// Its lamp is no flame: nothing puts it out, and it sets nothing alight.
    pub cold_lamp: bool,

    /// Added to the loudness of its steps, and of its blows.
    #[serde(deserialize_with = "within::<-12, 12, _>")]
    pub steps: i32,
    #[serde(deserialize_with = "within::<-12, 12, _>")]
    pub blows: i32,
    /// Added to the loudness of all that it hears.
    #[serde(deserialize_with = "within::<0, 8, _>")]
    pub hearing: i32,
    pub deaf: bool,
    /// A monster notices only its neighbours, and what it hears. Darkness is nothing to it.
    pub blind: bool,
    pub senses: Vec<Sense>,
    /// It can aim at what has been called out, even where darkness hides that.
    pub aims_at_calls: bool,
    /// Its steps sound from where it last called out.
    pub throws_voice: bool,

    /// It cannot step.
    pub rooted: bool,
    /// It can aim only at its neighbours.
    pub near_sighted: bool,
    /// A monster loses its mark and its turns.
    pub stunned: bool,
    /// A monster runs away.
    pub afraid: bool,
    /// How far it is pushed.
    pub pushed: Option<Share>,
    /// How much it is harmed by each element.
    pub takes: BTreeMap<Element, Share>,
    /// It loses these statuses, and cannot gain them.
    pub immune: Vec<Id<StatusRow>>,

    /// A hero takes the blows that are aimed at it or its neighbours, at this share.
    pub guards: Option<Share>,
    /// The share that it takes of each blow, and of all other harm.
    pub armour: Option<Share>,
    /// The same, for a monster's blows from the side on which it was last struck.
    pub blocks: Option<Share>,
    /// Neither of those lessens a blow.
    pub bare: bool,
    /// For a status: the share that it takes of the blows of any hero but the one who gave it.
    pub opening: Option<Share>,
    /// The attack of its blows.
    pub might: Option<Share>,
    /// Every blow at it misses.
    pub evades: bool,
    pub no_crit: bool,
    /// The attack of its blows on a neighbour who is unaware.
    pub ambush: Option<Share>,
    /// How much the items that it uses heal.
    pub item_healing: Option<Share>,
    /// Added to the rests of its abilities.
    #[serde(deserialize_with = "within::<-4, 4, _>")]
    pub rests: i32,
}

/// A way of perceiving what others cannot. Each gives only echoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sense {
    /// What each visible monster will do next, and to whom.
    Intent,
    /// Monsters near a flame, through walls.
    Warmth,
    /// Every step within sight's range, through doors, and whose it is.
    Tracks,
    /// Traps, and walls that are thin enough to dig through.
    Stone,
}

/// With these, only what is lit can be seen from afar.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LightRules {
    /// How far one sees if both ends are dark.
    #[serde(deserialize_with = "within::<2, 64, _>")]
    pub dark_sight: i32,
    pub lamp: Glow,
    /// The percent of ordinary rooms that are dark, on each floor.
    pub dark_rooms: ByFloor<Percent>,
    pub dark_hallways: ByFloor<bool>,
    /// With this, lamplight in the dark draws the wanderers who see it, and adds so much to the
    /// chance that a sleeper wakes.
    pub alarms: Option<Percent>,
}

/// With these, sounds travel. Each number is in steps.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoiseRules {
    pub step: Loudness,
    pub blow: Loudness,
    /// In place of `blow`, for one that kills a neighbour who is unaware.
    pub ambush: Option<Loudness>,
    pub call_out: Loudness,
    /// What a shut door takes off.
    pub door: Loudness,
    /// How much must be left of a sound to wake a sleeper.
    pub wakes: Loudness,
    /// One this loud touches the cells within half its reach.
    pub loud: Loudness,
    /// One this loud sets off the `hear` rules of those who hear it.
    pub deafening: Loudness,
}

pub(crate) type Loudness = Within<0, { super::limits::LOUDNESS }>;
