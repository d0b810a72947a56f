//! When a throw is worth its round.

use deepwarren_sdk::protocol::{Action, Actor, Carried, Usage};

use super::odds::{blows_to_kill, has_shot, hit_on, urgency};
use crate::situation::Situation;

/// A bomb is kept for this many enemies in one burst, or for a leader.
const CROWD: usize = 2;

/// Something that sets the ground alight.
pub(super) fn bomb(now: &Situation, targets: &[&Actor]) -> Option<Action> {
    let bomb = now.carried_to(Usage::Throw, "coat")?;
    let caught = |centre: &Actor| {
        let burst = targets.iter().filter(|it| it.pos().steps_to(centre.pos()) <= bomb.burst);
        let dry = burst.filter(|it| !now.is_wet(it.pos()) && !it.burning);
        dry.map(|it| if it.leader { CROWD } else { 1 }).sum::<usize>()
    };
    let clear_of_it = targets.iter().filter(|it| now.steps_to(it) > bomb.burst && !it.burning);
    let centre = clear_of_it.filter(|it| can_hit(now, bomb, it)).max_by_key(|it| caught(it))?;
    (caught(centre) >= CROWD).then(|| throw(bomb, centre))
}

/// Something that strikes. It is mostly picked up again, and so costs only its round. That is too
/// much only under arrows, when it does far less than the blow that it delays.
pub(super) fn dart(now: &Situation, targets: &[&Actor]) -> Option<Action> {
    let dart = now.carried_to(Usage::Throw, "strike")?;
    let is_shot_at = targets.iter().any(|enemy| has_shot(now, enemy, now.here));
    let pays = |enemy: &Actor| {
        !is_shot_at
            || blows_to_kill(enemy, dart.power) <= dart.count as i32
            || 2 * hit_on(enemy, dart.power) >= hit_on(enemy, now.hero.stats.attack)
    };
    let is_exposed =
        |enemy: &Actor| now.map.tile(enemy.pos()).is_some_and(|it| !it.cover && it.walkable);
    let open = targets.iter().filter(|it| is_exposed(it) && can_hit(now, dart, it) && pays(it));
    open.max_by_key(|enemy| urgency(now, enemy)).map(|enemy| throw(dart, enemy))
}

fn can_hit(now: &Situation, missile: &Carried, enemy: &Actor) -> bool {
    now.steps_to(enemy) <= missile.range
        && now.game.throw_path(enemy.pos()).last() == Some(&enemy.pos())
}

fn throw(missile: &Carried, enemy: &Actor) -> Action {
    Action::Throw { item: missile.kind.clone(), at: enemy.pos() }
}
