//! Heroes whose players are idle, gone or back.

use super::*;

fn status(table: &Table, name: &str) -> Status {
    table.view(name).you.status
}

fn sees_b(table: &Table) -> bool {
    table.view("a").allies().next().is_some()
}

#[test]
fn two_missed_deadlines_make_a_hero_away_and_three_more_rounds_take_it_off_the_map() {
    let mut table = Table::new("ab..!");
    for (miss, expected) in [(1, Status::Standing), (2, Status::Away)] {
        table.act("a", Action::Wait);
        table.at(miss * ROUND_MS);
        assert_eq!((table.rounds(["a"]), status(&table, "b")), ([miss], expected));
    }
    for round in 1..=3 {
        assert!(sees_b(&table));
        table.at(2 * ROUND_MS + 50 * round);
        table.act("a", Action::Wait);
        assert_eq!(table.rounds(["a"]), [2 + round]);
    }
    assert!(!sees_b(&table));

    table.act("b", Action::Wait);
    assert_eq!((status(&table, "b"), table.view("b").you.x), (Status::Standing, 1));
    assert_eq!(table.told("a").last().unwrap(), "waiting a 10000");
}

#[test]
fn choosing_in_time_forgives_a_miss() {
    let mut table = Table::new("ab..!");
    for round in 1..=5 {
        table.act("a", Action::Wait);
        if round % 2 == 0 {
            table.act("b", Action::Wait);
        }
        table.at(round * ROUND_MS);
    }
    assert_eq!((table.rounds(["b"]), status(&table, "b")), ([5], Status::Standing));
}

#[test]
fn calm_rounds_are_no_misses() {
    let mut table = Table::new("ab");
    for round in 1..=5 {
        table.at(round * ROUND_MS);
        table.act("a", Action::Wait);
    }
    assert_eq!(status(&table, "b"), Status::Standing);
}

#[test]
fn a_dropped_player_is_awaited_for_one_round_time_and_its_choice_dies_with_it() {
    let mut table = Table::new("ab...!");
    table.act("b", EAST);
    table.host.disconnect(&"b", table.now);
    table.at(4000);
    table.act("a", Action::Wait);
    table.at(9999);
    assert_eq!((table.rounds(["a"]), status(&table, "b")), ([0], Status::Standing));
    table.at(10_000);
    assert_eq!((table.rounds(["a"]), status(&table, "b")), ([1], Status::Away));
    assert_eq!(table.view("b").you.x, 1);
}

#[test]
fn a_player_who_comes_back_is_told_of_the_running_deadline_and_does_not_go_away() {
    let mut table = Table::new("ab..!");
    table.host.disconnect(&"b", table.now);
    table.at(6000);
    table.act("a", Action::Wait);
    table.at(9000);
    table.join("b again", "b");
    assert_eq!(table.told("b again"), ["round 0 ack 0", "waiting b 7000"]);
    table.at(15_000);
    assert_eq!((table.rounds(["a"]), status(&table, "b")), ([0], Status::Standing));
}

#[test]
fn after_a_restart_the_time_to_come_back_is_counted_afresh() {
    let mut table = Table::new("ab..!");
    table.at(500_000);
    table.host =
        Host::new(table.host.dungeon.clone(), table.host.options, Settled::default(), table.now);
    table.join("a", "a");
    table.at(509_999);
    assert_eq!(status(&table, "b"), Status::Standing);
    table.at(510_000);
    assert_eq!((status(&table, "a"), status(&table, "b")), (Status::Standing, Status::Away));
}

#[test]
fn nobody_waits_for_a_player_who_has_left() {
    let mut table = Table::new("ab..!");
    table.act("a", Action::Wait);
    table.host.leave(&"b", false);
    table.host.advance(table.now);
    assert_eq!((table.rounds(["a"]), status(&table, "b")), ([1], Status::Away));
}

#[test]
fn a_newer_connection_takes_the_hero_over() {
    let mut table = Table::new("ab..!");
    table.act("a", Action::Wait);
    table.join("newer", "a");
    table.act("a", Action::Wait);
    table.host.disconnect(&"a", table.now);
    assert_eq!(table.told("a"), ["waiting b 10000", "Cancelled 1", "Replaced", "Invalid 2"]);
    assert_eq!(table.told("newer"), ["round 0 ack 0"]);
    assert_eq!(table.host.next_wake(), None);
}

#[test]
fn a_full_dungeon_still_takes_its_own_heroes_back() {
    let mut table = Table::new("abcd.");
    assert_eq!(
        table.host.join(&"e", "e", None, table.now).unwrap_err().code,
        ErrorCode::DungeonFull
    );
    assert_eq!(table.host.join(&"a again", "a", None, table.now), Ok(()));
}
