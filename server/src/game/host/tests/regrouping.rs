//! Groups that merge and split while a deadline runs.

use super::*;

#[test]
fn a_far_hero_neither_waits_nor_is_awaited() {
    let mut table = Table::new("!..ab.........c");
    table.act("a", Action::Wait);
    table.act("c", Action::Wait);
    assert_eq!(table.rounds(["a", "b", "c"]), [0, 0, 1]);
    assert_eq!(table.told("a"), ["waiting b 10000"]);
    assert_eq!(table.told("c"), ["round 1 ack 2"]);
}

#[test]
fn a_hero_who_walks_into_a_group_is_awaited_under_its_running_deadline() {
    let mut table = Table::new("!..ab........c");
    table.act("a", Action::Wait);
    table.at(4000);
    table.act("c", WEST);
    assert_eq!(table.told("c"), ["round 1 ack 2", "waiting b+c 6000"]);
    table.act("b", Action::Wait);
    table.at(9999);
    assert_eq!(table.rounds(["a", "b", "c"]), [0, 0, 1]);
    table.at(10_000);
    assert_eq!(table.rounds(["a", "b", "c"]), [1, 1, 2]);
}

#[test]
fn merged_groups_keep_the_earlier_of_their_deadlines() {
    let mut table = Table::new("!..ab..........c..!");
    table.act("a", Action::Wait);
    for ms in [1000, 2000] {
        table.at(ms);
        table.act("c", WEST);
    }
    assert_eq!(table.rounds(["a", "c"]), [0, 2]);
    table.at(3000);
    table.act("c", WEST);
    table.at(7000);
    table.act("c", Action::Wait);
    table.at(9999);
    assert_eq!(table.rounds(["a", "c"]), [0, 3]);
    table.at(10_000);
    assert_eq!(table.rounds(["a", "c"]), [1, 4]);
}

#[test]
fn when_a_group_splits_each_part_keeps_its_own_earliest_deadline() {
    // Only `c` links the two ends.
    let mut table = Table::new("!..ab......c......d...!");
    table.act("d", Action::Wait);
    table.at(3000);
    table.act("a", Action::Wait);
    assert_eq!(table.told("a"), ["waiting a+b+c 10000", "waiting b+c 7000"]);
    table.host.leave(&"c", true);
    table.host.advance(table.now);
    assert_eq!(table.rounds(["a", "d"]), [0, 1], "alone now, so d need not wait");
    assert_eq!(table.told("a"), ["waiting b 10000"]);
    table.at(12_999);
    assert_eq!(table.rounds(["a"]), [0]);
    table.at(13_000);
    assert_eq!(table.rounds(["a", "b", "d"]), [1, 1, 1]);
}

#[test]
fn a_part_that_splits_off_into_calm_resolves_at_once() {
    let mut table = Table::new("!..a......b......cd");
    table.act("c", Action::Wait);
    assert_eq!(table.rounds(["c"]), [0]);
    table.host.leave(&"b", true);
    table.host.advance(table.now);
    assert_eq!(table.rounds(["a", "c", "d"]), [0, 1, 1]);
}

#[test]
fn stepping_in_and_out_of_a_group_wins_no_extra_rounds() {
    let mut table = Table::new("a........b.");
    for ms in 0..1000 {
        table.at(ms);
        table.act("a", Action::Wait);
        let step = if table.view("b").you.x == 9 { WEST } else { EAST };
        table.act("b", step);
    }
    assert_eq!(table.rounds(["a", "b"]), [20, 20]);
}

#[test]
fn in_lockstep_every_hero_is_awaited_however_calm_or_far() {
    let mut table = Table::new("ab...........c");
    table.host.options.lockstep = true;
    table.act("c", Action::Wait);
    table.act("a", Action::Wait);
    table.at(10 * ROUND_MS);
    assert_eq!(table.rounds(["a", "b", "c"]), [0, 0, 0]);
    assert_eq!(table.told("c"), ["waiting a+b 3600000", "waiting b 3600000"]);
    table.act("b", Action::Wait);
    assert_eq!(table.rounds(["a", "b", "c"]), [1, 1, 1]);
}
