//! Each ordinary monster's tactic, and the answer to it.

use super::prelude::*;

#[test]
fn goblins_strike_harder_in_a_pack() {
    let mut game = Game::new("g@g");
    assert_eq!(
        game.act(Wait),
        ["goblin noticed", "goblin noticed", "goblin hits Ada 3", "goblin hits Ada 3"]
    );
}

#[test]
fn a_pack_spreads_round_a_hero_in_the_open_and_queues_in_a_hallway() {
    let mut open = Game::new(".... @ggg ....");
    open.repeat(4, Wait);
    assert_eq!(open.act(Wait), ["goblin hits Ada 4"; 3]);
    let mut hallway = Game::new("@ggg");
    hallway.repeat(4, Wait);
    assert_eq!(hallway.act(Wait), ["goblin hits Ada 2"]);
}

#[test]
fn an_archer_comes_into_range_and_shoots_from_there() {
    let mut game = Game::new("@......a");
    assert_eq!(game.repeat(2, Wait), ["archer noticed", "missile arrow", "archer hits Ada 2"]);
    game.repeat(3, Wait);
    assert_eq!(game.picture(), ["@.....a."]);
}

#[test]
fn an_archer_backs_off_but_can_be_caught_and_then_only_stabs() {
    let mut game = Game::new("@.a.....");
    game.act(Wait);
    assert_eq!(game.picture(), ["@..a...."]);
    game.act(go(E));
    assert_eq!(game.act(go(E)), ["archer hits Ada 1"]);
    assert_eq!(game.act(go(E)), ["Ada hits archer 4"]);
}

#[test]
fn an_archer_has_no_shot_past_rubble_or_its_fellows() {
    for map in ["@:...a", "@E...a"] {
        let mut game = Game::new(map);
        assert_eq!(game.repeat(3, Wait), ["archer noticed"], "{map}");
    }
}

#[test]
fn a_shaman_shields_a_fellow_from_behind() {
    let mut game = Game::new("@g..s");
    assert_eq!(
        game.act(Wait),
        ["goblin noticed", "shaman noticed", "goblin hits Ada 2", "goblin shielded"]
    );
    assert_eq!(game.view(ADA).actors[0].shield, 3);
    assert_eq!(game.act(go(E)), ["Ada hits goblin 1", "goblin hits Ada 2"]);
    assert_eq!(game.repeat(2, Wait), ["goblin hits Ada 2", "goblin hits Ada 2", "goblin shielded"]);
    assert_eq!(game.picture(), ["@g..s"]);
}

#[test]
fn shamans_alone_shield_nobody_and_must_fight() {
    let mut game = Game::new("@.ss");
    assert_eq!(game.repeat(2, Wait), ["shaman noticed", "shaman noticed", "shaman hits Ada 2"]);
}

const OUTPOST: &str = "@.c.....................G";

#[test]
fn a_scout_runs_and_then_its_horn_brings_the_tribe() {
    let mut game = Game::new(OUTPOST);
    assert_eq!(game.repeat(4, Wait), ["scout noticed"]);
    assert_eq!((game.monster("scout").pos(), game.states()), (at(6, 0), vec![Fleeing, Asleep]));
    assert_eq!(game.act(Wait), ["scout alarm"]);
    assert_eq!(game.states(), [Hunting, Hunting]);
    assert_eq!(game.repeat(6, Wait), ["scout hits Ada 2"], "it blows once, and then fights");
}

#[test]
fn a_knife_stops_a_scout_before_the_alarm() {
    let mut game = Game::carrying(OUTPOST, &["knife"]);
    game.act(Wait);
    assert_eq!(
        game.act(throw("knife", at(3, 0))),
        ["missile knife", "Ada hits scout 5", "scout died"]
    );
    assert_eq!(game.repeat(6, Wait), NOTHING);
    assert_eq!(game.states(), [Asleep]);
}

#[test]
fn a_brute_smashes_the_cells_that_it_marked_a_round_before() {
    let mut game = Game::new(".... .@b. ....");
    assert_eq!(game.act(Wait), ["brute noticed", "brute wound_up smash"]);
    assert_eq!(game.picture(), [".!..", ".@b.", ".!.."]);
    assert_eq!(game.act(Wait), ["landed smash", "brute hits Ada 6"]);
    assert_eq!(game.view(ADA).hazards, []);
}

#[test]
fn a_smash_hits_the_brutes_own_fellows() {
    let mut game = Game::new(".E.. .@b. ....");
    game.act(Wait);
    assert_eq!(game.act(go(W)), ["landed smash", "brute hits eel 6"]);
}

#[test]
fn a_dead_brutes_blow_never_lands() {
    let mut game = Game::ruled(".@b", "hero.attack = 99");
    game.act(Wait);
    assert_eq!(game.act(go(E))[1..], ["brute died"]);
    assert_eq!(game.view(ADA).hazards, []);
}

#[test]
fn a_bomber_marks_a_cross_and_sets_it_alight() {
    let mut game = Game::new("...... .@...o ......");
    assert_eq!(game.act(Wait), ["bomber noticed", "bomber wound_up bomb"]);
    assert_eq!(game.picture(), [".!....", "!@!..o", ".!...."]);
    assert_eq!(game.act(Wait), ["missile bomb", "landed bomb", "Ada burned 3"]);
    assert_eq!(game.floor().coats.iter().count(), 5);
}

#[test]
fn a_bomber_wastes_no_bomb_on_a_hero_in_water_or_on_rubble() {
    for map in ["@~...o", "@:...o"] {
        assert_eq!(Game::new(map).act(go(E)), ["bomber noticed"], "{map}");
    }
}

#[test]
fn an_eel_bites_slips_away_and_comes_again() {
    let mut game = Game::new("@e==");
    assert_eq!(game.act(Wait), ["eel noticed", "eel hits Ada 2"]);
    assert_eq!(game.act(Wait), NOTHING);
    assert_eq!(game.picture(), ["@~e="]);
    assert_eq!(game.repeat(2, Wait), ["eel hits Ada 2"]);
}

#[test]
fn an_eel_cannot_reach_a_hero_a_step_from_the_shore() {
    let mut game = Game::new("@.~~e");
    assert_eq!(game.repeat(6, Wait), ["eel noticed"]);
    assert_eq!(game.picture(), ["@.e~~"]);
}

#[test]
fn an_eel_gives_up_on_a_hero_who_has_gone_inland() {
    let mut game = Game::slipping_away(".....@~~~e", at(1, 0), W);
    game.repeat(3, Wait);
    assert_eq!(game.states(), [Wandering]);
}
