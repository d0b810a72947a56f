//! What the draw list holds of props, traps, wares, bosses and the story.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Dir, Pos};
use serde_json::{Value, json};

use super::warren::assert_says;
use super::{all_text, find, picture, small, stamps, texts};
use crate::input::Command;
use crate::play::fixture::{Fixture, goblin, item};
use crate::scene::*;

fn at(kind: &str, x: i32, y: i32) -> Value {
    json!({"kind": kind, "x": x, "y": y, "count": 1})
}

fn leader(kind: &str, id: u32, x: i32) -> Value {
    let mut leader = goblin(id, x, 2);
    (leader["kind"], leader["leader"]) = (kind.into(), true.into());
    leader
}

#[test]
fn props_and_traps_are_drawn_and_remembered() {
    let fields = json!({"grounds": [at("brazier", 6, 2)], "traps": [at("noose", 7, 2)]});
    let mut fixture = Fixture::furnished_with(fields);
    let are_remembered = |fixture: &Fixture| {
        let list = picture(fixture, &small());
        [art::ground("brazier", 0), art::trap("noose")].map(|sprite| {
            let stamp = stamps(&list).find(|it| it.sprite == sprite.unwrap().into());
            stamp.unwrap().effect == Effect::Remembered
        })
    };
    assert_eq!(are_remembered(&fixture), [false; 2]);
    (fixture.view["grounds"], fixture.view["traps"]) = (json!([]), json!([]));
    fixture.view["tiles"]["rows"] = json!(["###", "#..", "#.."]);
    fixture.show();
    assert_eq!(are_remembered(&fixture), [true; 2]);
}

#[test]
fn pointing_explains_props_traps_wares_marks_and_what_a_friend_can_tell() {
    let mut blocker = goblin(9, 8, 2);
    blocker["facing"] = "w".into();
    let fixture = &mut Fixture::furnished_with(json!({"grounds": [at("brazier", 3, 2)],
        "traps": [at("noose", 4, 2)], "actors": [blocker],
        "wares": [{"kind": "axe", "x": 5, "y": 2, "count": 1, "price": 4}, at("spear", 6, 2)],
        "hazards": [{"kind": "smash", "id": "snare", "x": 7, "y": 2}],
        "echoes": [{"kind": "trap", "x": 4, "y": 1, "what": "noose"},
            {"kind": "call_out", "x": 8, "y": 2, "what": "double", "hero": 2}]}));
    assert_says(fixture, &["a friend: straw double", "tight noose", "full"]);
    fixture.press([Command::Look]);
    for (x, y, wanted) in [
        (3, 2, &["Brazier: go to it to use it.", "It tips."][..]),
        (4, 2, &["A trap: root noose.", "It pins."]),
        (4, 1, &["Only you sense it.", "It pins."]),
        (5, 2, &["An axe, for 4 coins: you have only 0."]),
        (6, 2, &["no free slot"]),
        (7, 2, &["Marked: tight noose!", "Step out."]),
        (8, 2, &["blocks from the west", "It rings hollow."]),
    ] {
        fixture.press([Command::Point(Pos::new(x, y))]);
        assert_says(fixture, wanted);
    }
}

#[test]
fn a_prop_beside_the_hero_is_previewed_and_so_is_a_stance_on_the_hero() {
    let fields = json!({"grounds": [at("brazier", 2, 2)], "actors": [goblin(9, 4, 2)]});
    let mut fixture = Fixture::furnished_with(fields);
    fixture.press([Command::Look, Command::Point(Pos::new(2, 2))]);
    fixture.play.outgoing();
    fixture.pass(4000);
    fixture.foretell(json!({"caught": [{"id": 9, "least": 1, "most": 1}]}));
    assert_says(&fixture, &["Brazier. If you use it: Goblin: 1 damage.", "use it"]);
    fixture.press([Command::Move(Dir::W)]);
    fixture.pass(100);
    fixture.foretell(json!({"caught": [{"id": 1, "statuses": ["reeling"]}]}));
    assert_says(&fixture, &["If you use Cover (F): You: reeling.", "Take blows."]);
}

#[test]
fn a_ware_underfoot_says_how_to_buy_it_and_money_is_a_purse() {
    let wares = json!([{"kind": "axe", "x": 1, "y": 2, "count": 1, "price": 1}]);
    let mut fixture = Fixture::furnished_with(json!({"wares": wares}));
    (fixture.hero["items"], fixture.hero["slots"]) = (json!([item("coin", "use")]), 10.into());
    fixture.show();
    assert_says(&fixture, &["An axe, for a coin: you have 1.", "To buy, press G"]);
    fixture.press([Command::Inventory]);
    assert_says(&fixture, &["0 of 10 slots", "Purse"]);
    assert!(!all_text(&fixture).contains(" Use"));
}

#[test]
fn a_room_is_titled_once_and_no_title_covers_an_actor() {
    let mut fixture = Fixture::furnished_with(json!({}));
    assert_says(&fixture, &["FLOOR 1 The Kitchens Somebody sings."]);
    let title = |fixture: &Fixture| {
        let list = picture(fixture, &small());
        texts(&list).find(|(text, _)| *text == "Vault").map(|(_, area)| area)
    };
    fixture.view["room"] = "vault".into();
    fixture.show();
    let first = title(&fixture).unwrap();
    let under = picture(&fixture, &small()).cell_at(first.centre()).unwrap();
    fixture.view["actors"] = json!([goblin(9, under.x, under.y)]);
    fixture.show();
    assert!(title(&fixture).unwrap().y > small().map.centre().y);
    fixture.pass(7000);
    fixture.show();
    assert_eq!(title(&fixture), None);
}

#[test]
fn bosses_that_look_alike_share_a_name_and_what_one_does_is_shown_over_its_bar() {
    let actors = [leader("cook", 7, 3), leader("double", 8, 4), leader("cook", 9, 5)];
    let deed = json!({"kind": "narrated", "actor": 7, "text": "She sups."});
    let fixture = Fixture::furnished_with(json!({"actors": actors, "events": [deed]}));
    assert!(find(&fixture, "She sups.").y < find(&fixture, "Mother Tallow ×2").y);
}

#[test]
fn the_prologue_takes_any_click_is_in_the_rule_book_and_a_victory_has_its_epilogue() {
    let mut fixture = Fixture::furnished();
    assert_says(&fixture, &["The lamps are gone. Fetch them."]);
    assert_eq!(picture(&fixture, &small()).click(Pos::new(1, 1)), Some(Command::Back));
    fixture.play.close_prologue(fixture.now);
    assert!(!all_text(&fixture).contains("Fetch them."));
    fixture.press([Command::Book, Command::Move(Dir::W)]);
    assert_says(&fixture, &["The lamps are gone. Fetch them."]);
    fixture.receive(
        json!({"type": "ended", "outcome": "won", "depth": 6, "rounds": 9, "kills": 1, "score": 5}),
    );
    assert_says(&fixture, &["Victory!", "The mill gets two."]);
}
