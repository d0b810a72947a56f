//! The sounds that go on for as long as their cause is on the screen.

use deepwarren_sdk::protocol::HazardKind;

use crate::play::{Noise, Play, Source, vitals};

pub const COUNT: usize = 4;

/// The floor's ambience, a boss's music, the nearest fire and a failing heart.
pub fn of(play: &Play) -> [Option<Noise>; COUNT] {
    let game = &play.game;
    let is_paused = play.playback.as_ref().is_some_and(|it| it.is_paused);
    let Some((view, floor)) =
        game.view().zip(game.floor()).filter(|_| play.is_live() && !is_paused)
    else {
        return Default::default();
    };
    let fires = view.hazards.iter().filter(|it| it.kind == HazardKind::Fire);
    let fire = fires.min_by_key(|it| it.pos().steps_to(view.you.pos())).map(|it| Noise {
        from: [it.x.saturating_sub(view.you.x), it.y.saturating_sub(view.you.y)],
        ..Source::Cue("fire").into()
    });
    let heart = vitals::distress(&view.you).map(|distress| Noise {
        gain: 0.6 + 0.4 * distress,
        speed: 1.0 + 0.35 * distress,
        ..Source::Cue("heartbeat").into()
    });
    let music = play.story.boss.as_ref().map(|(kind, _)| Source::Music(kind.clone()).into());
    [Some(Source::Ambience(floor.level.clone()).into()), music, fire, heart]
}
