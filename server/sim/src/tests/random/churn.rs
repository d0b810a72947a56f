//! No coming and going, under any names, leaves a party stronger than staying would.

use std::collections::BTreeMap;

use deepwarren_protocol::{Action, ActorId, Dir, Pos};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{arena, for_seeds, players};
use crate::tests::game::{ADA, Game, item};
use crate::tests::prelude::{enchant, equip, give, put_down};
use crate::world::find::Find;
use crate::{Dungeon, Input};

const FINDS: [&str; 4] = ["axe", "enchant_scroll", "firebomb", "healing_draught"];

/// The sum of each thing that makes the heroes strong, and the best weapon among them.
fn strength(dungeon: &Dungeon) -> BTreeMap<String, i32> {
    let mut totals = BTreeMap::from([("experience".to_owned(), dungeon.ledger.experience as i32)]);
    for hero in &dungeon.heroes {
        let mut add = |what: &str, amount| *totals.entry(what.to_owned()).or_default() += amount;
        add("health", hero.body.health.now());
        add("cards placed", (0..6).map(|stack| hero.cards.added_by(stack)).sum());
        add("draws", hero.cards.draws(dungeon.ledger.level(&dungeon.content().growth)) as i32);
        for (item, bundle) in hero.inventory.bundles() {
            add(item.name(), bundle.count as i32);
            add("enchantments", bundle.enchantment as i32);
        }
        let best = hero.inventory.bundles().map(|(_, it)| it.enchantment as i32).max();
        let most = totals.entry("best enchantment".to_owned()).or_default();
        *most = best.unwrap_or(0).max(*most);
    }
    totals
}

fn assert_no_stronger(churned: &Dungeon, stayed: &Dungeon) {
    let limits = strength(stayed);
    for (what, amount) in strength(churned) {
        assert!(
            amount <= limits.get(&what).copied().unwrap_or(0),
            "{what} is {amount}: {limits:?}"
        );
    }
}

/// A join under an old or a new name, a giving up, a leaving or a return. The party stays within
/// `size`, and somebody stays on their feet.
fn churn(rng: &mut ChaCha8Rng, game: &mut Game, size: usize) {
    let heroes = &game.dungeon.heroes;
    let id = heroes.choose(rng).unwrap().id;
    let others_live = heroes.iter().any(|it| it.id != id && it.fall.is_none());
    let input = match rng.random_range(0..6) {
        0..3 if heroes.len() < size => Input::Join(format!("Name {}", rng.random_range(0..20))),
        0..4 if others_live => Input::Abandon(id),
        4 => Input::GoAway(id),
        _ => Input::ComeBack(id),
    };
    let _ = game.apply(input);
}

/// The hero takes all that lies about, and makes the most of it.
fn plunder(game: &mut Game, id: ActorId) {
    let _ = game.apply(Input::ComeBack(id));
    let pos = game.dungeon.heroes.iter().find(|it| it.id == id).unwrap().pos();
    let to_the_finds = pos.dir_to(Pos::new(1, 1)).unwrap_or(Dir::N);
    let steps = [Action::Move { dir: to_the_finds }, Action::PickUp, equip("axe"), enchant("axe")];
    for action in steps.into_iter().skip(usize::from(pos == Pos::new(1, 1))) {
        game.apply(Input::Round(vec![(id, action)])).unwrap();
    }
}

#[test]
fn names_that_take_turns_to_loot_and_hand_over_gain_nothing() {
    for_seeds(60, |rng, party| {
        let (mut stayed, size) = (Game::new("@.. ... ..."), party + 1);
        stayed.set_health(ADA, 64);
        stayed.stage(|_, floor| {
            floor.loot.extend(FINDS.map(|it| Find::for_everyone(Pos::new(1, 1), item(it), 1)));
        });
        let mut churned = stayed.clone();
        (1..size).for_each(|nth| stayed.join(&format!("Friend {nth}")));
        for id in stayed.dungeon.heroes().map(|(id, _)| id).collect::<Vec<_>>() {
            plunder(&mut stayed, id);
        }
        assert_eq!(strength(&stayed.dungeon)["enchantments"], size as i32);
        for _ in 0..80 {
            churn(rng, &mut churned, size);
            let [id, other] = [(); 2].map(|()| churned.dungeon.heroes.choose(rng).unwrap().id);
            let gift = *FINDS.choose(rng).unwrap();
            match rng.random_range(0..4) {
                0 => plunder(&mut churned, id),
                1 => drop(churned.apply(Input::Round(vec![(id, give(gift, other))]))),
                2 => drop(churned.apply(Input::Round(vec![(id, put_down(gift))]))),
                _ => {}
            }
            let mut used_up = churned.clone();
            for id in churned.dungeon.heroes().map(|(id, _)| id) {
                plunder(&mut used_up, id);
            }
            assert_no_stronger(&used_up.dungeon, &stayed.dungeon);
        }
    });
}

#[test]
fn at_any_moment_of_any_game_coming_and_going_gains_nothing() {
    let mut rejoined = 0;
    for_seeds(100, |rng, party| {
        let mut game = arena::for_parties(rng);
        (0..=party).for_each(|nth| drop(game.apply(Input::Join(format!("Hero {nth}")))));
        for _ in 0..rng.random_range(0..120) {
            match players::next_input(rng, &game.dungeon, party) {
                Input::Round(choices) if choices.iter().any(|it| it.1 == Action::Descend) => {}
                input @ (Input::Round(_) | Input::Free(..)) => drop(game.apply(input)),
                _ => {}
            }
        }
        let stayed = game.dungeon.clone();
        for _ in 0..40 * usize::from(!stayed.is_over()) {
            churn(rng, &mut game, stayed.heroes.len());
            assert_no_stronger(&game.dungeon, &stayed);
        }
        rejoined += game.dungeon.joined - stayed.joined;
    });
    assert!(rejoined > 200, "only {rejoined}");
}
