//! Setting up a practice dungeon.

use deepwarren_protocol::{Practice, PracticeMonster};
use serde_json::{Value, json};

use super::prelude::*;
use crate::Dungeon;

fn error(request: Value) -> String {
    let request: Practice = serde_json::from_value(request).unwrap();
    let seed = request.seed.as_deref().unwrap_or_default();
    Dungeon::new("test", seed, Default::default(), &request).unwrap_err().to_string()
}

#[test]
fn heroes_start_on_a_map_in_reading_order() {
    let game = Game::new("..@ @.@");
    assert_eq!([ADA, BO, CY].map(|name| game.pos(name)), [at(2, 0), at(0, 1), at(2, 1)]);
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let with = |kind, x| json!({"map": ["@.#&"], "monsters": [PracticeMonster::new(kind, x, 0)]});
    let goblin = PracticeMonster::new("goblin", 1, 0);
    let cases = [
        (json!({"sight": 0}), "`sight` must be from 1 to 64, and is 0"),
        (json!({"sight": 65}), "and is 65"),
        (json!({"max_rounds": 0}), "`max_rounds` must be"),
        (json!({"seed": "x".repeat(1025)}), "the length of `seed`"),
        (json!({"depth": 0}), "0"),
        (json!({"depth": 7}), "7"),
        (json!({"level": "moon"}), "in `level`, \"moon\" is not one of normal"),
        (json!({"items": ["wand"]}), "in `items`, \"wand\""),
        (json!({"items": ["crown"]}), "the crown must be won"),
        (json!({"items": vec!["knife"; 101]}), "the length of `items`"),
        (json!({"map": []}), "the height of `map`"),
        (json!({"map": [""]}), "the width of `map`"),
        (json!({"map": ["@".repeat(201)]}), "the width of `map`"),
        (json!({"map": ["@.", "."]}), "row 1 of `map` has 1 cells"),
        (json!({"map": ["@é"]}), "'é' at x 1, y 0"),
        (json!({"map": [".."]}), "no @"),
        (json!({"monsters": [goblin]}), "needs a `map`"),
        (json!({"map": ["@."], "monsters": [goblin, goblin]}), "shares its cell"),
        (json!({"map": ["@."], "monsters": vec![&goblin; 501]}), "the length of `monsters`"),
        (
            json!({"map": ["@."], "monsters": [{"kind": "goblin", "x": 1, "y": 0, "state": "hunting"}]}),
            "must start asleep",
        ),
        (with("dragon", 1), "\"dragon\" is not one of goblin"),
        (with("goblin", i32::MAX), "is off the map"),
        (with("goblin", 0), "is where a hero starts"),
        (with("goblin", 2), "cannot be on that tile"),
        (with("goblin", 3), "cannot be on that tile"),
        (with("eel", 1), "cannot be on that tile"),
    ];
    for (request, expected) in cases {
        let error = error(request);
        assert!(error.contains(expected), "{error:?} lacks {expected:?}");
    }
}
