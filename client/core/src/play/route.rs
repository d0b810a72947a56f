//! The hero's way across the floor, with the catalog's word on which ground is worth avoiding.

use std::collections::BTreeSet;

use deepwarren_sdk::protocol::{Entry, Pos};
use deepwarren_sdk::{Game, Path};

use super::wares;

// Each is the number of steps that a route adds to keep off such a cell.
const NUISANCE_TOLL: u16 = 3;
const ACTOR_TOLL: u16 = 4;
const HARM_TOLL: u16 = 40;
const CHOICE_TOLL: u16 = 200;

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
