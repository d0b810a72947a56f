//! Gear that changes what a hero does, supplies, and finds that are choices.

use super::*;
use crate::Dungeon;

fn with(map: &str, gear: &'static str) -> Game {
    wearing(stage(map), gear)
}

/// The monsters have not moved while Ada put it on.
fn wearing(stage: Stage, gear: &'static str) -> Game {
    let mut game = stage.item(gear).play("knight");
    let (pack, dungeon) = (pack(), &mut game.dungeon);
    let item = pack.content.items.find(gear).unwrap();
    dungeon.heroes[0].inventory.equip(item, &pack.content);
    let floor = dungeon.floors.values_mut().next().unwrap();
    floor.relight(&mut dungeon.heroes, &pack.content, 8, true);
    game.stage(|_, _| {});
    game
}

#[test]
fn a_hook_pulls_its_victim_across_the_ground_between() {
    let mut game = with("@.ld", "hook");
    game.act(game.hit(0));
    assert_eq!((game.foe(0).pos(), game.statuses(0)), (at(1, 0), vec!["greased"]));
}

#[test]
fn a_maul_pushes_and_is_loud_and_a_sling_is_silent() {
    let mut game = with("@d.. ....", "maul");
    game.act(go(E));
    assert_eq!((game.foe(0).pos(), game.sounds()), (at(2, 0), vec!["1,0 11".to_owned()]));
    let mut game = with("@...D", "sling");
    game.act(game.hit(0));
    assert_eq!((game.lost(0), game.sounds()), (5, vec![]));
}

#[test]
fn a_brand_lights_the_oil_under_its_victim() {
    let mut game = wearing(stage("@.d").ground("oil", 2, 0), "brand");
    game.act(go(E));
    game.act(go(E));
    assert_eq!(game.ground_at(2, 0), ["fire"]);
}

#[test]
fn a_staff_freezes_the_soaked_and_a_bow_is_weak_up_close() {
    let mut game = stage("@.d").status("soaked").play("wizard");
    game.act(game.hit(0));
    assert_eq!(game.statuses(0), ["brittle"]);
    let mut game = stage("d@....d").play("ranger");
    game.act(game.hit(0));
    game.act(game.hit(1));
    assert_eq!([0, 1].map(|it| game.lost(it)), [3, 5]);
}

#[test]
fn what_is_worn_changes_the_noise_of_a_step() {
    for (gear, sounds) in
        [("felt_boots", &[][..]), ("ringing_mail", &["1,0 4"]), ("anchor_stone", &["1,0 4"])]
    {
        let mut game = with("@.", gear);
        game.act(go(E));
        assert_eq!(game.sounds(), sounds, "{gear}");
    }
}

#[test]
fn some_gear_keeps_a_status_off() {
    for (map, gear) in [("@w", "oilskin"), ("@l", "goose_feather")] {
        let mut game = with(map, gear);
        game.act(go(E));
        assert_eq!(game.own_statuses(ADA), NOTHING, "{gear}");
    }
}

#[test]
fn lamps_differ_in_reach_and_in_flame() {
    let lit = |gear| {
        let game = wearing(stage("@...").dark(), gear);
        (0..4).filter(|&x| game.floor().is_lit(at(x, 0))).count()
    };
    assert_eq!(["storm_lantern", "glow_jar", "bat_skull", "brand"].map(lit), [3, 2, 1, 3]);
    let mut game = with("@y", "glow_jar");
    game.act(go(E));
    assert_eq!(game.ground_at(1, 0), ["gas"]);

    let mut game = with("@..dd", "mirror_lamp");
    for action in [Action::Hood, Wait, Action::Hood] {
        game.act(action);
    }
    assert_eq!([0, 1].map(|it| game.statuses(it)), [vec!["dazzled"], vec![]]);
}

#[test]
fn a_third_charm_takes_the_place_of_the_first() {
    let charms = ["hourglass", "lodestone", "tin_bell"];
    let mut game = charms.into_iter().fold(stage("@"), Stage::item).play("knight");
    charms.into_iter().for_each(|charm| drop(game.act(equip(charm))));
    let worn = charms.map(|it| game.client(ADA).sheet.item(it).unwrap().equipped);
    assert_eq!(worn, [false, true, true]);
}

/// Released clients take all that is worn for armour, and would ask for ever.
#[test]
fn a_charm_can_be_enchanted_as_armour_can() {
    let mut game = wearing(stage("@").item("enchant_scroll"), "hourglass");
    game.act(enchant("hourglass"));
    assert_eq!(game.client(ADA).sheet.stats.defense, pack().content.gear.enchantment);
}

#[test]
fn charms_bend_rests_fire_and_distance() {
    let mut game = with("@d", "hourglass");
    game.act(ability(2, 1, 0));
    assert_eq!(game.ready_in(ADA), [0, 3]);
    let mut game = with("@f", "salamander_tooth");
    game.act(go(E));
    assert_eq!(game.health(ADA), 99);
    let mut game = with("@...d", "lodestone");
    game.act(call_out(4, 0));
    assert_eq!(game.foe(0).pos(), at(2, 0));
}

#[test]
fn each_supply_leaves_its_ground_and_its_status() {
    for (item, ground, statuses) in [
        ("oil_flask", "oil", &["greased"][..]),
        ("water_skin", "water", &["soaked"]),
        ("frost_vial", "ice", &[]),
        ("smoke_pot", "smoke", &[]),
        ("stink_pot", "gas", &["coughing"]),
        ("spore_bag", "glowcaps", &["glowing"]),
        ("jar_of_glass", "shards", &[]),
        ("noisemaker", "ticking", &[]),
        ("net", "", &["pinned"]),
        ("flash_powder", "", &["dazzled", "steady"]),
    ] {
        let mut game = stage("@...d").item(item).play("knight");
        game.act(throw(item, at(4, 0)));
        let mut gained = game.statuses(0);
        gained.sort_unstable();
        assert_eq!(
            (game.ground_at(4, 0).concat().as_str(), &gained[..]),
            (ground, statuses),
            "{item}"
        );
    }
}

#[test]
fn a_mending_flask_can_be_thrown_to_a_friend() {
    let mut game = stage("@...@").item("mending_flask").play("knight wizard");
    game.set_health(BO, 50);
    game.act(throw("mending_flask", at(4, 0)));
    assert_eq!(game.health(BO), 72);
}

#[test]
fn most_finds_are_choices_and_taking_one_leaves_the_others_for_friends_only() {
    let mut game = Game::around(
        Dungeon::with_pack("test", "1", Pack::warren(), &Practice::default()).unwrap(),
    );
    game.join(ADA);
    game.join(BO);
    let loot = game.floor().loot.clone();
    assert!(loot.iter().filter(|it| it.choice.is_some()).count() * 2 > loot.len());

    let taken = loot.iter().find(|it| it.choice.is_some()).unwrap();
    game.dungeon.heroes[0].body.pos = taken.pos;
    game.dungeon.apply(Input::Round(vec![(game.id(ADA), PickUp)])).unwrap();
    let left_for = |name| {
        let set = game.floor().loot.iter().filter(|it| it.choice == taken.choice);
        let hero = game.dungeon.heroes.iter().find(|it| it.name == name).unwrap();
        set.filter(|it| it.is_for(hero, game.dungeon.content())).count()
    };
    assert!(left_for(ADA) == 0 && left_for(BO) >= 2);
}
