//! Weapons, armour, missiles, draughts and scrolls, and picking them up.

use super::game::item;
use super::prelude::*;
use crate::world::find::Find;

fn equipped(map: &str, item: &'static str) -> Game {
    let mut game = Game::carrying(map, &[item]);
    game.act(equip(item));
    game
}

#[test]
fn a_dagger_strikes_the_unaware_harder() {
    let mut game = equipped("@B", "dagger");
    assert_eq!(game.act(go(E)), ["Ada ambushes brute 6", "brute noticed"]);
    assert_eq!(game.act(go(E))[0], "Ada hits brute 5");
}

#[test]
fn a_spear_strikes_from_two_steps() {
    let mut game = equipped("@.G.A", "spear");
    assert_eq!(game.refusal(ADA, game.attack("archer")), Refusal::OutOfRange(2));
    assert_eq!(game.act(game.attack("goblin"))[0], "Ada hits goblin 5");
}

#[test]
fn an_axe_sweeps_every_enemy_around_and_no_ally() {
    let mut game = equipped("E@B. .@.G", "axe");
    let mut blows = game.act(go(E));
    blows.retain(|event| event.starts_with(ADA));
    assert_eq!(blows, ["Ada hits brute 6", "Ada hits eel 6"]);
}

#[test]
fn mail_stops_more_than_leather_but_is_clumsy_and_loud() {
    let wearing = |armour: &'static str| {
        let mut game = Game::tuned("@+G", "hero.dodge = 20\ntribe.wake = 50", |request| {
            request.items.push(armour.into());
        });
        game.act(equip(armour));
        game.act(go(E));
        game.repeat(9, Wait);
        let stats = game.client(ADA).sheet.stats;
        (stats.defense, stats.dodge, game.states()[0])
    };
    assert_eq!(wearing("leather_armour"), (1, 25, Asleep));
    assert_eq!(wearing("mail_armour"), (6, 5, Hunting));
}

#[test]
fn a_knife_flies_over_allies_hits_the_first_enemy_and_can_be_fetched() {
    let mut game = Game::carrying("@@CG", &["knife"]);
    assert_eq!(
        game.act(throw("knife", at(3, 0))),
        ["missile knife", "Ada hits scout 5", "scout died"]
    );
    assert_eq!((game.count(ADA, "knife"), game.view(BO).loot.len()), (0, 0));
    assert_eq!(game.repeat(2, go(E)), ["Ada picked_up 1 knife"]);
}

#[test]
fn a_knife_thrown_over_deep_water_comes_to_rest_on_the_shore() {
    let mut game = Game::carrying("@.==", &["knife"]);
    game.act(throw("knife", at(3, 0)));
    assert_eq!(game.view(ADA).loot[0].pos(), at(1, 0));
}

#[test]
fn a_firebomb_burns_even_a_monster_that_steps_out_of_it() {
    let mut game = Game::carrying("@...g..", &["firebomb"]);
    assert_eq!(
        game.act(throw("firebomb", at(3, 0))),
        ["missile firebomb", "goblin noticed", "goblin burned 3"]
    );
    assert_eq!(game.picture(), ["@.!!!g."]);
    assert_eq!(game.repeat(2, Wait), ["goblin burned 3", "goblin burned 3", "goblin died"]);
    assert_eq!(game.dungeon.heroes[0].kills, 1);
}

#[test]
fn a_draught_heals_up_to_full_health_and_waiting_does_not() {
    let mut game = Game::carrying("@", &["healing_draught"; 2]);
    game.set_health(ADA, 50);
    game.repeat(20, Wait);
    assert_eq!(game.act(drink()), ["Ada used healing_draught", "Ada healed 35"]);
    assert_eq!(game.act(drink())[1], "Ada healed 15");
    assert_eq!(game.count(ADA, "healing_draught"), 0);
}

#[test]
fn a_blink_crosses_water_and_enemies() {
    let mut game = Game::carrying("@=G.", &["blink_scroll"]);
    assert_eq!(game.act(blink(at(3, 0))), ["Ada used blink_scroll"]);
    assert_eq!(game.picture(), [".=g@"]);
}

#[test]
fn an_enchantment_stays_with_gear_that_is_dropped_and_taken_again() {
    let mut game = Game::carrying("@.", &["axe", "enchant_scroll"]);
    let attack = |game: &Game| game.client(ADA).sheet.stats.attack;
    game.act(equip("axe"));
    game.act(enchant("axe"));
    assert_eq!(attack(&game), 7);
    assert_eq!(game.act(put_down("axe")), ["Ada dropped axe"]);
    assert_eq!(attack(&game), 4);
    game.act(go(E));
    assert_eq!(game.act(go(W)), NOTHING, "what was dropped is not taken by stepping on it");
    assert_eq!(game.act(PickUp), ["Ada picked_up 1 axe", "Ada equipped axe"]);
    assert_eq!(attack(&game), 7);
}

#[test]
fn what_does_not_fit_in_the_pack_stays_on_the_floor() {
    let mut game = Game::carrying("@.", &["knife"; 2]);
    game.stage(|_, floor| floor.loot.push(Find::for_everyone(at(1, 0), item("knife"), 3)));
    assert_eq!(game.act(go(E)), ["Ada picked_up 1 knife"]);
    assert_eq!(game.view(ADA).loot[0].count, 2);
    assert_eq!(game.refusal(ADA, PickUp), Refusal::PackFull("knife"));
}

#[test]
fn each_hero_takes_its_own_copy_of_a_find_once() {
    let mut game = Game::new("@.@");
    game.stage(|_, floor| floor.loot.push(Find::for_everyone(at(1, 0), item("firebomb"), 1)));
    for dir in [E, W, E, W] {
        game.act(go(dir));
    }
    assert_eq!((game.view(ADA).loot.len(), game.view(BO).loot.len()), (0, 1));
    game.round([(BO, go(W))]);
    assert_eq!([ADA, BO].map(|name| game.count(name, "firebomb")), [1, 1]);
}
