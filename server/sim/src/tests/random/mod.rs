//! Seeded random games. Beside what each test says, all their inputs are held to the promises.

mod arena;
mod churn;
mod damage;
mod packs;
mod pinned;
mod players;
mod secrecy;
mod warren;
mod warren_packs;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use deepwarren_protocol::{Event, ServerMessage};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Delivery, Dungeon, Input};

/// Plays a game for each seed, with parties of 1 to 4. `SIM_GAMES=50` plays 50 times as many.
fn for_seeds(count: u64, mut play: impl FnMut(&mut ChaCha8Rng, usize)) {
    let times = std::env::var("SIM_GAMES").map_or(1, |times| times.parse().unwrap());
    for seed in 0..count * times {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let game = AssertUnwindSafe(|| play(&mut rng, 1 + seed as usize % 4));
        assert!(catch_unwind(game).is_ok(), "with seed {seed}");
    }
}

/// How often each kind of event, marked blow and outcome was sent.
#[derive(Debug, Default)]
struct Tally(BTreeMap<String, u32>);

impl Tally {
    fn add(&mut self, deliveries: &[Delivery]) {
        let mut count = |name: String| *self.0.entry(name).or_default() += 1;
        for delivery in deliveries {
            match &delivery.message {
                ServerMessage::Mapped(_) => count("mapped".to_owned()),
                ServerMessage::Ended(ended) if ended.undone => count("undone".to_owned()),
                ServerMessage::Ended(ended) => count(format!("run {:?}", ended.outcome)),
                ServerMessage::View(view) => view.events.iter().for_each(|event| match event {
                    Event::Landed { hazard, .. } => count(format!("{hazard:?}")),
                    _ => count(
                        format!("{event:?}").chars().take_while(|c| c.is_alphabetic()).collect(),
                    ),
                }),
                _ => {}
            }
        }
    }

    /// Games that never get as far as these prove nothing about them.
    fn reached(&self, names: &str) {
        for name in names.split(", ") {
            assert!(self.0.contains_key(name), "no game reached {name}: {self:?}");
        }
    }
}

const FIGHTS: &str = "Attack, Died, Downed, Revived, Fizzled, Missile, Burned, Healed, Shielded, \
    Noticed, Alarm, Summoned, Enraged, Smash, Charge, Bomb, CaveIn, PickedUp, Dropped, Equipped, \
    Used, Levelled, Drew, Placed";

#[test]
fn random_games_keep_every_promise() {
    let mut tally = Tally::default();
    for_seeds(160, |rng, party| {
        let mut game = arena::for_parties(rng);
        for _ in 0..200 {
            let input = players::next_party_input(rng, &game.dungeon, party);
            tally.add(&game.apply(input).unwrap_or_default());
            if game.dungeon.is_over() {
                break;
            }
        }
    });
    tally.reached(FIGHTS);
    tally.reached(
        "Descended, Gave, mapped, undone, run Won, run Died, run Truncated, run Abandoned",
    );
}

#[test]
fn the_same_inputs_give_the_same_game_in_any_order_of_choice_and_across_checkpoints() {
    let mut tally = Tally::default();
    for_seeds(120, |rng, party| {
        let arena = if rng.random_ratio(1, 3) { arena::any } else { arena::for_parties };
        let mut twin = arena(&mut rng.clone()).dungeon;
        let mut game = arena(rng);
        for step in 0..150 {
            let mut input = players::next_party_input(rng, &game.dungeon, party);
            let told = game.dungeon.apply(input.clone());
            if let Input::Round(choices) = &mut input {
                choices.reverse();
            }
            let twin_told = twin.apply(input);
            // A round that is wrong in two ways may be refused for either.
            assert_eq!(told.as_ref().ok(), twin_told.as_ref().ok());
            tally.add(&told.unwrap_or_default());
            if step % 7 == party || twin.is_over() {
                twin = Dungeon::restore(&twin.checkpoint(), &Default::default()).unwrap();
                twin = Dungeon::load(&twin.save(), game.dungeon.pack()).unwrap();
            }
            assert!(twin == game.dungeon, "they differ after step {step}");
            if twin.is_over() {
                break;
            }
        }
        assert_eq!(twin.checkpoint(), game.dungeon.checkpoint());
        assert_eq!(twin.fingerprint_for(2), game.dungeon.fingerprint_for(2));
    });
    tally.reached(FIGHTS);
    tally.reached("Descended");
}
