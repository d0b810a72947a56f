//! What a lone bot decides, on small maps.

use deepwarren_bot::Strategy::{self, Bump, Tactician};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, ClientMessage, Dir, Event, Pos, Practice};

use crate::stage::{Seat, Stage, map};

async fn staged(rules: &str, practice: Practice) -> (Stage, Seat) {
    let stage = Stage::plain(rules).await;
    let seat = stage.seat(ClientMessage::Practice(practice)).await;
    (stage, seat)
}

/// What a bot does until it has gone down the stairs.
async fn clear(strategy: Strategy, rules: &str, practice: Practice) -> (Vec<Action>, Seat) {
    let (_stage, mut seat) = staged(rules, practice).await;
    let depth = seat.game.floor().unwrap().depth;
    let actions = seat.play(strategy, |game| game.floor().unwrap().depth > depth).await;
    (actions, seat)
}

fn damage_taken(seat: &Seat) -> i32 {
    let you = seat.game.hero().unwrap().id;
    let damage = |event: &Event| match event {
        Event::Attack(attack) if attack.target == you => attack.damage,
        Event::Burned { actor, damage } if *actor == you => *damage,
        _ => 0,
    };
    seat.events.iter().map(damage).sum()
}

fn kills(seat: &Seat) -> usize {
    seat.events.iter().filter(|event| matches!(event, Event::Died { .. })).count()
}

fn uses(actions: &[Action], kind: &str) -> bool {
    actions.iter().any(
        |it| matches!(it, Action::Use { item, .. } | Action::Throw { item, .. } if item == kind),
    )
}

#[tokio::test]
async fn nobody_is_held_up_by_what_it_cannot_reach_or_catch() {
    let out_of_reach = ["@....>", "======", "==e===", "======", "..G..."];
    let ring = ["@.s.....", ".######.", ".......>"];
    for strategy in [Bump, Tactician] {
        clear(strategy, "", map(&out_of_reach, &[])).await;
        clear(strategy, "tactics.horn_delay = 1000", map(&ring, &[])).await;
    }
}

#[tokio::test]
async fn a_leader_who_guards_the_stairs_is_killed_first() {
    for strategy in [Bump, Tactician] {
        let (_, seat) = clear(strategy, "", map(&["@>...C"], &[])).await;
        assert_eq!(kills(&seat), 1);
    }
}

#[tokio::test]
async fn both_kill_the_king_and_take_his_crown() {
    for strategy in [Bump, Tactician] {
        let (_stage, mut seat) = staged("monsters.king.health = 4", map(&["@.K.."], &[])).await;
        let is_crowned = |game: &Game| game.hero().unwrap().item("crown").is_some();
        seat.play(strategy, is_crowned).await;
        assert_eq!(kills(&seat), 1);
    }
}

#[tokio::test]
async fn the_tactician_steps_out_of_every_smash_and_bump_does_not() {
    let room = ["......", "@..b.>", "......"];
    let (_, seat) = clear(Tactician, "", map(&room, &[])).await;
    assert_eq!((kills(&seat), damage_taken(&seat)), (1, 0));
    assert!(damage_taken(&clear(Bump, "", map(&room, &[])).await.1) > 0);
}

#[tokio::test]
async fn the_tactician_meets_a_pack_in_a_hallway() {
    let room = ["####.....g", "...+.@...g", "####....>g"];
    let (_stage, mut seat) = staged("", map(&room, &[])).await;
    // It knows the hallway only by having been there.
    for dir in [Dir::W, Dir::W] {
        seat.act(Action::Move { dir }).await;
    }
    let is_fighting = |game: &Game| game.view().unwrap().enemies().any(|it| it.health < 5);
    seat.play(Tactician, is_fighting).await;
    assert!(seat.game.view().unwrap().you.x < 4, "it fought in the doorway or the room");
}

