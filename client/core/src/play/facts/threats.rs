//! Which of the enemies and hazards in sight could hurt the hero soon. The others stop no journey.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Actor, Entry, Pos, Rule};

/// An enemy that needs more steps than this to get at the hero is no threat yet.
const APPROACH_STEPS: i32 = 12;
/// Fire creeps, and a marked blow may push or burst.
const HAZARD_STEPS: i32 = 2;
/// The effects by which a monster only moves itself.
const MOVES: [&str; 6] = ["close", "back_off", "lurk", "dash", "seek", "flee"];

/// Whether an enemy or a hazard in sight could hurt the hero where it stands, or a step from there.
pub fn any(game: &Game) -> bool {
    let Some(view) = game.view() else { return false };
    let mut hazards = view.hazards.iter().filter(|it| !it.harmless);
    hazards.any(|it| it.pos().steps_to(view.you.pos()) <= HAZARD_STEPS)
        || enemies(game).next().is_some()
}

pub fn enemies(game: &Game) -> impl Iterator<Item = &Actor> {
    game.view().into_iter().flat_map(move |view| {
        view.enemies().filter(move |enemy| match game.catalog().monsters.get(&*enemy.kind) {
            Some(kind) => acts_from_afar(kind) || can_approach(game, enemy, kind, view.you.pos()),
            None => true,
        })
    })
}

fn acts_from_afar(kind: &Entry) -> bool {
    let does_harm = |rule: &Rule| rule.does.iter().any(|it| !MOVES.contains(&it.as_str()));
    let is_far = |rule: &Rule| rule.on == "turn" && rule.within.is_none_or(|steps| steps > 1);
    kind.rules.iter().any(|rule| is_far(rule) && does_harm(rule))
}

/// A cell that the hero has not seen may be a way, unless the monster needs water.
fn can_approach(game: &Game, enemy: &Actor, kind: &Entry, hero: Pos) -> bool {
    let map = game.map();
    let can_enter = |at: Pos| match map.tile(at) {
        Some(tile) if kind.swims => tile.wet,
        Some(tile) => tile.walkable,
        None => !kind.swims && map.bounds().contains(at),
    };
    // The hero's next step may bring it to the water's edge.
    let reach = if kind.swims { 2 } else { 1 };
    let (mut reached, mut start) = (vec![enemy.pos()], 0);
    for left in (0..=APPROACH_STEPS).rev() {
        let end = reached.len();
        if reached[start..].iter().any(|at| at.steps_to(hero) <= reach) {
            return true;
        }
        for index in start..end {
            for next in reached[index].neighbours() {
                if next.steps_to(hero) < left + reach && can_enter(next) && !reached.contains(&next)
                {
                    reached.push(next);
                }
            }
        }
        start = end;
    }
    false
}
