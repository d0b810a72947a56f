//! A `practice` request is refused, or else gives a dungeon that can be played.
#![no_main]

use deepwarren_fuzz::{RULES, mutate_json, play};
use deepwarren_protocol::Practice;
use deepwarren_sim::{Dungeon, Pack};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});

fuzz_target!(|data: &[u8]| {
    let Ok(request) = serde_json::from_slice::<Practice>(data) else { return };
    let seed = request.seed.as_deref().unwrap_or_default();
    let made = match request.pack {
        Some(_) => Dungeon::with_pack("fuzz", seed, Pack::warren(), &request),
        None => Dungeon::new("fuzz", seed, RULES.clone(), &request),
    };
    if let Ok(mut dungeon) = made {
        play(&mut dungeon, data);
    }
});
