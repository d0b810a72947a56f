//! A practice request is honoured in full, or refused.

use deepwarren_protocol::Stats;

use super::*;
use crate::Dungeon;

#[test]
fn a_map_can_set_class_cards_ground_light_loot_and_a_monsters_numbers() {
    let mut stage = stage("@.lg").lit("...*").card("encore").status("soaked");
    stage.0.loot.push(Placed::new("net", 1, 0));
    let goblin = &mut stage.0.monsters[0];
    (goblin.health, goblin.max_health, goblin.stats) =
        (Some(7), Some(9), Some(Stats::new(3, 2, 1, 0)));
    let game = stage.play("dwarf");
    let (sheet, view) = (&game.client(ADA).sheet, game.view(ADA));
    assert_eq!(
        (sheet.class.as_deref(), sheet.cards.stacks[0].alive.concat().as_str()),
        (Some("dwarf"), "encore")
    );
    assert_eq!((&*view.loot[0].kind, &*view.grounds[0].kind), ("net", "oil"));
    assert_eq!(view.dark.as_ref().unwrap().cells().count(), 1);
    let goblin = &view.actors[0];
    assert_eq!(
        (goblin.health, goblin.max_health, goblin.stats),
        (7, 9, Some(Stats::new(3, 2, 1, 0)))
    );
    assert_eq!(goblin.statuses, ["soaked"]);
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let changed = |change: fn(&mut Practice)| {
        let mut stage = stage("@#g");
        change(&mut stage.0);
        stage
    };
    for (pack, stage, cause) in [
        (pack(), changed(|it| it.class = Some("bard".into())), "knight"),
        (pack(), stage("@").card("attack"), "`cards`"),
        (pack(), stage("@").card("joker"), "encore"),
        (pack(), stage("@#").ground("oil", 1, 0), "cannot be on that tile"),
        (pack(), stage("@l").ground("ice", 1, 0), "shares its cell"),
        (pack(), stage("@").lit(".*"), "beyond the map"),
        (pack(), stage("@g").status("bored"), "soaked"),
        (pack(), changed(|it| it.monsters[0].health = Some(0)), "`health`"),
        (pack(), changed(|it| it.loot.push(Placed::new("net", 1, 0))), "cannot be on that tile"),
        (
            pack(),
            changed(|it| (it.map, it.monsters, it.light) = (None, vec![], Some(vec![]))),
            "`light`",
        ),
        (Pack::classic(), stage("@").dark(), "no darkness"),
        (Pack::classic(), changed(|it| it.class = Some("knight".into())), "hero"),
    ] {
        let error = Dungeon::with_pack("test", "1", pack, &stage.0).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
