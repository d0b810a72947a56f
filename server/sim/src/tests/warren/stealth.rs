//! Ambushes, what draws monsters, and the breather that ends a fight.

use super::*;

#[test]
fn an_ambush_needs_a_neighbour_and_a_kill_by_one_wakes_nobody() {
    let shot = |map, health| {
        let mut game = stage(map).health(health).item("bow").play("dwarf");
        game.act(equip("bow"));
        game.act(game.hit(0));
        game
    };
    assert_eq!(shot("@DD", 10).states(), [MonsterState::Asleep]);
    assert_eq!(shot("@.DD", 1).states(), [MonsterState::Hunting]);
    assert_eq!(shot("@.D", 100).lost(0), 5);
}

#[test]
fn a_din_brings_goblins_for_each_hero_who_hears_it_and_they_do_not_grow() {
    let room = "......  .@....  .@....  ......";
    let mut game = stage(room).ground("shards", 2, 1).play("knight wizard");
    game.stage(|_, floor| floor.custom = false);
    game.act(go(E));
    assert_eq!(game.seen(ADA).len(), 4);
    game.act(Wait);
    assert_eq!(
        (game.monster("goblin").body.health.max(), game.monster("goblin").experience),
        (5, 0)
    );

    let mut deaf =
        stage(room).ground("shards", 2, 1).ware("pact_of_silence", 1, 1, 0).play("wizard");
    deaf.act(PickUp);
    deaf.act(go(E));
    assert!(deaf.seen(ADA).is_empty());
}

#[test]
fn lamplight_round_a_corner_draws_a_wanderer() {
    for (hoods, is_drawn) in [(false, true), (true, false)] {
        let mut game =
            stage("@#####  ......").monster("goblin", 5, 1).status("pinned").dark().play("knight");
        if hoods {
            game.act(Action::Hood);
        }
        game.act(Wait);
        assert_eq!((game.sees(ADA, 0), !game.foe(0).is_unaware()), (false, is_drawn));
    }
}

#[test]
fn a_foe_that_is_called_out_takes_more_from_the_callers_friends_alone() {
    let mut game = stage("@d@").play("knight knight");
    game.act(Wait);
    game.act(call_out(1, 0));
    game.round([(BO, game.hit(0))]);
    assert_eq!(game.lost(0), 8);
    game.act(game.hit(0));
    assert_eq!(game.lost(0), 8 + 5);

    let mut alone = stage("@d").play("knight");
    alone.act(call_out(1, 0));
    assert!(alone.statuses(0).is_empty());
}

#[test]
fn the_kill_that_ends_a_fight_gives_a_breather_and_brings_back_a_knife() {
    let rested =
        Pack::read("name = 'rested'\nextends = 'test'\nhero.breather = 30", &[pack()], &NoArt)
            .unwrap();
    let mut game = Game::empty(Arc::new(rested), &stage("d@.d").health(1).0);
    game.join(ADA);
    game.set_health(ADA, 50);
    game.act(throw("knife", at(3, 0)));
    assert_eq!((game.health(ADA), game.count(ADA, "knife")), (50, 0));
    game.act(go(W));
    assert_eq!((game.health(ADA), game.count(ADA, "knife")), (65, 1));
}

#[test]
fn gear_and_charms_do_what_they_say() {
    let struck_in = |item| {
        let mut game = stage("@r").item(item).play("wizard");
        game.act(equip(item));
        game
    };
    assert!(struck_in("ringing_mail").sounds().contains(&"1,0 11".to_owned()));
    assert_eq!(struck_in("fur_cloak").statuses(0), ["soaked"]);
    assert_eq!(struck_in("tin_bell").view(ADA).you.shield, 3);

    let mut anchored = stage("@.d").item("anchor_stone").play("wizard");
    anchored.act(equip("anchor_stone"));
    anchored.act(Wait);
    assert_eq!(anchored.view(ADA).you.shield, 2);
}
