//! What is heard of a view, and what it is made of.

use deepwarren_sdk::protocol::{CUES, SoundLayer};
use serde_json::{Value, json};

use super::clips::BANK;
use super::*;
use crate::play::fixture::{Fixture, goblin};

const ONCE: Form = Form { repeats: false, is_muffled: false };

fn clip(layers: Value, form: Form) -> Vec<f32> {
    let layers: Vec<SoundLayer> = serde_json::from_value(layers).unwrap();
    Clip::new(&layers, form).samples().to_vec()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, it| if it.is_finite() { it.abs().max(peak) } else { f32::MAX })
}

/// What is heard of the view with these fields changed.
fn heard(fixture: &mut Fixture, fields: Value) -> Vec<Noise> {
    fixture.play.noises.take();
    for (name, value) in fields.as_object().unwrap() {
        fixture.view[name] = value.clone();
    }
    fixture.view["round"] = (fixture.view["round"].as_u64().unwrap() + 1).into();
    fixture.show();
    fixture.play.noises.take()
}

fn sources(noises: &[Noise]) -> Vec<Source> {
    noises.iter().map(|it| it.source.clone()).collect()
}

#[test]
fn the_bank_has_just_the_cues_that_a_pack_may_replace_and_each_sound_is_audible_and_unclipped() {
    let mut cues = CUES.to_vec();
    cues.sort_unstable();
    assert!(BANK.cues.keys().eq(cues));
    for (name, layers) in BANK.cues.iter().chain(&BANK.monsters).chain(&BANK.levels) {
        layers
            .iter()
            .for_each(|layer| assert!(layer.score().is_ok(), "{name}: {:?}", layer.score()));
        let samples = Clip::new(layers, ONCE).samples().to_vec();
        assert!((0.05..=0.901).contains(&peak(&samples)), "{name}: {}", peak(&samples));
        assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.05, "{name} clicks");
    }
}

#[test]
fn a_note_has_the_pitch_and_the_length_that_it_asks_for() {
    let samples =
        clip(json!([{"hz": 220, "ms": 1000, "volume": 50, "notes": "12", "beat": 1000}]), ONCE);
    let rises = samples.windows(2).filter(|it| it[0] <= 0.0 && it[1] > 0.0).count();
    assert!((439..=441).contains(&rises) && samples.len() == SAMPLE_RATE as usize, "{rises}");
}

#[test]
fn a_door_takes_out_the_high_and_leaves_the_low() {
    let through = |hz| {
        let tone = json!([{"hz": hz, "ms": 200, "volume": 50, "attack": 50}]);
        peak(&clip(tone.clone(), Form { is_muffled: true, ..ONCE })) / peak(&clip(tone, ONCE))
    };
    assert!(through(100) > 0.9 && through(3000) < 0.05);
}

#[test]
fn what_repeats_has_no_jump_where_it_starts_again() {
    let layers =
        json!([{"hz": 55, "ms": 1700, "volume": 50, "attack": 600, "notes": "0 3", "beat": 1000}]);
    let samples = clip(layers, Form { repeats: true, ..ONCE });
    assert_eq!(samples.len(), 2 * SAMPLE_RATE as usize);
    assert!(peak(&samples[..400]) > 0.1 && (samples[0] - samples[samples.len() - 1]).abs() < 0.02);
}

