//! The game, played through its one door. Most tests are a map, some actions and what must follow.

mod cards;
mod checkpoints;
mod client;
mod courtesy;
mod endings;
mod game;
mod items;
mod leaders;
mod marks;
mod mechanics;
mod naming;
mod party;
mod practice;
mod promises;
mod random;
mod refusals;
mod rounds;
mod senses;
mod strangers;
mod teamwork;
mod terrain;
mod tribe;
mod warren;

/// What a test on a map needs.
mod prelude {
    pub use deepwarren_protocol::Action::{Descend, Draw, PickUp, Wait};
    pub use deepwarren_protocol::Dir::*;
    pub use deepwarren_protocol::MonsterState::{Asleep, Fleeing, Hunting, Wandering};
    pub use deepwarren_protocol::{Action, ActorId, Dir, Outcome, Pos, Status};

    pub use super::game::{ADA, BO, CY, Game};
    pub use crate::{Input, Refusal};

    pub const NOTHING: [&str; 0] = [];

    pub fn at(x: i32, y: i32) -> Pos {
        Pos::new(x, y)
    }

    pub fn go(dir: Dir) -> Action {
        Action::Move { dir }
    }

    pub fn equip(item: &'static str) -> Action {
        Action::Equip { item: item.into() }
    }

    pub fn put_down(item: &'static str) -> Action {
        Action::Drop { item: item.into() }
    }

    pub fn give(item: &'static str, to: ActorId) -> Action {
        Action::Give { item: item.into(), to }
    }

    pub fn throw(item: &'static str, at: Pos) -> Action {
        Action::Throw { item: item.into(), at }
    }

    pub fn drink() -> Action {
        Action::Use { item: "healing_draught".into(), at: None, on: None }
    }

    pub fn blink(to: Pos) -> Action {
        Action::Use { item: "blink_scroll".into(), at: Some(to), on: None }
    }

    pub fn enchant(gear: &'static str) -> Action {
        Action::Use { item: "enchant_scroll".into(), at: None, on: Some(gear.into()) }
    }
}