#[tokio::test]
async fn the_tactician_takes_cover_from_an_archer() {
    let (_stage, mut seat) = staged("", map(&[":@.....a"], &[])).await;
    seat.act(Action::Wait).await;
    let actions = seat.play(Tactician, |game| game.view().unwrap().round == 3).await;
    assert_eq!(actions, [Action::Move { dir: Dir::W }, Action::Wait]);
}

#[tokio::test]
async fn a_spear_kills_a_goblin_before_it_can_strike() {
    let (actions, seat) =
        clear(Tactician, "items.spear_attack = 0", map(&["@.....g>"], &["spear"])).await;
    assert_eq!(actions[0], Action::Equip { item: "spear".into() });
    assert_eq!((kills(&seat), damage_taken(&seat)), (1, 0));
}

#[tokio::test]
async fn with_a_dagger_it_creeps_up_on_a_sleeper_and_keeps_its_knives() {
    let (actions, seat) = clear(Tactician, "", map(&["@...B.>"], &["dagger", "knife"])).await;
    assert!(seat.events.iter().any(|event| matches!(event, Event::Attack(it) if it.ambush)));
    assert!(!uses(&actions, "knife"));
}

#[tokio::test]
async fn a_thrown_knife_is_fetched_before_the_stairs_are_taken() {
    let (actions, seat) = clear(Tactician, "", map(&[">@....G"], &["knife"])).await;
    assert!(uses(&actions, "knife"));
    assert!(seat.game.hero().unwrap().item("knife").is_some());
}

#[tokio::test]
async fn a_firebomb_is_kept_for_a_crowd() {
    let (actions, _) = clear(Tactician, "", map(&[">@...G."], &["firebomb"])).await;
    assert!(!uses(&actions, "firebomb"));
    let (actions, _) = clear(Tactician, "", map(&[">@...GG"], &["firebomb"])).await;
    assert_eq!(actions[0], Action::Throw { item: "firebomb".into(), at: Pos::new(6, 1) });
}

#[tokio::test]
async fn it_drinks_only_when_hurt() {
    let duel = || map(&["@C>"], &["healing_draught"]);
    let chief = |attack| {
        format!(
            "monsters.chief = {{ health = 20, attack = {attack}, defense = 0, dodge = 0, crit = 0 }}"
        )
    };
    assert!(!uses(&clear(Tactician, &chief(1), duel()).await.0, "healing_draught"));
    assert!(uses(&clear(Tactician, &chief(20), duel()).await.0, "healing_draught"));
}

#[tokio::test]
async fn it_blinks_out_of_a_mob_that_would_kill_it() {
    let rules = "monsters.chief.attack = 25";
    let (_stage, mut seat) = staged(rules, map(&["c@c....."], &["blink_scroll"])).await;
    seat.act(Action::Wait).await;
    seat.play(Tactician, |game| game.view().unwrap().round == 2).await;
    assert_eq!(seat.game.view().unwrap().you.x, 8);
}

#[tokio::test]
async fn it_equips_its_best_gear_and_enchants_both_pieces() {
    let items = ["leather_armour", "mail_armour", "axe", "enchant_scroll", "enchant_scroll"];
    let (_, seat) = clear(Tactician, "", map(&["@>"], &items)).await;
    let worn = seat.game.hero().unwrap().items.iter().filter(|item| item.equipped);
    let worn: Vec<_> = worn.map(|item| (&*item.kind, item.enchantment)).collect();
    assert_eq!(worn, [("axe", 1), ("mail_armour", 1)]);
}

#[tokio::test]
async fn both_place_every_card_and_the_tactician_makes_more_runs() {
    let mut runs = Vec::new();
    for strategy in [Bump, Tactician] {
        let mut practice = map(&["@>"], &[]);
        practice.experience = 1_000_000;
        let (_, seat) = clear(strategy, "", practice).await;
        let cards = &seat.game.hero().unwrap().cards;
        assert_eq!((cards.draws, cards.table), (0, 0));
        runs.push(
            seat.events.iter().filter(|it| matches!(it, Event::Placed { run: true, .. })).count(),
        );
    }
    assert!(runs[0] < runs[1], "{runs:?}");
}
