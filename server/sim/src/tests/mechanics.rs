//! What packs can do that `classic` does not, and the limits that hold whatever a pack says.

use deepwarren_protocol::{HazardKind, PracticeMonster};

use super::game::modded;
use super::prelude::*;
use crate::content::limits;

const POISON: &str = r#"
[statuses.poisoned]
lingers = 1
rules.sting = { on = "round", shape = "self", do = [{ harm.damage = "power" }] }
"#;

fn game(map: &str, rows: &str) -> Game {
    carrying(map, rows, &[])
}

fn carrying(map: &str, rows: &str, items: &[&'static str]) -> Game {
    Game::of_pack(map, modded(rows), |it| it.items = items.iter().map(|&it| it.into()).collect())
}

#[test]
fn a_monster_that_is_like_another_fights_as_it_does_with_its_own_numbers() {
    let pack = modded("[monsters.rat]\nlike = 'goblin'\nhealth = 3\nattack = 1");
    let mut game =
        Game::of_pack("@..", pack, |it| it.monsters = vec![PracticeMonster::new("rat", 2, 0)]);
    assert_eq!(game.repeat(2, Wait), ["rat noticed", "rat hits Ada 1"]);
    assert_eq!(game.act(go(E)), ["Ada hits rat 4", "rat died"]);
}

#[test]
fn a_status_works_each_round_until_it_wears_off_and_is_named_in_views() {
    let bite = r#"monsters.goblin.rules.bite = { if.within = 1, times = 1, do = [{ apply = { status = "poisoned", power = 5 } }] }"#;
    let mut game = game("@g", &[bite, POISON].concat());
    assert_eq!(game.act(Wait), ["goblin noticed", "Ada afflicted poisoned", "Ada hurt poisoned 5"]);
    assert_eq!(game.view(ADA).you.statuses, ["poisoned"]);
    assert_eq!(game.act(Wait), ["goblin hits Ada 2", "Ada hurt poisoned 5"]);
    assert_eq!(game.view(ADA).you.statuses, NOTHING);
    assert_eq!(game.act(Wait), ["goblin hits Ada 2"]);
}

#[test]
fn a_hero_earns_the_kill_of_a_status_that_it_gave() {
    let dart =
        r#"items.knife.rules.hit.do = [{ apply = { status = "poisoned", power = "power" } }]"#;
    let mut game = carrying("@..G", &[dart, POISON].concat(), &["knife"]);
    game.act(throw("knife", at(3, 0)));
    assert!(game.act(Wait).contains(&"goblin died".to_owned()));
    assert_eq!(game.dungeon.heroes[0].kills, 1);
}

#[test]
fn what_a_hero_throws_heals_an_ally_and_never_harms_one() {
    let flask = r#"items.firebomb.rules.burst.do = [{ harm.damage = 3 }, { mend = 1 }]"#;
    let mut game = carrying("@.@G", flask, &["firebomb"]);
    game.set_health(BO, 50);
    let events = game.act(throw("firebomb", at(2, 0)));
    assert_eq!(events[1..4], ["Bo healed 1", "goblin hurt firebomb 3", "goblin healed 1"]);
}

#[test]
fn armour_and_cards_react_only_once_worn_or_placed() {
    let rows = r#"
        items.mail_armour.rules.thorns = { on = "struck", do = [{ harm.damage = 8 }] }
        cards.attack.rules.feast = { on = "kill", shape = "self", do = [{ mend = "power" }] }"#;
    let mut game = Game::of_pack("g@", modded(rows), |request| {
        (request.items, request.experience) = (vec!["mail_armour".into()], 10);
    });
    assert_eq!(game.act(Wait), ["goblin noticed", "goblin hits Ada 2"]);
    let mut unplaced = game.clone();
    let thorns = [
        "Ada equipped mail_armour",
        "goblin hits Ada 1",
        "goblin hurt mail_armour 8",
        "goblin died",
    ];
    assert_eq!(unplaced.act(equip("mail_armour")), thorns);

    game.act(Draw);
    game.act(Action::Place { stack: 1 });
    let gain = game.client(ADA).sheet.cards.stacks[0].total;
    assert_eq!(game.act(equip("mail_armour"))[4..], [format!("Ada healed {gain}")]);
}

#[test]
fn a_new_mark_is_shown_as_its_hazard_with_its_own_id() {
    let rows = "marks.web.like = 'smash'\nmonsters.brute.rules.smash.mark = 'web'";
    let mut game = game("... .@b ...", rows);
    game.act(Wait);
    let hazard = &game.view(ADA).hazards[0];
    assert_eq!((hazard.kind, hazard.id.as_deref()), (HazardKind::Smash, Some("web")));
}

#[test]
fn two_rules_that_answer_each_other_fire_once_each() {
    let rows = r#"
        items.mail_armour.rules.riposte = { on = "struck", do = [{ strike = {} }] }
        monsters.brute.rules.riposte = { on = "struck", do = [{ strike = {} }] }"#;
    let mut game = carrying("@B", rows, &["mail_armour"]);
    game.act(equip("mail_armour"));
    let blows: Vec<_> = game.act(go(E)).into_iter().filter(|it| it.contains("hits")).collect();
    assert_eq!(blows, ["Ada hits brute 4", "brute hits Ada 1", "Ada hits brute 4"]);
}

#[test]
fn a_chain_of_deaths_ends_at_its_limit() {
    let rows = r#"
        hero.attack = 99
        sight = 20
        monsters.goblin.rules.burst = { on = "die", shape = "ring", do = [{ harm.damage = 9 }] }"#;
    let mut game = game("@GGGGGGGGGGGGGG", rows);
    let deaths = game.act(go(E)).into_iter().filter(|it| it == "goblin died");
    assert_eq!(deaths.count(), 1 + limits::CHAIN);
}

#[test]
fn monsters_that_breed_and_litter_without_end_stop_at_the_floors_limits() {
    let rows = r#"
        [monsters.goblin.rules]
        breed = { on = "round", times = 1, do = [{ spawn = [["goblin", "goblin", "goblin", "goblin", "goblin", "goblin"]] }] }
        litter = { on = "round", do = [{ drop = "knife" }] }
        strike.remove = true
        close.remove = true"#;
    let map = format!("@g{} {}", ".".repeat(58), format!("{} ", ".".repeat(60)).repeat(39));
    let mut dungeon = Game::of_pack(&map, modded(rows), |it| it.sight = Some(64)).dungeon;
    let ada = dungeon.hero_named(ADA).unwrap();
    for _ in 0..60 {
        dungeon.apply(Input::Round(vec![(ada, Wait)])).unwrap();
    }
    let floor = &dungeon.floors[&1];
    assert_eq!(
        (floor.monsters.len(), floor.loot.len()),
        (limits::FLOOR_MONSTERS, limits::FLOOR_LOOT)
    );
}

#[test]
fn a_round_ends_when_its_work_is_used_up() {
    let rows = r#"monsters.goblin.rules.din = { on = "round", shape.burst = 8, do = [{ harm.damage = 0 }] }"#;
    let map = format!("@{} {}", "G".repeat(15), format!("{} ", "G".repeat(16)).repeat(15));
    let mut game = Game::of_pack(&map, modded(rows), |it| it.sight = Some(30));
    let most = (limits::ROUND_WORK / limits::ACTOR_WORK) as usize;
    assert!((most / 2..most).contains(&game.act(Wait).len()));
}
