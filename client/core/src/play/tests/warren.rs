//! Abilities, the lamp, call-outs, previews, and choices of cards and finds.

use crate::KeyCode;
use deepwarren_sdk::protocol::{Action, ClientMessage, Dir, Ping, Pos};
use serde_json::json;

use crate::input::{Bindings, Command};
use crate::play::fixture::{Fixture, goblin, item};
use crate::play::{Animation, Purpose, Screen, TIPS};

fn ram(x: i32, y: i32) -> Action {
    Action::Ability { slot: 2, at: Some(Pos::new(x, y)), dir: None }
}

fn questions(fixture: &mut Fixture) -> Vec<Action> {
    let asked = fixture.play.outgoing().into_iter().filter_map(|message| match message {
        ClientMessage::Preview(request) => Some(request.action),
        _ => None,
    });
    asked.collect()
}

#[test]
fn a_stance_is_one_key_and_a_ram_is_two_or_is_turned_by_a_movement_key() {
    let mut fixture = Fixture::warren();
    fixture.view["actors"] = json!([goblin(9, 2, 1)]);
    fixture.show();
    let [cover, aim] = [0, 1].map(Command::Ability);
    for (commands, action) in [
        (vec![cover], Action::Ability { slot: 1, at: None, dir: None }),
        (vec![aim.clone(), aim.clone()], ram(2, 1)),
        (vec![aim.clone(), Command::Move(Dir::S), Command::Confirm], ram(1, 3)),
        (vec![aim, Command::Click(Pos::new(7, 2))], ram(2, 2)),
    ] {
        fixture.press(commands);
        assert_eq!(fixture.sent(), [action]);
        fixture.answer(1);
    }
}

#[test]
fn an_ability_that_rests_says_for_how_long() {
    let mut fixture = Fixture::warren();
    fixture.hero["abilities"][1]["ready_in"] = 3.into();
    fixture.show();
    fixture.press([Command::Ability(1)]);
    assert_eq!(fixture.last_line(), "Ram is ready in 3 rounds.");
    assert_eq!((fixture.sent(), fixture.play.screen), (vec![], Screen::Floor));
}

#[test]
fn in_classic_the_first_abilitys_key_throws_a_knife_and_the_other_new_keys_do_nothing() {
    let mut fixture = Fixture::with(json!([goblin(9, 4, 2)]));
    let key = Bindings::default().command(KeyCode::KeyF).unwrap();
    fixture.press([Command::Hood, Command::Ability(1), key.clone(), key]);
    assert_eq!(fixture.sent(), [Action::Throw { item: "knife".into(), at: Pos::new(4, 2) }]);
}

#[test]
fn a_key_that_earlier_settings_gave_to_another_command_stays_with_it() {
    let keys: Bindings = toml::from_str("explore = 'KeyF'\nknife = 'Digit0'").unwrap();
    let commands = [KeyCode::KeyF, KeyCode::Digit0, KeyCode::F4].map(|key| keys.command(key));
    assert_eq!(commands, [Command::Explore, Command::Belt(0), Command::Hood].map(Some));
}

#[test]
fn a_bow_strikes_from_afar_by_key_and_by_click() {
    let mut fixture = Fixture::warren();
    (fixture.hero["reach"], fixture.view["actors"]) = (5.into(), json!([goblin(9, 6, 2)]));
    for command in [Command::Strike, Command::Click(Pos::new(6, 2))] {
        fixture.answer(1);
        fixture.press([command]);
        assert_eq!(json!(fixture.sent()), json!([{"kind": "attack", "target": 9}]));
    }
}

#[test]
fn hooding_while_the_round_waits_leaves_the_chosen_action_pending() {
    let mut fixture = Fixture::warren();
    fixture.press([Command::Wait, Command::Hood]);
    assert_eq!(fixture.sent(), [Action::Wait, Action::Hood]);
    fixture.view["ack"] = 2.into();
    fixture.show();
    assert_eq!(fixture.play.pending(), Some(&Action::Wait));
    fixture.view["round"] = 1.into();
    fixture.show();
    assert_eq!(fixture.play.pending(), None);
}

