//! Players who come and go, and act at random but with a purpose: to fight and to go down.

use deepwarren_protocol::{Action, ActorId, Dir, Pos};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::terrain::flood::flood;
use crate::terrain::tile::Tile;
use crate::world::hero::Hero;
use crate::{Dungeon, Input};

/// What happens next. Now and then it is something that will be refused.
pub fn next_input(rng: &mut ChaCha8Rng, dungeon: &Dungeon, party: usize) -> Input {
    let join = Input::Join(format!("Hero {}", rng.random_range(0..party)));
    let Some(hero) = dungeon.heroes.choose(rng) else { return join };
    let mut groups = dungeon.groups();
    groups.retain(|group| !group.playing.is_empty());
    match (rng.random_range(0..400), groups.choose(rng)) {
        (0, _) => Input::Abandon(hero.id),
        (1..10, _) => Input::GoAway(hero.id),
        (10..30, _) | (_, None) => Input::ComeBack(hero.id),
        (30..100, _) if dungeon.heroes.len() < party => join,
        (100..110, _) => Input::Free(hero.id, Action::Draw),
        (110..130, _) => Input::Free(hero.id, Action::Place { stack: rng.random_range(0..8) }),
        (130..136, _) => {
            Input::Round(dungeon.heroes.iter().map(|it| (it.id, whim(rng, dungeon, it))).collect())
        }
        (_, Some(group)) => {
            let mut choosers = group.playing.clone();
            choosers.retain(|_| !group.in_danger && rng.random() || rng.random_ratio(4, 5));
            Input::Round(choosers.iter().map(|&id| (id, choose(rng, dungeon, id))).collect())
        }
    }
}

/// Likewise, with the actions that the first release did not have, and more coming and going.
pub fn next_party_input(rng: &mut ChaCha8Rng, dungeon: &Dungeon, party: usize) -> Input {
    let mut input = next_input(rng, dungeon, party);
    let Input::Round(choices) = &mut input else { return input };
    for (id, action) in choices {
        let item = dungeon.content().items.ids().choose(rng).unwrap().name().into();
        match (rng.random_range(0..60), &*action) {
            (0, _) => return Input::Abandon(*id),
            (1..6, _) => {
                *action = Action::Give { item, to: dungeon.heroes.choose(rng).unwrap().id }
            }
            (6..20, &Action::Move { dir }) => *action = Action::Hurry { steps: vec![dir; 3] },
            _ => {}
        }
    }
    input
}

fn choose(rng: &mut ChaCha8Rng, dungeon: &Dungeon, id: ActorId) -> Action {
    let hero = dungeon.heroes.iter().find(|hero| hero.id == id).unwrap();
    let whims = if rng.random_ratio(1, 3) { 3 } else { 0 };
    let mut ideas: Vec<_> = (0..whims).map(|_| whim(rng, dungeon, hero)).collect();
    ideas.push(Action::Descend);
    ideas.extend(step_to_goal(dungeon, hero));
    ideas.extend((0..4).map(|_| whim(rng, dungeon, hero)));
    ideas.into_iter().find(|it| dungeon.check(id, it).is_ok()).unwrap_or(Action::Wait)
}

/// Towards a downed ally, an enemy in sight or the crown if any is near, else the stairs or a leader.
fn step_to_goal(dungeon: &Dungeon, hero: &Hero) -> Option<Action> {
    let floor = &dungeon.floors[&hero.depth];
    let downed = dungeon.heroes.iter().filter(|it| it.is_on(hero.depth) && !it.stands());
    let crowns = floor
        .loot
        .iter()
        .filter(|find| dungeon.content().items[find.item].wins)
        .map(|find| find.pos);
    let foes = floor.living().map(|(_, monster)| monster);
    let foes = foes.filter(|it| {
        dungeon.content().monsters[it.species].leader || hero.field.contains(it.pos())
    });
    let goals: Vec<_> =
        downed.map(Hero::pos).chain(crowns).chain(foes.map(|it| it.pos())).collect();
    let is_goal = |pos: Pos| goals.contains(&pos) || floor.tile(pos) == Tile::Stairs;
    let mut reach =
        flood(floor.tiles.bounds(), hero.pos(), 300, |pos| floor.tile(pos).is_walkable());
    Some(Action::Move { dir: hero.pos().dir_to(reach.find(|it| is_goal(it.pos))?.first)? })
}

/// Any action that takes a round, allowed or not.
pub fn whim(rng: &mut ChaCha8Rng, dungeon: &Dungeon, hero: &Hero) -> Action {
    let dir = *Dir::ALL.choose(rng).unwrap();
    let at = hero.pos().offset(rng.random_range(-4..=4), rng.random_range(-4..=4));
    let [item, gear] =
        [(); 2].map(|()| dungeon.content().items.ids().choose(rng).unwrap().name().into());
    match rng.random_range(0..16) {
        0 => Action::Wait,
        1 => Action::Close { dir },
        2 => Action::PickUp,
        3 => Action::Drop { item },
        4 | 5 => Action::Equip { item },
        6..=8 => Action::Use { item, at: Some(at), on: Some(gear) },
        9 => Action::Throw { item: "firebomb".into(), at },
        10 => Action::Throw { item: "knife".into(), at },
        11 | 12 => Action::Attack { target: ActorId(rng.random_range(0..16)) },
        _ => Action::Move { dir },
    }
}
