use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::mapgen::plan::Plan;

/// The ends of a range are where generators break, so they come up as often as all between.
fn number(rng: &mut ChaCha8Rng, low: i32, high: i32) -> i32 {
    match rng.random_range(0..4) {
        0 => low,
        1 => high,
        _ => rng.random_range(low..=high),
    }
}

fn span(rng: &mut ChaCha8Rng, low: i32, high: i32) -> String {
    let [one, other] = [(); 2].map(|()| number(rng, low, high));
    format!("{{ min = {}, max = {} }}", one.min(other), one.max(other))
}

/// Rules from the whole of each range, with as many rooms as they allow.
fn odd_rules(rng: &mut ChaCha8Rng, kind: LevelType) -> Option<(String, std::sync::Arc<Pack>)> {
    let mut text = format!("sight = {}\n", number(rng, 1, 64));
    text += &format!("tribe.per_room = {}\n", number(rng, 0, 8));
    text += &format!("supplies.knife.finds = {:?}\n", [number(rng, 0, 20); 6]);
    text += &format!("[levels.{}]\ngap = {}\n", kind.name(), span(rng, 3, 20));
    for (key, most) in [("loops", 40), ("doors", 100), ("pillars", 100), ("features", 100)] {
        text += &format!("{key} = {}\n", number(rng, 0, most));
    }
    for room in RoomType::ALL.iter().filter(|&&room| room != RoomType::Boss) {
        text += &format!("rooms.{} = {}\n", room.name(), [0, 0, 1, 1000].choose(rng)?);
    }
    text += "[floors]\n";
    for side in ["width", "height"] {
        text += &format!("{side} = {}\n", number(rng, 40, 200));
        text +=
            &format!("room_{side} = {}\nboss_{side} = {}\n", span(rng, 5, 30), span(rng, 13, 41));
    }
    let few = Rules::with_overrides(&format!("{text}rooms.min = 3")).ok()?;
    let min = number(rng, 3, rooms_that_fit(&few.pack().content.floors).min(80));
    text += &format!("rooms = {{ min = {min}, max = {} }}", number(rng, min, 80));
    let rules = Rules::with_overrides(&text).expect("that many rooms fit");
    Some((text, rules.pack()))
}

#[test]
fn any_rules_that_are_accepted_give_sound_floors_with_enough_rooms() {
    let mut accepted = 0;
    for case in 0..300 {
        let mut rng = ChaCha8Rng::seed_from_u64(case);
        let kind = *LevelType::ALL.choose(&mut rng).unwrap();
        let Some((text, pack)) = odd_rules(&mut rng, kind) else { continue };
        let depth = if kind == LevelType::Overworld { 1 } else { rng.random_range(1..=FLOORS) };
        let plan = Plan::new(
            &Seed::new(&case.to_string()),
            depth,
            Some(kind),
            &pack.content,
            pack.content.sight,
        );
        assert_eq!(plan.check(depth, &pack.content), Ok(()), "case {case}:\n{text}");
        let rooms = plan.level.rooms.len() as i32;
        // The largest rooms can pack badly, so what the loader lets through is an estimate.
        assert!(
            rooms * 3 >= pack.content.floors.rooms.min * 2,
            "case {case} has {rooms} rooms:\n{text}"
        );
        accepted += 1;
    }
    assert!(accepted > 100, "only {accepted} were accepted");
}
