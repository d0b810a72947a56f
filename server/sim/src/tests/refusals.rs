//! What is refused, and why. That a refusal changes nothing is checked on every input.

use deepwarren_protocol::{RejectCode, limits};

use super::prelude::*;

#[test]
fn an_action_that_cannot_happen_is_refused_with_its_reason() {
    let items = ["knife", "axe", "healing_draught", "blink_scroll", "enchant_scroll"];
    let mut game = Game::carrying(
        "G#T.......
         #@.A......
         .=........",
        &items,
    );
    game.act(equip("axe"));
    let bare = |item: &'static str| Action::Use { item: item.into(), at: None, on: None };
    let wrong = |verb, item| Refusal::WrongUse { verb, item };
    let cases = [
        (go(N), Refusal::Obstacle("wall")),
        (go(NE), Refusal::Obstacle("tree")),
        (go(S), Refusal::Obstacle("deep water")),
        (Descend, Refusal::NoStairs),
        (PickUp, Refusal::NothingHere),
        (Action::Close { dir: E }, Refusal::NoDoor),
        (game.attack("archer"), Refusal::OutOfRange(1)),
        (Action::Attack { target: game.id(ADA) }, Refusal::NoTarget),
        (equip("axe"), Refusal::Equipped("axe")),
        (equip("spear"), Refusal::NotCarried("spear")),
        (equip("knife"), wrong("equip", "knife")),
        (bare("axe"), wrong("use", "axe")),
        (enchant("knife"), wrong("enchant", "knife")),
        (throw("axe", at(2, 1)), wrong("throw", "axe")),
        (bare("blink_scroll"), Refusal::NeedsField { item: "blink_scroll", field: "at" }),
        (bare("enchant_scroll"), Refusal::NeedsField { item: "enchant_scroll", field: "on" }),
        (drink(), Refusal::Unhurt),
        (blink(at(3, 1)), Refusal::Occupied),
        (blink(at(1, 2)), Refusal::Obstacle("deep water")),
        (blink(at(7, 1)), Refusal::OutOfRange(5)),
        (throw("knife", at(1, 1)), Refusal::Occupied),
        (throw("knife", at(1, 0)), Refusal::Obstacle("wall")),
        (throw("knife", at(i32::MIN, i32::MAX)), Refusal::Unseen),
    ];
    for (action, reason) in cases {
        assert_eq!(game.refusal(ADA, action), reason);
    }
    assert!(matches!(game.refusal(ADA, put_down("wand")), Refusal::UnknownItem(_)));
    assert_eq!(game.refusal(ADA, go(N)).code(), RejectCode::Blocked);
    assert_eq!(game.refusal(ADA, Descend).code(), RejectCode::Invalid);
}

#[test]
fn a_door_cannot_be_shut_on_somebody() {
    let mut game = Game::new("@/@");
    game.round([(BO, go(W))]);
    assert_eq!(game.refusal(ADA, Action::Close { dir: E }), Refusal::Occupied);
}

#[test]
fn the_last_floor_has_no_way_down() {
    let mut game = Game::asking("@>", |request| request.depth = Some(crate::FLOORS));
    game.act(go(E));
    assert_eq!(game.refusal(ADA, Descend), Refusal::NoStairs);
}

#[test]
fn the_downed_cannot_act_and_the_nearly_downed_cannot_revive() {
    let mut game = Game::new("@@");
    game.set_health(ADA, 1);
    game.set_health(BO, 0);
    assert_eq!(game.refusal(ADA, go(E)), Refusal::TooWeak);
    assert_eq!(game.refusal(BO, Wait), Refusal::Down);
}

#[test]
fn an_input_that_makes_no_sense_is_refused() {
    let mut game = Game::asking("@#####@#@", |request| request.sight = Some(2));
    game.make(CY, Input::GoAway);
    (0..3).for_each(|_| drop(game.round([(BO, Wait)])));
    let [ada, bo, cy] = [ADA, BO, CY].map(|name| game.id(name));
    let place = |stack| Input::Free(ada, Action::Place { stack });
    let cases = [
        (Input::Join(ADA.into()), Refusal::NameInUse),
        (Input::GoAway(ActorId(99)), Refusal::NoHero),
        (Input::Free(ada, Wait), Refusal::NotFree),
        (Input::Free(ada, Draw), Refusal::NoDraw),
        (place(1), Refusal::EmptyTable),
        (place(0), Refusal::NoStack(0)),
        (place(7), Refusal::NoStack(7)),
        (place(i64::MIN), Refusal::NoStack(i64::MIN)),
        (Input::Round(vec![]), Refusal::BadRound),
        (Input::Round(vec![(ada, Draw)]), Refusal::BadRound),
        (Input::Round(vec![(ada, Wait), (ada, Wait)]), Refusal::BadRound),
        (Input::Round(vec![(ada, Wait), (bo, Wait)]), Refusal::BadRound),
        (Input::Round(vec![(cy, Wait)]), Refusal::OffMap),
    ];
    for (input, reason) in cases {
        assert_eq!(game.apply(input), Err(reason));
    }
}

#[test]
fn a_joiner_needs_a_free_cell_and_a_place_in_the_party() {
    assert_eq!(Game::new("@#G").apply(Input::Join(BO.into())), Err(Refusal::NoRoom));
    let mut game = Game::new(&format!("@{}", ".".repeat(40)));
    let joined = (0..40).filter(|nth| game.apply(Input::Join(nth.to_string())).is_ok()).count();
    assert_eq!(1 + joined, limits::HEROES);
}
