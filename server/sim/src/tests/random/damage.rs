//! A damaged checkpoint is refused, or else is a dungeon that can be played.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{arena, for_seeds, players};
use crate::{CheckpointError, Dungeon, Pack};

/// The pointer of every value, by its field, so that a rare field is damaged as often as a common one.
fn index(value: &Value, pointer: String, field: &str, found: &mut BTreeMap<String, Vec<String>>) {
    match value {
        Value::Object(_) if field.ends_with("/rules") => return,
        Value::Object(fields) => {
            for (key, value) in fields {
                index(value, format!("{pointer}/{key}"), &format!("{field}/{key}"), found);
            }
        }
        Value::Array(items) => {
            for (nth, value) in items.iter().enumerate() {
                index(value, format!("{pointer}/{nth}"), &format!("{field}/*"), found);
            }
        }
        _ => {}
    }
    found.entry(field.into()).or_default().push(pointer);
}

fn damaged(rng: &mut ChaCha8Rng, value: &Value) -> Value {
    let extremes =
        [-1_i64, 0, 1, 7, 255, 1_000_000, i32::MIN.into(), i32::MAX.into(), u32::MAX.into()];
    let names = ["fire", "charge", "unknown", "king", "eel", "crown", "axe", "Asleep", ""];
    match value {
        _ if rng.random_ratio(1, 12) => Value::Null,
        Value::Number(_) if rng.random_ratio(1, 10) => json!(u64::MAX),
        Value::Number(number) if rng.random_ratio(1, 4) => json!(number.as_i64().map(|it| it ^ 1)),
        Value::Bool(it) => json!(!it),
        Value::String(row) if row.contains(['.', '#']) => {
            json!(row.replace('.', ["#", "&", "="].choose(rng).unwrap()))
        }
        Value::String(_) => json!(names.choose(rng)),
        Value::Array(items) if rng.random() => json!([&items[..], &items[..]].concat()),
        Value::Array(items) => json!(items[..items.len() / 2]),
        _ => json!(extremes.choose(rng)),
    }
}

#[test]
fn a_damaged_checkpoint_never_causes_a_panic() {
    damage(Dungeon::checkpoint, |bytes, _| Dungeon::restore(bytes, &Arc::default()));
}

#[test]
fn a_damaged_save_never_causes_a_panic() {
    damage(Dungeon::save, Dungeon::load);
}

fn damage(
    write: fn(&Dungeon) -> Vec<u8>,
    read: fn(&[u8], &Arc<Pack>) -> Result<Dungeon, CheckpointError>,
) {
    let (mut refused, mut played) = (0, 0);
    for_seeds(30, |rng, party| {
        let mut game = arena::any(rng);
        for _ in 0..rng.random_range(5..40) {
            drop(game.dungeon.apply(players::next_input(rng, &game.dungeon, party)));
        }
        let sound: Value = serde_json::from_slice(&write(&game.dungeon)).unwrap();
        let mut fields = BTreeMap::new();
        index(&sound, String::new(), "", &mut fields);
        for _ in 0..60 {
            let pointer = fields.values().choose(rng).unwrap().choose(rng).unwrap();
            let mut checkpoint = sound.clone();
            let value = checkpoint.pointer_mut(pointer).unwrap();
            *value = damaged(rng, value);
            let Ok(mut dungeon) = read(checkpoint.to_string().as_bytes(), game.dungeon.pack())
            else {
                refused += 1;
                continue;
            };
            for _ in 0..12 {
                dungeon.heroes().for_each(|(id, _)| drop(dungeon.briefing(id)));
                drop(dungeon.apply(players::next_input(rng, &dungeon, party)));
            }
            played += 1;
        }
    });
    assert!(refused > 300 && played > 300, "{refused} refused and {played} played");
}
