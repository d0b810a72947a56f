//! What a hero is told that an action would do.

use super::*;

#[test]
fn a_preview_gives_cells_pushes_damage_and_who_is_caught_and_changes_nothing() {
    let mut game = stage("@d.d.").play("knight");
    let before = game.dungeon.clone();
    let preview = game.dungeon.preview(game.id(ADA), &ability(2, 1, 0)).unwrap();
    assert!(game.dungeon == before);
    let caught = preview.caught.iter().map(|it| (it.least, it.most, it.to, it.statuses.concat()));
    let reeling = || "reeling".to_owned();
    assert_eq!(
        caught.collect::<Vec<_>>(),
        [(8, 8, Some(at(2, 0)), reeling()), (3, 3, None, reeling())]
    );
    assert_eq!((preview.cells, preview.loudness), (vec![at(1, 0)], 5));
    game.act(ability(2, 1, 0));
    assert_eq!([0, 1].map(|it| game.lost(it)), [8, 3]);
}

#[test]
fn a_throw_in_classic_is_foretold_with_its_own_numbers() {
    let game = Game::carrying("@..b.", &["knife", "firebomb"]);
    let preview = |action| game.dungeon.preview(game.id(ADA), &action).unwrap();
    let bomb = preview(throw("firebomb", at(3, 0)));
    assert_eq!((bomb.grounds.len(), bomb.caught[0].statuses.concat()), (3, "burning".to_owned()));
    let mut thrown = game.clone();
    thrown.act(throw("firebomb", at(3, 0)));
    assert_eq!((bomb.caught[0].least, bomb.caught[0].most), (thrown.lost(0), thrown.lost(0)));
    assert!(preview(throw("knife", at(3, 0))).caught[0].least > 0);
    assert!(preview(throw("knife", at(9, 9))).refusal.is_some());
}

#[test]
fn a_preview_knows_nothing_that_the_hero_does_not() {
    let preview = |row| {
        let game = stage(&format!("####### #{row}# #######")).play("dwarf");
        game.dungeon.preview(game.id(ADA), &ability(1, 2, 1))
    };
    assert_eq!(preview("@##.D"), preview("@#Dl."));
    assert_eq!(preview("@##.D"), preview("@####"));
}

#[test]
fn a_preview_reaches_a_foe_across_cells_that_the_hero_has_never_seen() {
    let in_the_dark = stage("@.....d").lit("......*");
    let past_tall_grass = stage("......@ ..d.&&#");
    for (hall, x, y) in [(in_the_dark, 6, 0), (past_tall_grass, 2, 1)] {
        let mut game = hall.play("wizard");
        let preview = game.dungeon.preview(game.id(ADA), &ability(1, x, y)).unwrap();
        game.act(ability(1, x, y));
        assert_eq!(preview.caught.iter().map(|it| it.most).max(), Some(game.lost(0)));
        assert!(game.lost(0) > 0);
    }
}
