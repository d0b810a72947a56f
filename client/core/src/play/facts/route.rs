//! The hero's way across the floor, with the catalog's word on which ground is worth avoiding.

use std::collections::BTreeSet;

use deepwarren_sdk::protocol::{Entry, Pos};
use deepwarren_sdk::{Game, Path};

use super::{corners, wares};

// Each is the number of steps that a route adds to keep off such a cell.
const NUISANCE_TOLL: u16 = 3;
const ACTOR_TOLL: u16 = 4;
const HARM_TOLL: u16 = 40;
const CHOICE_TOLL: u16 = 200;
/// Exploring goes no farther than this for a corner.
const CORNER_STEPS: usize = 9;

/// To the nearest goal. Unlike [`Game::path_to`], it walks over ground that does nothing to a walker.
pub fn to(game: &Game, is_goal: impl Fn(Pos) -> bool) -> Option<Path> {
    let (view, map) = (game.view()?, game.map());
    let is_felt = |ground: &Entry| ground.status.is_some() || ground.has("steps") > Some(0);
    let grounds = map
        .grounds()
        .iter()
        .filter(|it| !it.harmless && game.catalog().grounds.get(&*it.kind).is_none_or(is_felt));
    let meals = map.loot().iter().filter(|it| wares::would_be_wasted(game, it));
    let nuisances: BTreeSet<_> =
        grounds.map(|it| it.pos()).chain(meals.map(|it| it.pos())).collect();
    map.path(view.you.pos(), &is_goal, |at| {
        let tolls = [
            (nuisances.contains(&at), NUISANCE_TOLL),
            (view.actor_at(at).is_some(), ACTOR_TOLL),
            (view.is_harmful(at) || map.is_trapped(at), HARM_TOLL),
            (map.is_choice(at) && !is_goal(at), CHOICE_TOLL),
        ];
        Some(tolls.into_iter().filter(|(is_due, _)| *is_due).map(|(_, toll)| toll).sum())
    })
}

/// To the cell from which the hero would use the prop.
pub fn to_prop(game: &Game, prop: Pos) -> Option<Path> {
    let is_free = |at| !game.map().is_trapped(at) && !game.map().is_choice(at);
    to(game, |at| at.steps_to(prop) == 1 && is_free(at))
}

/// To loot or the unknown. `passed_over` has the loot that was stood on and left, which the hero
/// cannot carry or has dropped.
///
/// A corner is worth a few steps. It is worth more only while the stairs are not to be found elsewhere.
pub fn to_explore(game: &Game, passed_over: &BTreeSet<Pos>) -> Option<Path> {
    let map = game.map();
    let way_to = |is_edge: &dyn Fn(Pos) -> bool| {
        to(game, |at| {
            let mut finds = map.loot().iter().filter(|loot| loot.pos() == at);
            let has_loot =
                finds.any(|loot| !wares::would_be_wasted(game, loot)) && !passed_over.contains(&at);
            (has_loot || map.is_frontier(at) && is_edge(at))
                && !map.is_choice(at)
                && !map.is_trapped(at)
        })
    };
    let nearest = way_to(&|_| true)?;
    if nearest.steps().len() <= CORNER_STEPS {
        return Some(nearest);
    }
    way_to(&|at| !corners::is_corner(map, at)).or(map.stairs().is_none().then_some(nearest))
}