#[test]
fn no_numbers_from_a_server_make_a_sound_too_loud_or_too_long() {
    let loud = json!({"wave": "noise", "hz": 20, "to": 10000, "ms": 300, "volume": 100, "narrow": 40, "wobble": [100, 100]});
    for repeats in [false, true] {
        let form = Form { repeats, ..ONCE };
        assert!(peak(&clip(json!(vec![&loud; 99]), form)) <= 0.901);
        for key in ["hz", "to", "ms", "volume", "delay", "attack", "hold", "ring", "narrow", "beat"]
        {
            for number in [i32::MIN, -1, 0, 16_000, i32::MAX] {
                for notes in ["", "0 . 48"] {
                    let mut layer = json!({"wave": "saw", "hz": 99, "ms": 50, "volume": 99, "beat": 50, "notes": notes});
                    layer[key] = number.into();
                    let samples = clip(json!([layer]), form);
                    assert!(
                        peak(&samples) <= 0.901 && samples.len() <= 32 * SAMPLE_RATE as usize,
                        "{layer}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_step_sounds_of_what_is_underfoot() {
    let mut fixture = Fixture::new();
    for (x, y, cue) in [(4, 3, "step_stone"), (5, 3, "step_rubble")] {
        let mut you = fixture.view["you"].clone();
        (you["x"], you["y"]) = (x.into(), y.into());
        assert_eq!(sources(&heard(&mut fixture, json!({"you": you}))), [Source::Cue(cue)]);
    }
    assert_eq!(heard(&mut fixture, json!({})), []);
}

#[test]
fn a_monsters_answer_is_heard_after_the_heros_blow_and_in_its_own_voice() {
    let mut fixture = Fixture::with(json!([goblin(9, 2, 2)]));
    let blow = |attacker, target| json!({"kind": "attack", "attacker": attacker, "target": target, "result": "hit", "damage": 2});
    let noises = heard(&mut fixture, json!({"events": [blow(1, 9), blow(9, 1)]}));
    assert_eq!(
        sources(&noises),
        [Source::Cue("hit"), Source::Cue("wound"), Source::Voice("goblin".into())]
    );
    assert!(noises[0].delay < noises[1].delay);
}

#[test]
fn an_echo_comes_from_its_side_and_is_muffled_behind_a_shut_door() {
    for (door, is_muffled) in [("/", false), ("+", true)] {
        let mut fixture = Fixture::new();
        let tiles = json!({"x": 0, "y": 1, "rows": ["#...#", format!("#...{door}"), "#...#"]});
        fixture.view["tiles"] = tiles;
        fixture.arrive();
        let noises = heard(
            &mut fixture,
            json!({"echoes": [{"kind": "sound", "x": 7, "y": 2, "loudness": 5}]}),
        );
        assert_eq!(
            (sources(&noises), noises[0].is_muffled),
            (vec![Source::Cue("far_noise")], is_muffled)
        );
        let sounds =
            Soundscape::default().take(noises, Some(&fixture.play), &Settings::default(), false);
        assert!(sounds[0].gains[1] > 2.0 * sounds[0].gains[0], "{sounds:?}");
    }
}

#[test]
fn the_chime_rings_once_when_all_the_others_have_chosen() {
    let mut fixture = Fixture::new();
    for (names, rings) in
        [(&["Ada", "Bo"][..], false), (&["Ada"], true), (&["Ada"], false), (&["Bo"], false)]
    {
        fixture.play.noises.take();
        fixture.receive(json!({"type": "waiting", "for": names, "ms": 9000}));
        assert_eq!(fixture.play.noises.take(), []);
        fixture.pass(2000);
        assert_eq!(
            sources(&fixture.play.noises.take()) == [Source::Cue("chime")],
            rings,
            "{names:?}"
        );
    }
}

#[test]
fn beds_start_and_end_with_their_causes_and_the_settings() {
    let (mut fixture, mut soundscape, mut settings) =
        (Fixture::new(), Soundscape::default(), Settings::default());
    let mut changes = |fixture: &Fixture, settings: &Settings, has_focus| -> Vec<_> {
        let sounds = soundscape.take(Vec::new(), Some(&fixture.play), settings, has_focus);
        sounds.iter().map(|it| (it.bed.unwrap(), it.clip.is_some())).collect()
    };
    assert_eq!(changes(&fixture, &settings, true), [(0, true)]);
    assert_eq!(changes(&fixture, &settings, true), []);
    let mut chief = goblin(9, 5, 2);
    (chief["leader"], fixture.view["you"]["health"]) = (true.into(), 3.into());
    heard(&mut fixture, json!({"actors": [chief], "hazards": [{"kind": "fire", "x": 9, "y": 1}]}));
    assert_eq!(changes(&fixture, &settings, true), [(1, true), (2, true), (3, true)]);
    heard(&mut fixture, json!({"actors": [], "events": [{"kind": "died", "actor": 9}]}));
    settings.ambience_volume = 0;
    assert_eq!(changes(&fixture, &settings, true), [(0, false), (1, false)]);
    assert_eq!(changes(&fixture, &settings, false), [(2, false), (3, false)]);
    settings.muted = true;
    assert_eq!(changes(&fixture, &settings, true), []);
}
