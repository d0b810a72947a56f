//! Staying alive: stepping off marks and fire, drinking and blinking.

use deepwarren_sdk::protocol::{Action, Actor, Carried, Event, Pos, Rect, Usage};

use super::odds::peril;
use crate::situation::Situation;

/// It drinks between fights below this percent of its health, where a round costs nothing.
const THIRSTY_PERCENT: i32 = 50;

/// Steps off a marked or burning cell, to where it can still strike if there is such a place.
pub(super) fn leave_harm(now: &Situation) -> Option<Action> {
    let exits = now.here.neighbours().into_iter().filter(|&pos| now.is_refuge(pos));
    let is_burning = now.view.you.burning;
    if !now.is_harmful(now.here) {
        let mut water = exits.filter(|&pos| is_burning && now.is_wet(pos));
        return water.next().map(|pos| now.step_to(pos));
    }
    let exit = exits.min_by_key(|&pos| {
        let off_reach = now.gap_to_enemies(pos).map_or(0, |steps| (steps - now.hero.reach).abs());
        (peril(now, pos), smashers_at(now, pos), off_reach, now.is_wet(pos) != is_burning)
    });
    exit.map(|pos| now.step_to(pos)).or_else(|| blink_away(now)).or_else(|| {
        let toll = |pos| now.is_vacant(pos).then_some(0);
        let dir = now.map.path(now.here, |pos| now.is_refuge(pos), toll)?.first_step()?;
        Some(Action::Move { dir })
    })
}

/// Drinks or blinks when the next two rounds could be the last.
pub(super) fn avoid_death(now: &Situation) -> Option<Action> {
    let peril = peril(now, now.here);
    if now.view.you.health > 2 * peril {
        return None;
    }
    let is_mobbed = now.enemies_beside(now.here).count() > 1;
    let draught = draught(now).filter(|_| now.view.you.health < now.view.you.max_health);
    (draught.filter(|draught| draught.power > peril).map(drink))
        .or_else(|| is_mobbed.then(|| blink_away(now)).flatten())
}

/// Drinks between fights, if none of the draught would be wasted.
pub(super) fn recover(now: &Situation) -> Option<Action> {
    let (you, draught) = (&now.view.you, draught(now)?);
    let is_low = you.health * 100 < you.max_health * THIRSTY_PERCENT;
    let needs_it =
        is_low || draught.count == draught.limit || now.view.enemies().any(|it| it.leader);
    let is_dire = you.health * 200 < you.max_health * THIRSTY_PERCENT;
    (needs_it && you.max_health - you.health >= draught.power || is_dire).then(|| drink(draught))
}

fn blink_away(now: &Situation) -> Option<Action> {
    let scroll = now.carried_to(Usage::UseAt, "leap")?;
    let in_range = Rect::around(now.here, scroll.range).cells();
    let landings = in_range.filter(|&pos| now.map.is_visible(pos) && now.is_refuge(pos));
    let at = landings
        .filter(|&pos| pos != now.here)
        .min_by_key(|&pos| (peril(now, pos), -now.gap_to_enemies(pos).unwrap_or(0)))?;
    Some(Action::Use { item: scroll.kind.clone(), at: Some(at), on: None })
}

/// Those that could mark a cell at once. Two that take turns would leave no round to strike in.
fn smashers_at(now: &Situation, pos: Pos) -> usize {
    let is_busy = |enemy: &Actor| {
        now.view
            .events
            .iter()
            .any(|it| matches!(it, Event::WoundUp { actor, .. } if *actor == enemy.id))
    };
    now.enemies_beside(pos)
        .filter(|enemy| now.habits(enemy).only_marks() && !is_busy(enemy))
        .count()
}

fn draught<'a>(now: &Situation<'a>) -> Option<&'a Carried> {
    now.carried_to(Usage::Use, "mend")
}

fn drink(draught: &Carried) -> Action {
    Action::Use { item: draught.kind.clone(), at: None, on: None }
}
