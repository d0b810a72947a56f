//! Spectators are sent what one hero's player is sent, and change nothing.

use super::*;

#[test]
fn a_spectator_gets_just_its_heros_messages_bar_rejections() {
    let mut table = Table::new("!..ab...........c");
    table.host.watch(&"fan", Some("B")).unwrap();
    assert_eq!(table.told("fan"), ["round 0 ack 0"]);
    table.act("c", Action::Wait);
    table.act("b", Action::Descend);
    table.act("b", EAST);
    table.act("a", Action::Wait);
    table.host.leave(&"b", true);
    let mut players = table.received("b");
    assert!(matches!(players.remove(0), ServerMessage::Rejected(_)));
    assert!(matches!(players.last(), Some(ServerMessage::Ended(_))));
    assert_eq!(table.received("fan"), players);
    assert_eq!(table.host.spectators().count(), 0);
}

#[test]
fn a_spectator_is_never_awaited_and_cannot_act_speak_or_give_up() {
    let mut table = Table::new("a..!");
    table.host.watch(&"fan", None).unwrap();
    let before = table.host.dungeon().clone();
    table.act("fan", EAST);
    table.host.relay(&"fan", ServerMessage::Left, table.now);
    assert!(table.host.leave(&"fan", true));
    assert!(*table.host.dungeon() == before && table.received("a").is_empty());

    table.host.watch(&"fan", None).unwrap();
    table.act("a", Action::Wait);
    assert_eq!(table.rounds(["a"]), [1]);
}

#[test]
fn a_dungeon_takes_only_so_many_spectators_and_only_of_its_own_heroes() {
    let mut table = Table::new("a");
    assert_eq!(table.host.watch(&"fan", Some("z")).unwrap_err().code, ErrorCode::NotFound);
    (0..64).for_each(|_| table.host.watch(&"fan", None).unwrap());
    assert_eq!(table.host.watch(&"late", None).unwrap_err().code, ErrorCode::DungeonFull);
    table.host.disconnect(&"fan", table.now);
    assert_eq!(table.host.watch(&"late", None), Ok(()));
}
