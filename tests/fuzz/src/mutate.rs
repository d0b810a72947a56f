//! Changes one value in lines of JSON. Changing bytes blindly would mostly test the JSON parser.

use libfuzzer_sys::fuzzer_mutate;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const EDGES: [i64; 10] = [-1, 0, 1, 6, 64, 200, 1 << 20, -(1 << 31), (1 << 31) - 1, (1 << 32) - 1];

/// A libFuzzer mutator. Now and then it leaves the work to the built-in one.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = SmallRng::seed_from_u64(seed.into());
    let lines: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_slice(&data[..size]).into_iter().collect();
    if let Ok(lines) = lines
        && rng.random_ratio(4, 5)
    {
        let (mut all, mut found) = (Value::Array(lines), Vec::new());
        pointers(&all, String::new(), &mut found);
        let chosen = all.pointer_mut(found.choose(&mut rng).expect("the root is one"));
        chosen.into_iter().for_each(|value| change(value, &mut rng));
        let text: String =
            all.as_array().into_iter().flatten().map(|it| format!("{it}\n")).collect();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

fn pointers(value: &Value, pointer: String, found: &mut Vec<String>) {
    for (key, field) in value.as_object().into_iter().flatten() {
        pointers(field, format!("{pointer}/{key}"), found);
    }
    for (nth, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{pointer}/{nth}"), found);
    }
    found.push(pointer);
}

fn change(value: &mut Value, rng: &mut SmallRng) {
    match value {
        Value::Bool(truth) => *truth = !*truth,
        Value::Number(_) if rng.random_ratio(1, 12) => *value = json!(u64::MAX),
        Value::Number(number) if rng.random() => {
            *value = json!(number.as_i64().unwrap_or(0).saturating_add(rng.random_range(-3..=3)));
        }
        Value::Null | Value::Number(_) => *value = json!(EDGES.choose(rng)),
        Value::String(text) => {
            let (mut bytes, size) = (text.clone().into_bytes(), text.len());
            // A row of a map is of use only at its own length.
            let room = if rng.random() { size.max(1) } else { size + 16 };
            bytes.resize(room, b'.');
            let size = fuzzer_mutate(&mut bytes, size, room);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        Value::Array(items) if !items.is_empty() => {
            let [from, to] = [(); 2].map(|()| rng.random_range(0..items.len()));
            if rng.random() {
                items.insert(to, items[from].clone())
            } else {
                drop(items.remove(from))
            }
        }
        _ => *value = Value::Null,
    }
}
