//! Props, traps, wares and the story: what is sent, and what the log says.

use deepwarren_sdk::protocol::{Action, Dir, Pos};
use serde_json::{Value, json};

use crate::input::{Bindings, Command};
use crate::play::fixture::{Fixture, goblin, item};
use crate::play::{Screen, TIPS, belt, route, wares};

const EAST: Action = Action::Move { dir: Dir::E };

fn at(kind: &str, x: i32, y: i32) -> Value {
    json!({"kind": kind, "x": x, "y": y, "count": 1})
}

fn priced(kind: &str, x: i32, price: u32) -> Value {
    json!({"kind": kind, "x": x, "y": 2, "count": 1, "price": price})
}

/// Answers each step east as far as column `last`. Returns what was sent, and whether automatically.
fn walk(fixture: &mut Fixture, command: Command, last: i32) -> Vec<(Action, bool)> {
    fixture.press([command]);
    let (mut all, mut x) = (Vec::new(), 1);
    while let [sent] = &fixture.sent_marked()[..] {
        all.push(sent.clone());
        x = last.min(x + 1);
        fixture.answer(x);
        fixture.pass(300);
    }
    all
}

#[test]
fn a_click_on_a_prop_walks_up_to_it_and_uses_it_once_and_so_does_the_look_cursor() {
    let brazier = || Fixture::furnished_with(json!({"grounds": [at("brazier", 4, 2)]}));
    let wanted = [(EAST, true), (EAST, true), (EAST, false)];
    assert_eq!(walk(&mut brazier(), Command::Click(Pos::new(4, 2)), 3), wanted);
    let mut fixture = brazier();
    fixture.press([Command::Look]);
    assert_eq!(walk(&mut fixture, Command::Confirm, 3), wanted);

    let mut fixture = Fixture::furnished_with(json!({"grounds": [at("throne", 4, 2)]}));
    assert_eq!(walk(&mut fixture, Command::Click(Pos::new(4, 2)), 3), []);
}

#[test]
fn a_held_key_stops_before_a_prop_or_a_trap_and_a_fresh_one_goes_in() {
    for fields in [json!({"grounds": [at("brazier", 4, 2)]}), json!({"traps": [at("noose", 4, 2)]})]
    {
        let mut fixture = Fixture::furnished_with(fields);
        assert_eq!(walk(&mut fixture, Command::Move(Dir::E), 9).len(), 2);
        fixture.press([Command::Move(Dir::E)]);
        assert_eq!(fixture.sent(), [EAST]);
    }
}

#[test]
fn travel_stops_short_of_traps_that_bar_the_way() {
    let traps = [1, 2, 3].map(|y| at("noose", 6, y));
    let mut fixture = Fixture::furnished_with(json!({"traps": traps}));
    assert_eq!(fixture.last_line(), "A trap: root noose.");
    assert_eq!(walk(&mut fixture, Command::Click(Pos::new(9, 2)), 9).len(), 4);
    assert!(fixture.last_line().starts_with("A trap is in the way"));
}

#[test]
fn a_route_goes_round_a_prop_and_ground_that_is_felt_and_over_any_other() {
    for (kind, is_crossed) in [("brazier", false), ("oil", false), ("bedroll", true)] {
        let fixture = Fixture::furnished_with(json!({"grounds": [at(kind, 4, 2)]}));
        let path = route::to(&fixture.play.game, |at| at == Pos::new(8, 2)).unwrap();
        assert_eq!(path.steps().contains(&Pos::new(4, 2)), is_crossed, "{kind}");
    }
}

#[test]
fn exploring_seeks_no_ware_and_no_meal_that_would_be_wasted() {
    let finds =
        json!({"wares": [priced("axe", 3, 2), at("spear", 5, 2)], "loot": [at("stew", 7, 2)]});
    let mut fixture = Fixture::furnished_with(finds);
    assert_eq!(walk(&mut fixture, Command::Explore, 9), []);
    fixture.view["you"]["health"] = 50.into();
    fixture.show();
    assert_eq!(walk(&mut fixture, Command::Explore, 9), vec![(EAST, true); 6]);
}

