//! A sound, as the few numbers that a client makes it from.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// The sounds that belong to no row of a pack. A client has its own of each, and a pack may replace any.
#[rustfmt::skip]
pub const CUES: &[&str] = &[
    "step_stone", "step_dirt", "step_grass", "step_water", "step_rubble", "door", "stairs",
    "hit", "crit", "miss", "block", "wound", "push", "collide", "death", "fall", "missile", "impact",
    "ignite", "burn", "fire", "heal", "status", "ability", "trap", "horn", "take", "drop", "use",
    "level", "card_draw", "card_place", "card_run", "card_rule", "card_buried",
    "far_step", "far_noise", "far_blast", "call_out", "chat", "chime", "warning", "heartbeat",
    "victory", "defeat", "menu", "boss",
];

/// One part of a sound. The parts of a sound play together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SoundLayer {
    /// Its shape.
    pub wave: Wave,
    /// Its pitch at the start; for noise, the middle of its band.
    pub hz: i32,
    /// The same at its end, if that differs.
    #[serde(skip_serializing_if = "is_default")]
    pub to: i32,
    /// The length of a note.
    pub ms: i32,
    /// In percent.
    pub volume: i32,
    /// The milliseconds before it starts.
    #[serde(skip_serializing_if = "is_default")]
    pub delay: i32,
    /// The milliseconds over which a note swells.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: i32,
    /// The percent of a note that passes before it fades.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: i32,
    /// The pitch at which a tone rings, as a mouth makes a vowel.
    #[serde(skip_serializing_if = "is_default")]
    pub ring: i32,
    /// How narrow the band of noise or of `ring` is.
    #[serde(skip_serializing_if = "is_default")]
    pub narrow: i32,
    /// How many times a second its pitch wavers, and by how many percent.
    #[serde(skip_serializing_if = "is_default")]
    pub wobble: [i32; 2],
    /// The same for its volume.
    #[serde(skip_serializing_if = "is_default")]
    pub flutter: [i32; 2],
    /// Semitones above `hz`, with spaces between and `.` for a rest. With none, it is one note.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    /// The milliseconds from one of those to the next.
    #[serde(skip_serializing_if = "is_default")]
    pub beat: i32,
}

/// The shape of a [`SoundLayer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    #[default]
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Buzzing.
    Saw,
    /// With no pitch.
    Noise,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl SoundLayer {
    /// The most layers of one sound.
    pub const MOST: usize = 8;
    /// The most milliseconds from its start to that of its last note, and of one note.
    pub const LONGEST: i32 = 16_000;
    /// The most milliseconds of all its notes together, which is the work of making it.
    const WORK: i32 = 32_000;

    /// For each beat, its semitones or a rest. Or else, which limit it is beyond.
    pub fn score(&self) -> Result<Vec<Option<i8>>, String> {
        let within = |key: &str, value: i32, range: RangeInclusive<i32>| {
            let why = || format!("`{key}` must be from {} to {}", range.start(), range.end());
            range.contains(&value).then_some(()).ok_or_else(why)
        };
        if self.wave == Wave::Unknown {
            return Err("`wave` must be sine, triangle, square, saw or noise".to_owned());
        }
        let pitches = [("to", self.to), ("ring", self.ring)].into_iter().filter(|it| it.1 != 0);
        pitches.chain([("hz", self.hz)]).try_for_each(|(key, hz)| within(key, hz, 20..=10_000))?;
        within("ms", self.ms, 5..=Self::LONGEST)?;
        within("attack", self.attack, 0..=self.ms)?;
        within("delay", self.delay, 0..=Self::LONGEST)?;
        within("volume", self.volume, 1..=100)?;
        within("hold", self.hold, 0..=99)?;
        within("narrow", self.narrow, 0..=40)?;
        for (key, pair) in [("wobble", self.wobble), ("flutter", self.flutter)] {
            pair.into_iter().try_for_each(|it| within(key, it, 0..=100))?;
        }
        if self.notes.trim().is_empty() {
            return Ok(vec![Some(0)]);
        }
        within("beat", self.beat, 20..=Self::LONGEST)?;
        let note = |word: &str| match word.parse() {
            _ if word == "." => Ok(None),
            Ok(semitones @ -48..=48) => Ok(Some(semitones)),
            _ => {
                Err("`notes` holds numbers from -48 to 48 and dots, with spaces between".to_owned())
            }
        };
        let score = self.notes.split_whitespace().map(note).collect::<Result<Vec<_>, _>>()?;
        let fits = |count: usize, each: i32, most: i32| count <= (most / each) as usize;
        if !fits(score.len(), self.beat, Self::LONGEST - self.delay) {
            return Err(format!("its notes must all start within {} ms", Self::LONGEST));
        }
        if !fits(score.iter().flatten().count(), self.ms, Self::WORK) {
            return Err(format!("its notes must last at most {} ms in all", Self::WORK));
        }
        Ok(score)
    }
}