#[test]
fn what_is_seen_or_sensed_is_called_out_and_any_other_place_is_pointed_out() {
    let mut fixture = Fixture::warren();
    fixture.view["tiles"]["rows"] = json!(["####", "#...", "#...", "#..."]);
    fixture.view["echoes"] = json!([{"kind": "footsteps", "x": 7, "y": 1}]);
    fixture.show();
    fixture.press([Command::Ping, Command::Confirm, Command::PingAt(Pos::new(2, 2))]);
    assert_eq!(
        fixture.sent(),
        [(7, 1), (2, 2)].map(|(x, y)| Action::CallOut { at: Pos::new(x, y) })
    );
    fixture.press([Command::PingAt(Pos::new(12, 2))]);
    assert_eq!(fixture.play.outgoing(), [ClientMessage::Ping(Ping::new(1, 12, 2))]);
}

#[test]
fn one_preview_is_asked_for_at_a_time_and_again_after_each_view() {
    let mut fixture = Fixture::warren();
    fixture.press([Command::Ability(1), Command::Move(Dir::E), Command::Move(Dir::N)]);
    fixture.pass(500);
    assert_eq!(questions(&mut fixture), [ram(2, 2)]);
    fixture.receive(json!({"type": "preview", "round": 0, "action": ram(2, 2)}));
    assert_eq!(fixture.play.preview(Pos::new(1, 1)), None, "it is for another way");
    fixture.pass(100);
    fixture.foretell(json!({"loudness": 5}));
    fixture.pass(5000);
    assert_eq!(fixture.play.preview(Pos::new(1, 1)).map(|it| it.loudness), Some(5));
    assert_eq!((questions(&mut fixture), fixture.play.next_tick()), (vec![], None));
    fixture.show();
    assert_eq!(questions(&mut fixture), [ram(1, 1)]);
}

#[test]
fn a_server_from_before_previews_is_not_asked() {
    let mut fixture = Fixture::with(json!([goblin(9, 4, 2)]));
    fixture.press([Command::Belt(0)]);
    assert_eq!(fixture.play.outgoing(), []);
}

#[test]
fn cards_are_chosen_in_a_steady_order_and_the_draw_key_does_not_throw_them_away() {
    let mut fixture = Fixture::warren();
    let [two, five, nine] = [2, 5, 9].map(|rank| json!({"rank": rank, "suit": "clubs"}));
    (fixture.hero["cards"]["top"], fixture.hero["cards"]["shown"]) =
        (five.clone(), json!([five, nine, two]));
    fixture.show();
    fixture.press([Command::Cards, Command::Draw, Command::Move(Dir::S), Command::Move(Dir::S)]);
    assert_eq!(fixture.sent(), [Action::Choose { card: 3 }]);
    fixture.answer(1);
    fixture.press([Command::Select(0), Command::Place(2), Command::Drop]);
    assert_eq!(
        fixture.sent(),
        [Action::Choose { card: 2 }, Action::Place { stack: 2 }, Action::Draw]
    );
}

fn find(x: i32, y: i32) -> serde_json::Value {
    json!({"kind": "axe", "x": x, "y": y, "count": 1, "choice": true})
}

#[test]
fn a_choice_of_finds_is_told_and_only_a_click_on_one_takes_it() {
    let mut fixture = Fixture::warren();
    fixture.view["loot"] = json!([find(3, 1), find(3, 2), find(3, 3)]);
    fixture.show();
    assert_eq!(
        fixture.last_line(),
        "A choice, of which you can take one: an axe, or an axe, or an axe."
    );
    fixture.press([Command::Explore]);
    assert_eq!(fixture.last_line(), "Nothing is left to explore.");
    for (goal, steps) in [(9, 1), (3, 2)] {
        fixture.answer(1);
        fixture.press([Command::Click(Pos::new(goal, 2))]);
        let mut taken = fixture.sent().len();
        fixture.answer(2);
        fixture.pass(60);
        taken += fixture.sent().len();
        assert_eq!(taken, steps, "on the way to {goal}");
    }
}

