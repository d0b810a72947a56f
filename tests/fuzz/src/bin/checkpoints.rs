//! A checkpoint is refused, or else is a dungeon that can be played.
#![no_main]

use deepwarren_fuzz::{RULES, mutate_json, play};
use deepwarren_sim::Dungeon;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});

fuzz_target!(|data: &[u8]| {
    if let Ok(mut dungeon) = Dungeon::restore(data, &RULES) {
        play(&mut dungeon, data);
    }
});
