//! Moving together, giving, and the party's news.

use deepwarren_sdk::protocol::{Action, ActorId, ClientMessage, Dir, Pos};
use serde_json::{Value, json};

use crate::input::Command::{self, *};
use crate::play::fixture::{Fixture, goblin};
use crate::play::{Following, Screen};

const STEP: Action = Action::Move { dir: Dir::E };
const AUTOMATIC_STEP: [(Action, bool); 1] = [(STEP, true)];
const FAR: Command = Click(Pos::new(9, 2));

fn held() -> Value {
    json!({"type": "waiting", "for": ["Bo"], "ms": 0, "untimed": true})
}

fn count_lines(fixture: &Fixture, start: &str) -> u32 {
    fixture.play.log.lines().filter(|it| it.text.starts_with(start)).map(|it| it.times).sum()
}

fn following_bo_at(x: i32) -> Fixture {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", x)], true);
    fixture.press([Follow(None)]);
    fixture
}

/// Answers each automatic step east. Returns the column where they stop, and what came then.
fn walk_on(fixture: &mut Fixture, mut x: i32) -> (i32, Vec<(Action, bool)>) {
    loop {
        fixture.pass(60);
        let sent = fixture.sent_marked();
        if sent != AUTOMATIC_STEP {
            return (x, sent);
        }
        x += 1;
        fixture.answer(x);
    }
}

#[test]
fn a_journey_is_automatic_and_outlasts_a_stale_step_and_a_round_that_waits_in_silence() {
    let mut fixture = Fixture::new();
    let lines = fixture.play.log.lines().count();
    fixture.press([FAR]);
    assert_eq!(fixture.sent_marked(), AUTOMATIC_STEP);
    fixture.reject("stale");
    fixture.pass(60);
    assert_eq!(fixture.sent_marked(), AUTOMATIC_STEP);
    fixture.receive(held());
    fixture.pass(60_000);
    assert_eq!((fixture.sent(), fixture.play.next_tick()), (vec![], None));
    fixture.answer(2);
    assert_eq!(walk_on(&mut fixture, 2), (9, vec![]));
    assert_eq!(fixture.play.log.lines().count(), lines);
}

#[test]
fn a_key_takes_a_held_step_back_and_goes_by_hand() {
    let mut fixture = Fixture::new();
    fixture.press([FAR]);
    fixture.sent();
    fixture.receive(held());
    fixture.press([Wait]);
    let [ClientMessage::Cancel, ClientMessage::Act(act)] = &fixture.play.outgoing()[..] else {
        panic!("the step was not taken back");
    };
    assert_eq!((&act.action, act.auto, fixture.play.route()), (&Action::Wait, false, None));
}

#[test]
fn on_an_older_server_a_journey_ends_at_a_round_that_waits() {
    let mut fixture = Fixture::on_server_with(&[]);
    fixture.press([FAR]);
    fixture.sent();
    fixture.answer(2);
    fixture.receive(json!({"type": "waiting", "for": ["Ada"], "ms": 9000}));
    fixture.pass(60);
    assert_eq!((fixture.sent(), fixture.play.route()), (vec![], None));
}

#[test]
fn on_an_older_server_a_follower_takes_back_a_step_that_starts_a_deadline_and_chooses_second() {
    let mut fixture = Fixture::on_server_with(&[]);
    fixture.befriend(&[("Bo", 9)], false);
    fixture.press([Follow(None)]);
    assert_eq!(fixture.sent(), [STEP]);
    fixture.receive(json!({"type": "waiting", "for": ["Bo"], "ms": 9000}));
    assert_eq!(fixture.play.outgoing(), [ClientMessage::Cancel]);
    fixture.reject("cancelled");
    fixture.receive(json!({"type": "waiting", "for": [], "ms": 0}));
    fixture.pass(1000);
    assert_eq!(fixture.sent(), []);
    fixture.receive(json!({"type": "waiting", "for": ["Ada"], "ms": 9000}));
    assert_eq!(fixture.sent(), [STEP]);
}

#[test]
fn a_journey_hurries_in_a_pack_with_a_stride() {
    let mut fixture = Fixture::modded(|catalog| catalog["stride"] = 3.into());
    fixture.press([FAR]);
    assert_eq!(fixture.sent_marked(), [(Action::Hurry { steps: vec![Dir::E; 3] }, true)]);
}

#[test]
fn a_follower_keeps_two_steps_behind_and_rests_there() {
    let mut fixture = following_bo_at(8);
    assert_eq!((walk_on(&mut fixture, 1), fixture.play.next_tick()), ((6, vec![]), None));
    fixture.befriend(&[("Bo", 11)], true);
    assert_eq!(walk_on(&mut fixture, 6), (9, vec![]));
}

