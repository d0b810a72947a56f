//! Random packs that extend the Warren. Any that is accepted keeps every promise.

use std::sync::Arc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::packs::one_of;
use super::{Tally, for_seeds, warren};
use crate::Pack;
use crate::loader::NoArt;

const ELEMENTS: &[&str] = &["fire", "water", "frost", "noise", "light", "force"];
const GROUNDS: &[&str] =
    &["fire", "water", "oil", "ice", "smoke", "gas", "flare", "keg", "ticking"];
const STATUSES: &[&str] =
    &["burning", "soaked", "brittle", "pinned", "reeling", "glowing", "panicked"];

/// One that needs no bearer.
fn happening(rng: &mut ChaCha8Rng) -> String {
    let [element, ground, status] = [ELEMENTS, GROUNDS, STATUSES].map(|it| one_of(rng, it));
    let effects = [
        format!("{{ touch = {{ element = '{element}', power = 'power' }} }}"),
        format!("{{ coat = {{ ground = '{ground}', power = 3 }} }}"),
        format!("{{ apply = {{ status = '{status}', power = 2 }} }}"),
        format!("{{ harm = {{ damage = 2, element = '{element}' }} }}"),
        format!("{{ sound = {} }}", one_of(rng, &["1", "6", "16"])),
    ];
    one_of(rng, &effects.each_ref().map(String::as_str))
}

fn effect(rng: &mut ChaCha8Rng) -> String {
    match rng.random_range(0..11) {
        10 => one_of(
            rng,
            &[
                "{ wreck = 'brazier' }",
                "{ push = { steps = 3, dir = 'ne' } }",
                "{ coat.ground = 'gong' }",
            ],
        ),
        0..3 => format!(
            "{{ push = {{ steps = {}, collision = [{}] }} }}",
            rng.random_range(-8..=8),
            happening(rng)
        ),
        3 => format!("{{ dig = {{ depth = 3, beyond = [{}] }} }}", happening(rng)),
        4 => one_of(
            rng,
            &["'shift'", "'ready'", "{ take_flame = 'snuffed' }", "{ strike.percent = 100 }"],
        ),
        _ => happening(rng),
    }
}

/// `nth` makes its key unlike any other's.
fn line(rng: &mut ChaCha8Rng, nth: usize) -> String {
    let (element, ground) = (one_of(rng, ELEMENTS), one_of(rng, GROUNDS));
    let reaction = format!(
        "{{ stays = {}, becomes = '{ground}', burst = {}, do = [{}] }}",
        rng.random::<bool>(),
        rng.random_range(0..=3),
        happening(rng)
    );
    let (row, on) = match rng.random_range(0..6) {
        0 => {
            return format!(
                "grounds.{}.meets.{element} = {reaction}\n",
                GROUNDS[nth % GROUNDS.len()]
            );
        }
        1 => {
            return format!(
                "statuses.{}.meets.{element} = {reaction}\n",
                STATUSES[nth % STATUSES.len()]
            );
        }
        2 | 3 => (
            format!("monsters.{}", one_of(rng, &["goblin", "archer", "brute", "eel"])),
            one_of(rng, &["round", "struck", "die", "hit", "dodged", "slam", "pushed"]),
        ),
        _ => (
            format!("classes.{}", one_of(rng, &warren::CLASSES)),
            one_of(
                rng,
                &[
                    "step", "swap", "wait", "perform", "slam", "call_out", "hear", "hood",
                    "unhood", "hit", "kill",
                ],
            ),
        ),
    };
    let shape = one_of(rng, &["line", "roll", "roll_end", "around", "cone", "burst"]);
    let (steps, effects) = (rng.random_range(1..=4), [effect(rng), effect(rng)].join(", "));
    format!("{row}.rules.r{nth} = {{ on = '{on}', shape.{shape} = {steps}, do = [{effects}] }}\n")
}

#[test]
fn any_pack_that_extends_the_warren_keeps_every_promise() {
    let mut tally = Tally::default();
    for_seeds(50, |rng, party| {
        let lines: String = (0..7).map(|nth| line(rng, nth)).collect();
        let text = format!("name = 'random'\nextends = 'warren'\n{lines}");
        // Shown only if the test fails.
        println!("{text}");
        let pack = Pack::read(&text, &[Pack::warren()], &NoArt).unwrap();
        let game = warren::open(rng, Arc::new(pack));
        warren::play(rng, game, party, &mut tally);
    });
    tally.reached(warren::REACHED);
}