#[test]
fn a_route_goes_round_ground_and_choices_but_not_round_an_allys_ground() {
    for (field, thing, crosses) in [
        ("grounds", json!({"kind": "oil", "x": 3, "y": 2}), false),
        ("loot", find(3, 2), false),
        ("grounds", json!({"kind": "oil", "x": 3, "y": 2, "harmless": true}), true),
    ] {
        let mut fixture = Fixture::warren();
        fixture.view[field] = json!([thing]);
        fixture.show();
        let path = fixture.play.game.path_to(|at| at == Pos::new(6, 2)).unwrap();
        assert_eq!(path.steps().contains(&Pos::new(3, 2)), crosses, "{thing}");
    }
}

#[test]
fn the_belt_closes_up_behind_its_first_two_keys() {
    let mut fixture = Fixture::warren();
    fixture.hero["items"] = json!([item("blink_scroll", "use_at")]);
    fixture.show();
    fixture.press([Command::Belt(0)]);
    assert_eq!(fixture.last_line(), "You have no knife.");
    fixture.press([Command::Belt(2)]);
    let Screen::Aim(aim) = fixture.play.screen else { panic!("nothing is aimed") };
    assert_eq!(aim.purpose, Purpose::UseAt("blink_scroll".into()));
}

#[test]
fn a_ram_is_told_and_slides_collides_and_ripples() {
    let mut fixture = Fixture::warren();
    fixture.view["actors"] = json!([goblin(8, 2, 2), goblin(9, 7, 2)]);
    fixture.show();
    let told = fixture.play.log.lines().count();
    fixture.view["actors"][0]["x"] = 6.into();
    fixture.view["events"] = json!([{"kind": "performed", "actor": 1, "ability": "ram"},
        {"kind": "pushed", "actor": 8}, {"kind": "collided", "actor": 8}, {"kind": "collided", "actor": 9},
        {"kind": "triggered", "card_id": "skittles"}, {"kind": "buried", "card_id": "skittles"}]);
    fixture.view["echoes"] = json!([{"kind": "sound", "x": 6, "y": 2, "loudness": 5},
        {"kind": "call_out", "x": 7, "y": 2, "what": "goblin", "hero": 1}]);
    fixture.show();
    let lines: Vec<_> = fixture.play.log.lines().skip(told).map(|it| &*it.text).collect();
    let expected = "You use Ram. The goblin is pushed. 2 foes collide! Skittles takes effect. \
        Skittles is buried. You call out a goblin.";
    assert_eq!(lines.join(" "), expected);
    let motion = &fixture.play.motion;
    assert_eq!(motion.lag(serde_json::from_value(8.into()).unwrap(), fixture.now), [-4.0, 0.0]);
    let at = Pos::new(6, 2);
    for wanted in [Animation::Collision { at }, Animation::Ripple { at, loudness: 5 }] {
        assert!(motion.running(fixture.now).any(|(it, _)| *it == wanted), "{wanted:?}");
    }
}

#[test]
fn each_new_idea_has_a_tip_that_waits_for_its_moment() {
    for (id, field, value) in [
        ("ability", "actors", json!([goblin(9, 4, 2)])),
        ("choice", "loot", json!([find(3, 2)])),
        ("ground", "grounds", json!([{"kind": "oil", "x": 3, "y": 2}])),
        ("dark", "dark", json!({"x": 2, "y": 1, "rows": ["*********"]})),
        ("echo", "echoes", json!([{"kind": "body", "x": 3, "y": 9}])),
        ("book", "round", json!(60)),
    ] {
        let (mut fixture, tip) = (Fixture::warren(), TIPS.iter().find(|it| it.id == id).unwrap());
        assert!(!tip.holds(&fixture.play.game), "{id}");
        fixture.view[field] = value;
        fixture.show();
        assert!(tip.holds(&fixture.play.game), "{id}");
    }
}
