//! The built-in packs are frozen: these are the hashes of each one's messages and checkpoints, as it
//! was released.

use std::sync::Arc;

use deepwarren_protocol::{Practice, ServerMessage};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{FIGHTS, Tally, arena, players, warren};
use crate::{Delivery, Dungeon, FLOORS, LevelType, Pack, Rules, check_floor};

const CLASSES: [&str; 4] = ["knight", "wizard", "ranger", "dwarf"];

/// A hash of all that some games have sent and stored.
#[derive(Default)]
struct Transcript {
    hash: blake3::Hasher,
    tally: Tally,
}

impl Transcript {
    fn play(&mut self, rng: &mut ChaCha8Rng, dungeon: &mut Dungeon, party: usize, inputs: usize) {
        let is_warren = dungeon.pack().name() == "warren";
        for step in 0..inputs {
            let input = match is_warren {
                true => warren::next_input(rng, dungeon, party, &CLASSES),
                false => players::next_input(rng, dungeon, party),
            };
            match dungeon.apply(input) {
                Ok(deliveries) => {
                    self.tally.add(&deliveries);
                    deliveries.iter().for_each(|it| self.note_delivery(it));
                }
                Err(refusal) => self.note(&refusal.to_string()),
            }
            self.note(&dungeon.fingerprint_for(if is_warren { 2 } else { 1 }));
            for group in dungeon.groups() {
                self.note(&(group.members, group.playing, group.in_danger));
            }
            if dungeon.is_over() || step % 100 == 99 {
                dungeon.heroes().for_each(|(id, _)| self.note_briefing(dungeon.briefing(id)));
                self.hash.update(&if is_warren { dungeon.save() } else { dungeon.checkpoint() });
            }
            if dungeon.is_over() {
                break;
            }
        }
    }

    fn note(&mut self, fact: &impl serde::Serialize) {
        self.hash.update(&serde_json::to_vec(fact).unwrap());
    }

    fn note_briefing(&mut self, briefing: Vec<ServerMessage>) {
        self.note(&briefing.into_iter().map(as_released).collect::<Vec<_>>());
    }

    fn note_delivery(&mut self, delivery: &Delivery) {
        let mut json = format!("[{},", delivery.to.0).into_bytes();
        as_released(delivery.message.clone()).write_json(&mut json);
        self.hash.update(&json).update(b"]");
    }

    fn digest(&self) -> String {
        self.hash.finalize().to_hex()[..16].to_owned()
    }
}

/// In `classic`, `floor` has since gained its pack, and no other message anything.
fn as_released(mut message: ServerMessage) -> ServerMessage {
    if let ServerMessage::Floor(floor) = &mut message
        && floor.pack != "warren"
    {
        assert_eq!(std::mem::take(&mut floor.pack), "classic");
        floor.pack_hash.clear();
    }
    message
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
        let sight = [8, 8, 12, 20, 40, 64][seed as usize % 6];
        let rules = format!("sight = {sight}\nhero = {{ health = 1000, attack = 40 }}");
        let rules = Rules::with_overrides(&rules).unwrap();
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

#[test]
fn short_games_in_the_warren_go_as_they_always_have() {
    let mut transcript = Transcript::default();
    for seed in 0..120 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut dungeon = warren::open(rng, Pack::warren()).dungeon;
        transcript.play(rng, &mut dungeon, [1, 2, 3, 4, 9][seed as usize % 5], 300);
    }
    transcript.tally.reached(warren::REACHED);
    assert_eq!(transcript.digest(), "35975c00f4dbdbb9");
}

#[test]
fn every_floor_of_the_warren_starts_and_goes_as_it_always_has() {
    let mut transcript = Transcript::default();
    for seed in 0..120 {
        let (rng, mut request) = (&mut ChaCha8Rng::seed_from_u64(seed), Practice::default());
        request.depth = Some(1 + seed as u32 % FLOORS);
        let mut dungeon =
            Dungeon::with_pack("run", &seed.to_string(), Pack::warren(), &request).unwrap();
        transcript.hash.update(&dungeon.save());
        transcript.play(rng, &mut dungeon, 1 + seed as usize / 6 % 4, 300);
    }
    transcript.tally.reached("Performed, Attack, Died, Noticed");
    assert_eq!(transcript.digest(), "b642c66c36222978");
}
