//! When a round resolves, and the one answer to each action.

use super::*;

#[test]
fn alone_a_round_resolves_when_you_act_and_never_otherwise() {
    let mut table = Table::new("a..!");
    table.at(3_600_000);
    assert_eq!((table.rounds(["a"]), table.host.next_wake()), ([0], None));
    table.act("a", Action::Wait);
    assert_eq!(table.told("a"), ["round 1 ack 1"]);
}

#[test]
fn together_and_calm_nobody_is_awaited() {
    let mut table = Table::new("a.b..");
    table.act("a", Action::Wait);
    assert_eq!(table.told("a"), ["round 1 ack 1"]);
    assert_eq!(table.told("b"), ["round 1 ack 0"]);
}

#[test]
fn in_danger_the_round_resolves_once_everyone_has_chosen() {
    let mut table = Table::new("abc..!");
    table.act("a", Action::Wait);
    table.at(4000);
    table.act("c", Action::Wait);
    table.at(5000);
    table.act("b", Action::Wait);
    assert_eq!(table.told("a"), ["waiting b+c 10000", "waiting b 6000", "round 1 ack 1"]);
    assert_eq!(table.told("b"), ["waiting b+c 10000", "waiting b 6000", "round 1 ack 3"]);
    assert_eq!(table.host.next_wake(), None);
}

#[test]
fn the_deadline_runs_from_the_first_choice_and_a_change_of_mind_does_not_move_it() {
    let mut table = Table::new(".ab..!");
    table.at(60_000);
    table.act("a", Action::Wait);
    table.at(69_000);
    table.act("a", WEST);
    table.at(69_999);
    assert_eq!(table.told("a"), ["waiting b 10000", "Superseded 1"]);
    table.at(70_000);
    assert_eq!(table.told("a"), ["round 1 ack 2"]);
    assert_eq!(table.view("a").you.x, 0);
}

#[test]
fn a_cancel_stops_the_deadline_or_leaves_the_next_earliest() {
    let mut table = Table::new("abc..!");
    table.act("a", Action::Wait);
    table.at(3000);
    table.act("b", Action::Wait);
    for link in ["a", "b"] {
        table.host.cancel(&link);
        table.host.advance(table.now);
    }
    let told = table.told("a");
    assert_eq!(told[2..], ["Cancelled 1", "waiting a+c 10000", "waiting  0"]);
    table.at(100_000);
    assert_eq!(table.rounds(["a"]), [0]);
}

#[test]
fn a_refused_action_leaves_the_pending_one_and_a_free_one_replaces_it() {
    let mut table = Table::new("ab..!");
    table.act("a", Action::Wait);
    table.act("a", Action::Move { dir: Dir::S });
    table.act("a", Action::Draw);
    assert_eq!(
        table.told("a"),
        ["waiting b 10000", "Blocked 2", "Superseded 1", "round 0 ack 3", "waiting  0"]
    );
}

#[test]
fn a_group_resolves_one_round_in_fifty_milliseconds_however_many_members_press() {
    let mut table = Table::new("a.b");
    for ms in 0..1000 {
        table.at(ms);
        table.act(["a", "b"][ms as usize % 2], Action::Wait);
    }
    assert_eq!(table.rounds(["a", "b"]), [20, 20]);
}

#[test]
fn an_answer_to_a_past_round_is_stale_only_in_danger() {
    for (row, answer) in [("a..!", "Stale 2"), ("a...", "round 2 ack 2")] {
        let mut table = Table::new(row);
        table.answer("a", Action::Wait, Some(0));
        table.at(50);
        table.answer("a", Action::Wait, Some(0));
        assert_eq!(table.told("a"), ["round 1 ack 1", answer]);
    }
}

#[test]
fn time_spent_paused_is_given_back() {
    let mut table = Table::new("ab..!");
    table.act("a", Action::Wait);
    table.host.postpone(Duration::from_secs(30));
    table.host.advance(table.now);
    table.at(39_999);
    assert_eq!(table.rounds(["a"]), [0]);
    table.at(40_000);
    assert_eq!(table.rounds(["a"]), [1]);
}

#[test]
fn giving_up_answers_the_pending_action_first_and_later_ones_from_the_lobby() {
    let mut table = Table::new("ab..!");
    table.act("a", Action::Wait);
    assert!(table.host.leave(&"a", true));
    table.act("a", Action::Wait);
    assert_eq!(table.told("a"), ["waiting b 10000", "Cancelled 1", "Abandoned", "Invalid 2"]);
    assert_eq!(table.told("b").last().unwrap(), "waiting  0");
}