#[test]
fn the_follow_key_prefers_the_last_one_followed_and_then_the_leader_to_the_nearest() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 2), ("Cy", 3), ("Dee", 4)], true);
    fixture.receive(json!({"type": "terms", "leader": "Cy"}));
    fixture.press([Follow(None)]);
    assert_eq!(fixture.last_line(), "You follow Cy.");
    fixture.press([Follow(Some(ActorId(4))), Back, Follow(None)]);
    assert_eq!(fixture.last_line(), "You follow Dee.");
}

#[test]
fn a_follower_takes_the_stairs_after_its_friend_and_follows_on_below() {
    let mut fixture = following_bo_at(3);
    (fixture.view["tiles"]["rows"][2], fixture.view["actors"]) =
        ("#...>..........#".into(), json!([]));
    fixture
        .receive(json!({"type": "party", "heroes": [{"id": 2, "name": "Bo", "status": "standing",
        "health": 9, "max_health": 9, "depth": 2, "x": 1, "y": 1}]}));
    fixture.show();
    assert_eq!(walk_on(&mut fixture, 1), (4, vec![(Action::Descend, true)]));
    fixture.arrive();
    assert!(fixture.play.following().is_some());
}

#[test]
fn following_pauses_while_danger_is_in_sight() {
    let mut fixture = following_bo_at(3);
    let bo = fixture.view["actors"][0].clone();
    fixture.view["actors"] = json!([bo, goblin(9, 12, 1)]);
    fixture.view["actors"][0]["x"] = 8.into();
    fixture.show();
    assert_eq!(walk_on(&mut fixture, 1), (1, vec![]));
    assert_eq!(fixture.play.following().unwrap().1, Following::Paused);
    fixture.befriend(&[("Bo", 8)], true);
    assert_eq!(walk_on(&mut fixture, 1).0, 6);
}

#[test]
fn following_outlasts_chat_and_the_map_and_ends_with_an_action_escape_or_its_key() {
    for ender in [Wait, Back, Follow(None), Follow(Some(ActorId(2))), FAR] {
        let mut fixture = following_bo_at(3);
        fixture.press([Chat, Type("hi".into()), Confirm, Map, Back]);
        assert!(fixture.play.following().is_some());
        fixture.press([ender.clone()]);
        assert_eq!(fixture.last_line(), "You stop following Bo.", "{ender:?}");
        assert!(fixture.play.following().is_none());
    }
}

#[test]
fn a_follower_with_nowhere_to_go_does_not_keep_a_fighting_friend_waiting() {
    let mut fixture = following_bo_at(2);
    fixture.receive(json!({"type": "waiting", "for": ["Ada"], "ms": 9000}));
    assert_eq!(fixture.sent_marked(), [(Action::Wait, true)]);
}

#[test]
fn a_follower_waits_only_so_long_for_news_of_a_friend_out_of_sight() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 2)], false);
    fixture.press([Follow(None)]);
    let mut waits = 0;
    while fixture.sent() == [Action::Wait] {
        waits += 1;
        fixture.answer(1);
        fixture.pass(60);
    }
    assert_eq!(waits, 40);
}

#[test]
fn a_gift_goes_at_once_to_a_lone_neighbour_and_asks_which_of_two() {
    let gift = |to| vec![Action::Give { item: "spear".into(), to: ActorId(to) }];
    for (friends, more, sent) in [
        (&[("Bo", 9)][..], vec![], vec![]),
        (&[("Bo", 9), ("Cy", 4)], vec![], gift(3)),
        (&[("Bo", 2), ("Cy", 4)], vec![], vec![]),
        (&[("Bo", 2), ("Cy", 4)], vec![NextTarget, Give], gift(3)),
        (&[("Bo", 2), ("Cy", 4)], vec![Click(Pos::new(2, 2))], gift(2)),
    ] {
        let mut fixture = Fixture::new();
        fixture.view["you"]["x"] = 3.into();
        fixture.befriend(friends, true);
        fixture.press([Inventory, Give].into_iter().chain(more));
        assert_eq!(fixture.sent(), sent, "{friends:?}");
    }
}

#[test]
fn a_gift_is_told_and_an_older_server_is_not_asked_for_one() {
    let mut fixture = Fixture::on_server_with(&[]);
    fixture.view["events"] = json!([{"kind": "gave", "actor": 2, "target": 1, "item": "knife"}]);
    fixture.befriend(&[("Bo", 2)], true);
    assert_eq!(fixture.last_line(), "Bo gives you a knife.");
    fixture.press([Inventory, Give]);
    assert_eq!(
        (fixture.sent(), fixture.last_line()),
        (vec![], "This server is too old for giving.")
    );
}