#[test]
fn a_ware_is_offered_when_stepped_on_and_a_click_on_the_hero_buys_it() {
    let mut fixture = Fixture::furnished_with(json!({"wares": [priced("axe", 2, 2)]}));
    fixture.answer(2);
    assert_eq!(fixture.last_line(), "An axe, for 2 coins: you have only 0.");
    fixture.press([Command::Click(Pos::new(2, 2))]);
    assert_eq!(fixture.sent(), [Action::PickUp]);
}

#[test]
fn money_takes_no_slot_and_no_key_and_cannot_be_used() {
    let mut fixture = Fixture::furnished_with(json!({}));
    fixture.hero["items"] = json!([item("coin", "use"), item("knife", "throw")]);
    fixture.show();
    let (catalog, hero) = (fixture.play.game.catalog(), fixture.play.game.hero().unwrap());
    assert_eq!((wares::purse(catalog, hero), wares::slots_used(catalog, hero)), (1, 1));
    assert!(belt::slots(catalog).iter().flatten().all(|it| !["coin", "stew"].contains(&it.kind)));
    fixture.press([Command::Inventory, Command::Confirm]);
    assert_eq!(fixture.sent(), []);
}

#[test]
fn the_log_tells_of_traps_thefts_blocks_deeds_and_unmaskings() {
    let mut cook = goblin(9, 4, 2);
    cook["kind"] = "cook".into();
    let mut fixture = Fixture::furnished_with(json!({"actors": [cook]}));
    for (event, line) in [
        (json!({"kind": "sprung", "actor": 1, "trap": "noose"}), "You set off the root noose!"),
        (json!({"kind": "stole", "actor": 9, "item": "knife"}), "Mother Tallow steals a knife!"),
        (json!({"kind": "narrated", "actor": 9, "text": "She sups."}), "She sups."),
        (
            json!({"kind": "attack", "attacker": 1, "target": 9, "result": "hit", "damage": 1, "blocked": true}),
            "You hit Mother Tallow for 1 (blocked).",
        ),
    ] {
        fixture.view["events"] = json!([event]);
        fixture.show();
        assert_eq!(fixture.last_line(), line);
    }
    (fixture.view["events"], fixture.view["actors"][0]["kind"]) = (json!([]), "double".into());
    fixture.show();
    assert_eq!(fixture.last_line(), "What seemed Mother Tallow is a straw double!");
}

#[test]
fn the_prologue_gives_way_to_danger_and_to_a_round_that_waits_and_does_not_come_back() {
    let mut view = Fixture::furnished().view;
    view["actors"] = json!([goblin(9, 4, 2)]);
    for news in [view, json!({"type": "waiting", "for": ["Ada"], "ms": 5000, "round": 0})] {
        let mut fixture = Fixture::furnished();
        assert!(fixture.play.story.shows_prologue && fixture.play.screen == Screen::Floor);
        fixture.receive(news);
        assert!(!fixture.play.story.shows_prologue);
        fixture.arrive();
        assert!(!fixture.play.story.shows_prologue);
    }
}

#[test]
fn ambushes_props_traps_and_wares_each_have_a_tip() {
    let mut sleeper = goblin(9, 4, 2);
    sleeper["state"] = "asleep".into();
    for (id, fields, wanted) in [
        ("ambush", json!({"actors": [sleeper]}), "Such blows are doubled."),
        ("props", json!({"grounds": [at("brazier", 4, 2)]}), "Walk into a prop"),
        ("traps", json!({"traps": [at("noose", 4, 2)]}), "mark a trap"),
        ("wares", json!({"wares": [priced("axe", 3, 2)]}), "press G"),
    ] {
        let tip = TIPS.iter().find(|tip| tip.id == id).unwrap();
        assert!(!tip.holds(&Fixture::furnished().play.game), "{id}");
        let game = Fixture::furnished_with(fields).play.game;
        assert!(tip.holds(&game) && tip.text(&game, &Bindings::default()).contains(wanted), "{id}");
    }
}
