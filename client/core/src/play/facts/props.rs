//! Props: the furniture that a move into uses.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Entry, Pos};

/// In sight or remembered.
pub fn at(game: &Game, cell: Pos) -> Option<&Entry> {
    let grounds = game.map().grounds().iter().filter(|it| it.pos() == cell);
    grounds.filter_map(|it| game.catalog().grounds.get(&*it.kind)).find(|it| it.prop)
}

pub fn is_usable(game: &Game, cell: Pos) -> bool {
    at(game, cell).is_some_and(|prop| !prop.rules.is_empty())
}

/// The cells in sight that hold one that can be used.
pub fn usable(game: &Game) -> impl Iterator<Item = Pos> {
    let has_use = |prop: &Entry| prop.prop && !prop.rules.is_empty();
    let grounds = game.view().into_iter().flat_map(|view| &view.grounds);
    grounds
        .filter(move |it| game.catalog().grounds.get(&*it.kind).is_some_and(has_use))
        .map(|it| it.pos())
}

/// The move that uses the prop on that cell, if the hero is beside it.
pub fn bump(game: &Game, cell: Pos) -> Option<Action> {
    let here = game.view()?.you.pos();
    let dir = here.dir_to(cell).filter(|_| here.steps_to(cell) == 1)?;
    is_usable(game, cell).then_some(Action::Move { dir })
}
