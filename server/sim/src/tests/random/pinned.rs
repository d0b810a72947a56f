//! Stored runs are replayed, so nothing here may change unless `SIM_VERSION` does.

use std::sync::Arc;

use deepwarren_protocol::Practice;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{FIGHTS, Tally, arena, players};
use crate::{Delivery, Dungeon, FLOORS, LevelType, Rules, check_floor};

/// A hash of all that some games have sent and stored.
#[derive(Default)]
struct Transcript {
    hash: blake3::Hasher,
    tally: Tally,
}

impl Transcript {
    fn play(&mut self, rng: &mut ChaCha8Rng, dungeon: &mut Dungeon, party: usize, inputs: usize) {
        for step in 0..inputs {
            match dungeon.apply(players::next_input(rng, dungeon, party)) {
                Ok(deliveries) => {
                    self.tally.add(&deliveries);
                    deliveries.iter().for_each(|it| self.note_delivery(it));
                }
                Err(refusal) => self.note(&refusal.to_string()),
            }
            self.note(&dungeon.fingerprint());
            for group in dungeon.groups() {
                self.note(&(group.members, group.playing, group.in_danger));
            }
            if dungeon.is_over() || step % 100 == 99 {
                dungeon.heroes().for_each(|(id, _)| self.note(&dungeon.briefing(id)));
                self.hash.update(&dungeon.checkpoint());
            }
            if dungeon.is_over() {
                break;
            }
        }
    }

    fn note(&mut self, fact: &impl serde::Serialize) {
        self.hash.update(&serde_json::to_vec(fact).unwrap());
    }

    fn note_delivery(&mut self, delivery: &Delivery) {
        let mut json = format!("[{},", delivery.to.0).into_bytes();
        delivery.message.write_json(&mut json);
        self.hash.update(&json).update(b"]");
    }

    fn digest(&self) -> String {
        self.hash.finalize().to_hex()[..16].to_owned()
    }
}

#[test]
fn short_games_on_every_kind_of_ground_go_as_they_always_have() {
    let mut transcript = Transcript::default();
    for seed in 0..240 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut dungeon = arena::any(rng).dungeon;
        transcript.play(rng, &mut dungeon, [1, 2, 3, 4, 9, 32][seed as usize % 6], 300);
    }
    transcript.tally.reached(FIGHTS);
    assert_eq!(transcript.digest(), "e70860ea7bf3eae8");
}

#[test]
fn whole_runs_go_as_they_always_have() {
    let mut transcript = Transcript::default();
    for (seed, party) in (0..).zip([1, 1, 1, 2, 2, 3, 4, 4, 12]) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut rules = Rules::default();
        (rules.hero.health, rules.hero.attack) = (1000, 40);
        rules.sight = [8, 8, 12, 20, 40, 64][seed as usize % 6];
        let seed = rng.random::<u64>().to_string();
        let mut dungeon = Dungeon::new("run", &seed, rules.into(), &Practice::default()).unwrap();
        transcript.play(rng, &mut dungeon, party, 2000);
    }
    transcript.tally.reached("Descended, run Won");
    assert_eq!(transcript.digest(), "cc41fc598d6d4f10");
}

#[test]
fn floors_of_every_type_start_as_they_always_have() {
    let (mut transcript, rules) = (Transcript::default(), Arc::<Rules>::default());
    for seed in 0..120 {
        let depth = 1 + seed % FLOORS;
        for &level in LevelType::ALL.iter().filter(|&&it| check_floor(depth, Some(it)).is_ok()) {
            let mut request = Practice::default();
            (request.depth, request.level) = (Some(depth), Some(level.name().into()));
            let dungeon = Dungeon::new("floor", &seed.to_string(), Arc::clone(&rules), &request);
            transcript.hash.update(&dungeon.unwrap().checkpoint());
        }
    }
    assert_eq!(transcript.digest(), "bb45ea60345a1b10");
}
