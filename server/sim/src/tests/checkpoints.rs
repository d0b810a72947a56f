//! Opening checkpoints that are old, too new or damaged in a known way.

use std::sync::Arc;

use serde_json::{Value, json};

use super::game::modded;
use super::prelude::*;
use crate::{CheckpointError, Dungeon, Pack};

/// A fight with fire, a mark, loot, cards and a downed hero. Its rules are left out, so that it
/// takes the defaults. Never write it anew: hosts have checkpoints like it.
const FIRST_FORMAT: &str = include_str!("checkpoint-1.json");

fn restore(checkpoint: &Value) -> Result<Dungeon, CheckpointError> {
    Dungeon::restore(checkpoint.to_string().as_bytes(), &Arc::default())
}

fn changed(pointer: &str, value: Value) -> Value {
    let mut checkpoint: Value = serde_json::from_str(FIRST_FORMAT).unwrap();
    *checkpoint.pointer_mut(pointer).expect(pointer) = value;
    checkpoint
}

#[test]
fn a_checkpoint_of_the_first_format_still_opens_and_plays() {
    let mut dungeon = Dungeon::restore(FIRST_FORMAT.as_bytes(), &Arc::default()).unwrap();
    let ada = dungeon.hero_named(ADA).unwrap();
    dungeon.apply(Input::Round(vec![(ada, Wait)])).unwrap();
    assert_eq!(dungeon.rounds_of(ada), Some(3));
}

#[test]
fn a_dungeon_keeps_the_rules_that_it_was_saved_with() {
    let game = Game::ruled("@g", "hero.health = 77");
    assert!(Dungeon::restore(&game.dungeon.checkpoint(), &Arc::default()).unwrap() == game.dungeon);
}

#[test]
fn a_save_names_its_pack_and_opens_with_no_other() {
    let pack = modded("[monsters.rat]\nlike = 'goblin'");
    let game = Game::of_pack("@g", Arc::clone(&pack), |_| {});
    let save = game.dungeon.save();
    let text = String::from_utf8_lossy(&save);
    assert!(text.contains(pack.hash()) && !text.contains("weight"), "{text}");

    let stored = Arc::new(Pack::from_stored(pack.stored()).unwrap());
    assert!(Dungeon::load(&save, &stored).unwrap() == game.dungeon);
    let newer = modded("[monsters.rat]\nlike = 'goblin'\n[monsters.bat]\nlike = 'rat'");
    let refusal = Dungeon::load(&save, &newer).unwrap_err();
    assert!(matches!(refusal, CheckpointError::NeedsPack(hash) if hash == pack.hash()));
}

#[test]
fn a_checkpoint_of_any_pack_stands_alone() {
    for pack in [modded("[monsters.rat]\nlike = 'goblin'"), Pack::classic()] {
        let dungeon = Game::of_pack("@g", pack, |request| request.sight = Some(3)).dungeon;
        assert!(Dungeon::restore(&dungeon.checkpoint(), &Arc::default()).unwrap() == dungeon);
        assert!(serde_json::from_value::<Dungeon>(json!(dungeon)).unwrap() == dungeon);
    }
}

#[test]
fn only_todays_fingerprint_covers_inventory_statuses_and_fire() {
    let sound = restore(&changed("/format", json!(1))).unwrap();
    for (pointer, value) in [
        ("/heroes/0/pack/bundles/firebomb/count", json!(2)),
        ("/heroes/1/pack/bundles/axe/enchantment", json!(1)),
        ("/heroes/0/body/burning", json!({"rounds": 1, "damage": 3, "lit_by": null})),
        ("/floors/1/monsters/0/body/shield", json!(3)),
        ("/floors/1/fires/0/1/flame/rounds", json!(1)),
        ("/floors/1/fires/0/1/flame/lit_by", json!(null)),
        ("/floors/1/fires", json!([])),
    ] {
        let other = restore(&changed(&format!("/dungeon{pointer}"), value)).unwrap();
        assert_eq!(other.fingerprint_for(1), sound.fingerprint(), "{pointer}");
        assert_ne!(other.fingerprint_for(2), sound.fingerprint_for(2), "{pointer}");
    }
}

#[test]
fn a_checkpoint_from_a_later_release_says_so() {
    assert!(matches!(restore(&changed("/format", json!(3))), Err(CheckpointError::Newer(3))));
    let save = changed("/format", json!(3)).to_string();
    assert!(matches!(
        Dungeon::load(save.as_bytes(), &Pack::classic()),
        Err(CheckpointError::Newer(3))
    ));
}

#[test]
fn a_checkpoint_that_breaks_a_bound_is_refused() {
    let cases = [
        ("/setup/rules", json!({"floors": {"room_width": {"min": 20, "max": 6}}})),
        ("/setup/rules", json!({"levels": {"normal": {"rooms": {"boss": 1}}}})),
        ("/ledger/ids_given", json!(1)),
        ("/heroes/0/rounds", json!(u64::MAX)),
        ("/heroes/0/body/health/now", json!(101)),
        ("/heroes/0/body/shield", json!(-1)),
        ("/heroes/0/body/pos/x", json!(3)),
        ("/heroes/0/cards/draws_spent", json!(99)),
        ("/heroes/0/cards/piles/0/total", json!(i32::MAX)),
        ("/heroes/0/pack/weapon", json!("spear")),
        ("/heroes/0/pack/bundles/axe/enchantment", json!(i32::MAX)),
        ("/floors/1/tiles/0", json!("&&&&&&&&&")),
        ("/floors/1/monsters/0/prowess/dodge", json!(51)),
        ("/floors/1/monsters/0/rest", json!(i32::MIN)),
        ("/floors/1/monsters/0/windup/hazard", json!("fire")),
    ];
    for (pointer, value) in cases {
        assert!(restore(&changed(&format!("/dungeon{pointer}"), value)).is_err(), "{pointer}");
    }
}