#[test]
fn each_change_of_leader_lock_and_deadline_is_logged_once() {
    let mut fixture = Fixture::new();
    let mut terms = json!({"type": "terms", "leader": "Ada", "round_ms": 10_000});
    fixture.receive(terms.clone());
    assert!(fixture.last_line().starts_with("Floor 1"));
    for (field, value, line) in [
        ("leader", json!("Bo"), "Bo leads the party."),
        ("locked", json!(true), "The dungeon is locked: a newcomer needs an invitation."),
        ("round_ms", json!(120_000), "A round in danger now waits 2 minutes."),
        ("leader", json!("Ada"), "You lead the party."),
        ("invite", json!("c0de"), "You lead the party."),
    ] {
        terms[field] = value;
        fixture.receive(terms.clone());
        assert_eq!((fixture.last_line(), count_lines(&fixture, line)), (line, 1));
    }
}

#[test]
fn shared_maps_are_told_once_in_each_meeting() {
    let mut fixture = Fixture::new();
    for (round, are_together, told) in
        [(1, true, 1), (20, true, 1), (25, false, 1), (45, true, 1), (60, false, 1), (99, true, 2)]
    {
        fixture.view["round"] = round.into();
        fixture.befriend(&[("Bo", 3)], are_together);
        if are_together {
            fixture.receive(json!({"type": "mapped", "tiles": {"x": 1, "y": 1, "rows": ["."]}}));
        }
        assert_eq!(count_lines(&fixture, "You compare maps with Bo."), told, "round {round}");
    }
}

#[test]
fn muting_hides_what_a_hero_has_said_and_will_say_and_nobody_elses_words() {
    let mut fixture = Fixture::new();
    let speak = |fixture: &mut Fixture| {
        for from in ["Bo", "Cy"] {
            fixture.receive(json!({"type": "chat", "from": from, "text": "hi"}));
            fixture.receive(json!({"type": "ping", "from": from, "depth": 1, "x": 2, "y": 2}));
        }
    };
    speak(&mut fixture);
    fixture.play.set_muted(vec!["Bo".into()]);
    speak(&mut fixture);
    assert!(fixture.play.talk.lines().map(|it| &*it.text).eq(["Cy: hi"]));
    assert!(fixture.play.pings.iter().map(|(_, it)| &*it.from).eq(["Cy"]));
    assert_eq!(count_lines(&fixture, "Bo points"), 1);
}

#[test]
fn a_newcomer_is_told_why_it_arrives_hurt_or_fallen_and_only_on_arriving() {
    for (health, status, told) in [(40, "standing", "was hurt"), (0, "fallen", "had fallen")] {
        let mut fixture = Fixture::new();
        (fixture.view["you"]["health"], fixture.view["you"]["status"]) =
            (health.into(), status.into());
        fixture.arrive();
        assert_eq!(count_lines(&fixture, "You take the place"), 0);
        fixture.receive(json!({"type": "ended", "outcome": "died", "depth": 1, "rounds": 9, "kills": 0, "score": 5}));
        fixture.press([Restart]);
        fixture.arrive();
        assert!(fixture.last_line().contains(told), "{}", fixture.last_line());
    }
}

#[test]
fn the_next_run_is_locked_as_the_last_was_and_uses_its_code_only_while_others_play_on() {
    for (seed, invite) in [(json!("42"), None), (json!(null), Some("c0de"))] {
        let mut fixture = Fixture::new();
        fixture.befriend(&[("Bo", 3)], true);
        fixture.receive(json!({"type": "terms", "leader": "Bo", "locked": true, "invite": "c0de"}));
        fixture.receive(json!({"type": "ended", "outcome": "died", "depth": 1, "rounds": 9, "kills": 0, "score": 5, "seed": seed}));
        assert_eq!(fixture.play.screen, Screen::Recap);
        fixture.press([Restart]);
        let [ClientMessage::Join(join)] = &fixture.play.outgoing()[..] else { panic!("no join") };
        assert_eq!((join.locked, join.invite.as_deref()), (true, invite));
    }
}

#[test]
fn the_hero_that_a_spectator_turns_to_has_not_left() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 3), ("Cy", 4)], true);
    let mut bo = fixture.hero.clone();
    (bo["id"], bo["name"]) = (2.into(), "Bo".into());
    fixture.receive(bo);
    fixture.receive(json!({"type": "party", "heroes": []}));
    assert_eq!(["Bo has left", "Cy has left"].map(|it| count_lines(&fixture, it)), [0, 1]);
}
