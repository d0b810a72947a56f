//! Opening checkpoints that are old, too new or damaged in a known way.

use std::sync::Arc;

use serde_json::{Value, json};

use super::prelude::*;
use crate::{CheckpointError, Dungeon};

/// A fight with fire, a mark, loot, cards and a downed hero. Its rules are left out, so that it
/// takes today's. Never write it anew: hosts have checkpoints like it.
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
    let game = Game::tuned("@g", |rules, _| rules.hero.health = 77);
    assert!(Dungeon::restore(&game.dungeon.checkpoint(), &Arc::default()).unwrap() == game.dungeon);
}

#[test]
fn a_monster_that_is_newer_than_a_checkpoint_gets_its_built_in_numbers() {
    let dungeon = Dungeon::new("test", "seed", Arc::default(), &Default::default()).unwrap();
    let mut checkpoint: Value = serde_json::from_slice(&dungeon.checkpoint()).unwrap();
    checkpoint["dungeon"]["setup"]["rules"]["monsters"].as_object_mut().unwrap().remove("eel");
    assert!(restore(&checkpoint).unwrap() == dungeon);
}

#[test]
fn a_checkpoint_from_a_later_release_says_so() {
    assert!(matches!(restore(&changed("/format", json!(2))), Err(CheckpointError::Newer(2))));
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
