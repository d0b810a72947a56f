//! Makes what the hero has perceived into sounds for a shell to play.

mod clips;
mod synth;
#[cfg(test)]
mod tests;

pub use clips::Clip;
use clips::Clips;
use deepwarren_sdk::Game;
use synth::Form;
pub use synth::SAMPLE_RATE;

use crate::files::Settings;
use crate::play::{Noise, Play, Source, beds};

/// So many cells to the side, a sound is as far over as it goes.
const WIDEST: f32 = 6.0;
/// Of a whole swing to one ear. The other always gets a little.
const SWING: f32 = 0.8;
/// So many cells away, a sound is half as loud.
const HALF_AT: f32 = 7.0;

/// Something for a shell to play, at once.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// None only to end a bed.
    pub clip: Option<Clip>,
    /// For the left and the right.
    pub gains: [f32; 2],
    /// 2 is twice as fast, and an octave higher.
    pub speed: f32,
    /// In seconds.
    pub delay: f32,
    /// A bed repeats until the next sound with its number. If that has the same clip, only the
    /// gains and speed change.
    pub bed: Option<usize>,
}

#[derive(Default)]
pub struct Soundscape {
    clips: Clips,
    /// As the shell was last told.
    beds: [Option<Sound>; beds::COUNT],
}

impl Soundscape {
    /// Beds rest while the player is elsewhere.
    pub fn take(
        &mut self,
        noises: Vec<Noise>,
        play: Option<&Play>,
        settings: &Settings,
        has_focus: bool,
    ) -> Vec<Sound> {
        let game = play.map(|play| &play.game);
        let level =
            |percent: i32| if settings.muted { 0.0 } else { (percent as f32 / 100.0).powi(2) };
        let effects = level(settings.effects_volume);
        let once = noises.iter().filter_map(|it| self.place(it, game, effects, None));
        let mut sounds: Vec<_> = once.collect();
        let wanted = play.filter(|_| has_focus).map(beds::of).unwrap_or_default();
        for (bed, noise) in wanted.into_iter().enumerate() {
            let sound = noise.and_then(|noise| {
                let volume = match noise.source {
                    Source::Ambience(_) => level(settings.ambience_volume),
                    Source::Music(_) => level(settings.music_volume),
                    _ => effects,
                };
                self.place(&noise, game, volume, Some(bed))
            });
            if sound != self.beds[bed] {
                let end =
                    Sound { clip: None, gains: [0.0; 2], speed: 1.0, delay: 0.0, bed: Some(bed) };
                sounds.push(sound.clone().unwrap_or(end));
                self.beds[bed] = sound;
            }
        }
        sounds
    }

    fn place(
        &mut self,
        noise: &Noise,
        game: Option<&Game>,
        volume: f32,
        bed: Option<usize>,
    ) -> Option<Sound> {
        if volume == 0.0 {
            return None;
        }
        let form = Form { repeats: bed.is_some(), is_muffled: noise.is_muffled };
        let clip = self.clips.get(&noise.source, form, game.map(|it| &**it.catalog()))?;
        let [dx, dy] = noise.from.map(|cells| cells as f32);
        let side = SWING * (dx / WIDEST).clamp(-1.0, 1.0);
        let loudness = volume * noise.gain * HALF_AT / (HALF_AT + dx.hypot(dy));
        // The same power wherever it is, and never more than the clip's own in one ear.
        let gains = [1.0 - side, 1.0 + side].map(|share| loudness * (share / 2.0).sqrt());
        Some(Sound {
            clip: Some(clip),
            gains,
            speed: noise.speed,
            delay: noise.delay.as_secs_f32(),
            bed,
        })
    }
}

/// All that can be heard in a pack, each with a name.
#[cfg(feature = "harness")]
pub fn every_sound(catalog: &deepwarren_sdk::protocol::Catalog) -> Vec<(String, Clip)> {
    use deepwarren_sdk::protocol::{CUES, Entries, Kind};
    let (mut clips, mut all) = (Clips::default(), Vec::new());
    let mut add = |name: String, source, repeats| {
        let clip = clips.get(&source, Form { repeats, is_muffled: false }, Some(catalog));
        all.extend(clip.map(|clip| (name, clip)));
    };
    for &cue in CUES {
        add(format!("cue-{cue}"), Source::Cue(cue), ["fire", "heartbeat", "boss"].contains(&cue));
    }
    let mut section = |name: &str, rows: &Entries, source: fn(Kind) -> Source| {
        let has_own = |it: &(&String, &deepwarren_sdk::protocol::Entry)| match name {
            "music" => !it.1.music.is_empty(),
            "item" => !it.1.sound.is_empty(),
            _ => true,
        };
        for (id, _) in rows.iter().filter(has_own) {
            add(
                format!("{name}-{id}"),
                source(id.clone().into()),
                ["music", "level"].contains(&name),
            );
        }
    };
    section("voice", &catalog.monsters, Source::Voice);
    section("music", &catalog.monsters, Source::Music);
    section("level", &catalog.levels, Source::Ambience);
    section("ground", &catalog.grounds, Source::Ground);
    section("ability", &catalog.abilities, Source::Ability);
    section("item", &catalog.items, Source::Item);
    all
}
