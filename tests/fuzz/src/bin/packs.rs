//! A pack is refused, or else is one that can be stored, read back and played.
#![no_main]

use std::sync::Arc;

use deepwarren_fuzz::play;
use deepwarren_protocol::limits::is_unprintable;
use deepwarren_protocol::{Entry, Practice, PracticeMonster};
use deepwarren_sim::{Dungeon, Pack, PackArt};
use libfuzzer_sys::fuzz_target;

struct AnyArt;

impl PackArt for AnyArt {
    fn sprite(&self, _: &str) -> Result<String, String> {
        Ok(String::new())
    }

    fn check_look(&self, _: &str, _: &str) -> Result<(), String> {
        Ok(())
    }
}

fn can_be_carried(item: &Entry) -> bool {
    !item.wins && item.rules.iter().all(|rule| rule.on != "take")
}

fuzz_target!(|text: &str| {
    let pack = match Pack::read(text, &[Pack::classic(), Pack::warren()], &AnyArt) {
        Ok(pack) => Arc::new(pack),
        Err(refusal) => return assert!(!refusal.to_string().contains(is_unprintable)),
    };
    assert_eq!(Pack::from_stored(pack.stored()).unwrap().catalog(), pack.catalog());

    let mut arena = Practice::default();
    let on_land = pack.catalog().monsters.iter().filter(|(_, monster)| !monster.swims);
    let placed = on_land
        .zip(0..)
        .map(|((id, _), nth)| PracticeMonster::new(id.clone(), nth % 8, 1 + nth / 8));
    arena.monsters = placed.collect();
    arena.map = Some(["@@@....>"].into_iter().chain(["...;;..."; 33]).map(Into::into).collect());
    let supplies = pack.catalog().items.iter().filter(|(_, item)| can_be_carried(item));
    arena.items = supplies.take(100).map(|(id, _)| id.clone().into()).collect();
    for request in [arena, Practice::default()] {
        let mut dungeon = Dungeon::with_pack("fuzz", "1", Arc::clone(&pack), &request).unwrap();
        play(&mut dungeon, text.as_bytes());
    }
});
