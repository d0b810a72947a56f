//! The Warren's sounds, and what the mixer makes of them.

use deepwarren_core::{SAMPLE_RATE, Sound};

use super::rig::*;
use crate::audio::Mixer;

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, it| it.abs().max(peak))
}

#[test]
fn each_of_the_warrens_monsters_floors_and_bosses_has_a_sound_of_its_own() {
    let home = tempdir().unwrap();
    let app = practise(&home, json!({"pack": "warren", "class": "knight"}));
    let mut sounds = every_sound(app.game().catalog());
    // The king's doubles share one.
    sounds.retain(|(name, _)| !name.ends_with("_double"));
    for (nth, (name, clip)) in sounds.iter().enumerate() {
        assert!((0.05..=0.901).contains(&peak(clip.samples())), "{name}");
        assert!(sounds[..nth].iter().all(|(_, other)| other.samples() != clip.samples()), "{name}");
    }
    let count = |kind| sounds.iter().filter(|(name, _)| name.starts_with(kind)).count();
    assert_eq!(["voice", "level", "music", "ability"].map(count), [35, 6, 3, 8]);
}

/// What a practice starts with: a sound that plays once, and a bed.
fn first_sounds() -> [Sound; 2] {
    let (home, began) = (tempdir().unwrap(), Instant::now());
    let (mut client, mut sounds) =
        (start_client(&home, "--pack classic --seed 1").unwrap(), Vec::new());
    while sounds.len() < 2 && began.elapsed() < PATIENCE {
        client.tick(Instant::now());
        sounds.extend(client.take_sounds());
    }
    sounds.try_into().unwrap()
}

#[test]
fn no_pile_of_sounds_clips_and_a_bed_fades_in_and_out() {
    let ([mut once, mut bed], mut mixer, second) =
        (first_sounds(), Mixer::default(), SAMPLE_RATE as usize);
    once.gains = [1.0, 0.0];
    (0..100).for_each(|_| mixer.start(once.clone()));
    let frames = mixer.mix(2 * second, SAMPLE_RATE);
    assert!(
        (0.9..=0.95).contains(&peak(frames.as_flattened())) && frames.iter().all(|it| it[1] == 0.0)
    );
    assert!(mixer.is_silent());

    mixer.start(bed.clone());
    let frames = mixer.mix(30 * second, SAMPLE_RATE);
    assert!(peak(frames[..100].as_flattened()) < 0.1 * peak(frames[29 * second..].as_flattened()));
    bed.clip = None;
    mixer.start(bed);
    assert!(peak(mixer.mix(3 * second, SAMPLE_RATE)[2 * second..].as_flattened()) < 1e-3);
}
