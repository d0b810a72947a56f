//! Who may keep whom waiting, and what they are told meanwhile.

use deepwarren_protocol::{Lead, Waiting};

use super::*;

impl Table {
    fn ms(&self) -> u64 {
        (self.now - self.start).as_millis() as u64
    }

    fn last_wait(&mut self, link: &str) -> Option<Waiting> {
        self.received(link).into_iter().rev().find_map(|it| match it {
            ServerMessage::Waiting(waiting) => Some(waiting),
            _ => None,
        })
    }

    /// `a` chooses at once, and `b` that long after, if there is time. Returns the time that `b` had.
    fn round_with_b_after(&mut self, ms: u64) -> u64 {
        self.at(self.ms() + 100);
        self.act("a", Action::Wait);
        let allowed = self.last_wait("b").unwrap().ms;
        self.at(self.ms() + ms.min(allowed - 1));
        self.act("b", Action::Wait);
        allowed
    }
}

#[test]
fn an_automatic_step_waits_for_a_friend_in_danger_and_starts_no_deadline() {
    let mut table = Table::new("a.....b..!");
    table.act_automatically("a", EAST);
    let wait = table.last_wait("a").unwrap();
    let group: Vec<_> = wait.group.iter().map(|it| (it.x, it.sees_danger)).collect();
    assert_eq!(
        (wait.untimed, wait.names, group),
        (true, vec!["b".into()], vec![(0, false), (6, true)])
    );
    table.at(100 * ROUND_MS);
    assert_eq!((table.last_wait("b"), table.rounds(["a", "b"])), (None, [0, 0]));
    table.act("b", Action::Wait);
    assert_eq!(table.view("a").you.x, 1);
}

#[test]
fn an_action_by_hand_starts_the_deadline_that_an_automatic_one_did_not() {
    let mut table = Table::new("a.....b..!");
    table.act_automatically("a", EAST);
    table.at(5000);
    table.act("a", EAST);
    assert_eq!(table.told("b"), ["waiting b 10000"]);
    table.act_automatically("a", EAST);
    table.at(15_000);
    assert_eq!(table.rounds(["a", "b"]), [1, 1]);
}

#[test]
fn an_automatic_step_waits_for_nobody_while_all_is_calm() {
    let mut table = Table::new("a..b");
    table.act_automatically("a", EAST);
    assert_eq!(table.told("a"), ["round 1 ack 1"]);
}

#[test]
fn one_who_answers_at_the_last_moment_soon_has_less_time_even_on_a_new_connection() {
    let mut table = Table::new("ab..!");
    let allowed = [(); 6].map(|()| table.round_with_b_after(9700));
    assert_eq!(allowed, [10_000, 10_000, 10_000, 5900, 4001, 4001]);
    table.host.disconnect(&"b", table.now);
    table.join("b", "b");
    assert_eq!(table.round_with_b_after(0), 4001);
    table.host.leave(&"b", true);
    table.join("b", "another name");
    assert_eq!(table.round_with_b_after(0), 5001);
    (0..4).for_each(|_| _ = table.round_with_b_after(0));
    assert_eq!(table.round_with_b_after(0), 10_000, "prompt rounds earn it back");
}

#[test]
fn one_who_takes_four_seconds_always_has_the_whole_time() {
    let mut table = Table::new("ab..!");
    assert!((0..50).all(|_| table.round_with_b_after(4000) == ROUND_MS));
}

#[test]
fn the_leaders_deadline_holds_at_once() {
    let mut table = Table::new("ab..!");
    table.act("a", Action::Wait);
    let mut lead = Lead::default();
    lead.round_seconds = Some(30);
    table.host.lead(&"a", &lead);
    table.host.advance(table.now);
    assert_eq!(table.told("b"), ["waiting b 10000", "waiting b 30000"]);
}

#[test]
fn allies_see_a_choice_change_and_go() {
    let mut table = Table::new(".a.b.!");
    table.act("a", EAST);
    table.act("a", WEST);
    table.host.cancel(&"a");
    table.host.advance(table.now);
    let steps = table.received("b").into_iter().filter_map(|it| match it {
        ServerMessage::Choices(it) => Some(it.heroes.first().map(|choice| choice.path[0].x)),
        _ => None,
    });
    assert_eq!(steps.collect::<Vec<_>>(), [Some(2), Some(0), None]);
    assert!(!table.received("a").iter().any(|it| matches!(it, ServerMessage::Choices(_))));
}

#[test]
fn a_seat_keeps_its_chat_limit_whoever_takes_it() {
    let mut table = Table::new("ab");
    for nth in 0..20 {
        (0..10).for_each(|_| table.host.relay(&"b", ServerMessage::Left, table.now));
        table.host.leave(&"b", true);
        table.join("b", &format!("name {nth}"));
    }
    let lines = |table: &mut Table| {
        table.received("a").iter().filter(|it| **it == ServerMessage::Left).count()
    };
    assert_eq!(lines(&mut table), 10);
    table.host.relay(&"a", ServerMessage::Left, table.now);
    assert_eq!(lines(&mut table), 1, "a flood silences nobody else");
}
