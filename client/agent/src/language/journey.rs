//! Exploring and travelling: many rounds for one command, by the routes of the game's own client.

use std::collections::BTreeSet;

use deepwarren_core::agent::{route, threats};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Pos, View};

/// The most rounds of one journey.
const ROUNDS: u32 = 200;

#[derive(Clone, Copy, Debug)]
struct Journey {
    /// With none, it explores.
    to: Option<Pos>,
    rounds_left: u32,
}

#[derive(Clone, Default)]
pub struct Traveller {
    journey: Option<Journey>,
    /// Loot that exploring must not go back for.
    passed_over: BTreeSet<Pos>,
}

impl Traveller {
    pub fn on_view(&mut self, view: &View) {
        let is_left = |pos| pos == view.you.pos() || view.loot.iter().all(|it| it.pos() != pos);
        self.passed_over.extend(view.finds().map(|it| it.pos()).filter(|&pos| is_left(pos)));
    }

    pub fn stop(&mut self) {
        self.journey = None;
    }

    /// Under a threat it takes one step of a journey to a cell, and none to explore.
    pub fn set_out(&mut self, game: &Game, to: Option<Pos>) -> Result<Action, String> {
        if to.is_none() && threats::any(game) {
            return Err("you cannot explore with danger in sight".into());
        }
        let step = self.next_step(game, to, true)?;
        self.journey = Some(Journey { to, rounds_left: ROUNDS - 1 });
        Ok(step)
    }

    pub fn travel_on(&mut self, game: &Game) -> Option<Action> {
        let Journey { to, rounds_left } = self.journey.take()?;
        if rounds_left == 0 || threats::any(game) {
            return None;
        }
        let step = self.next_step(game, to, false).ok()?;
        self.journey = Some(Journey { to, rounds_left: rounds_left - 1 });
        Some(step)
    }

    fn next_step(&self, game: &Game, to: Option<Pos>, is_first: bool) -> Result<Action, String> {
        let map = game.map();
        let view = game.view().ok_or("you are on no floor")?;
        let path = match to {
            None => route::to_explore(game, &self.passed_over)
                .ok_or("there is nothing left to explore that you know a way to")?,
            Some(cell) => {
                let is_taken = !map.is_walkable(cell) || view.actor_at(cell).is_some();
                let is_there = |at: Pos| at.steps_to(cell) <= i32::from(is_taken);
                route::to(game, is_there).ok_or("you know of no way there")?
            }
        };
        let dir = path.first_step().ok_or("you are there already")?;
        let next = view.you.pos().step(dir);
        match () {
            () if map.is_trapped(next) && !(is_first && to == Some(next)) => {
                Err("a trap is in the way: move onto it if you mean to".into())
            }
            () if map.is_choice(next) && to != Some(next) => {
                Err("a choice of finds is in the way: move onto the one that you want".into())
            }
            () if view.enemies().any(|it| it.pos() == next) => Err("a foe is in the way".into()),
            () => Ok(Action::Move { dir }),
        }
    }
}
