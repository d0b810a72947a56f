//! The free actions: when to hood its lamp, and what to call out.

use deepwarren_sdk::protocol::{Action, Actor, EchoKind, Pos, Rect, Rule};

use super::habits::Habits;
use super::memory::Memory;
use crate::Skill;
use crate::situation::{Situation, is_unaware};

#[derive(Debug, Default)]
pub(super) struct Signals {
    /// The last round in which it hooded or opened its lamp.
    hooded_in: Option<u64>,
    /// The round from which it can single out a foe again.
    points_from: u64,
}

impl Signals {
    pub fn choose(&mut self, now: &Situation, memory: &Memory) -> Option<Action> {
        let round = Some(now.view.round);
        let can_hood =
            now.heeds(Skill::Light) && now.game.allows("hood") && self.hooded_in != round;
        if can_hood && wants_dark(now, memory) != now.view.you.hooded {
            self.hooded_in = round;
            return Some(Action::Hood);
        }
        let can_call =
            now.heeds(Skill::Teamwork) && now.game.allows("call_out") && !now.has_called_out();
        can_call
            .then(|| doubles(now).or_else(|| self.single_out(now)).or_else(|| news(now)))
            .flatten()
            .map(|at| Action::CallOut { at })
    }

    /// The sturdiest foe that a friend can strike, if its class's call would help with that.
    fn single_out(&mut self, now: &Situation) -> Option<Pos> {
        let opens = |rule: &&Rule| {
            rule.on == "call_out"
                && rule.effects.iter().any(|it| now.status(&it.what).has("opening").is_some())
        };
        let rule = now.class_of(&now.view.you).rules.iter().find(opens)?;
        let is_in_reach = |foe: &&Actor| {
            now.view.allies().any(|it| it.pos().steps_to(foe.pos()) <= now.reach_of(it))
        };
        let foes = now
            .view
            .enemies()
            .filter(|it| !is_unaware(it) && now.view.round >= self.points_from)
            .filter(is_in_reach);
        let foe = foes.max_by_key(|it| {
            (it.statuses.iter().all(|id| now.status(id).has("opening").is_none()), it.health)
        })?;
        self.points_from = now.view.round + rule.rest as u64;
        Some(foe.pos())
    }
}

fn wants_dark(now: &Situation, memory: &Memory) -> bool {
    let foes = memory.foes(now, true);
    if foes.is_empty() || !is_gloomy(now) {
        return false;
    }
    let ready =
        now.hero.abilities.iter().filter(|it| it.ready_in == 0 && now.heeds(Skill::Abilities));
    let abilities: Vec<_> = ready.map(|it| now.ability(&it.id)).collect();
    let mut for_dark = 0.0;
    for foe in &foes {
        let (habits, steps) = (Habits::of(now.monster(&foe.actor.kind)), now.steps_to(&foe.actor));
        let is_lit = foe.is_in_sight && steps > 3 && now.view.you.hooded;
        for_dark += match () {
            () if is_unaware(&foe.actor) => 1.0,
            () if habits.melee[1] > habits.melee[0] && steps <= 3 => -3.0,
            () if habits.shoots_lit || habits.strikes_lit => 1.5,
            () if is_lit => 0.5,
            () => -0.2 * now.hero.reach.saturating_sub(3).max(0) as f32,
        };
    }
    let borrows = abilities.iter().any(|it| it.does("take_flame"))
        && foes.iter().any(|it| !is_unaware(&it.actor));
    let hunts = abilities.iter().flat_map(|it| &it.rules).any(|it| it.dark == Some(true))
        && now.view.allies().any(|it| !it.hooded);
    for_dark - 1.4 * f32::from(borrows) + 2.0 * f32::from(hunts && now.heeds(Skill::Teamwork)) > 0.0
}

/// Whether its cell would be dark but for its own lamp.
fn is_gloomy(now: &Situation) -> bool {
    if now.view.you.hooded {
        return now.map.is_dark(now.here);
    }
    let lamp = 1 + now.build().filter_map(|it| it.has("lamp")).sum::<i32>().max(0);
    let beyond =
        Rect::around(now.here, lamp + 1).cells().filter(|pos| pos.steps_to(now.here) > lamp);
    let floor: Vec<_> =
        beyond.filter(|&pos| now.map.is_visible(pos) && now.map.is_walkable(pos)).collect();
    3 * floor.iter().filter(|&&pos| now.map.is_dark(pos)).count() > 2 * floor.len()
}

/// Whether there are friends to tell, who have not just been told of that cell.
fn is_news(now: &Situation, pos: Pos) -> bool {
    let mut calls = now.view.echoes.iter().filter(|it| it.kind == EchoKind::CallOut);
    now.sees_ally() && calls.all(|it| it.pos() != pos)
}

/// A double that it has seen through.
fn doubles(now: &Situation) -> Option<Pos> {
    let seen =
        now.view.enemies().filter(|it| it.leader && Habits::of(now.monster(&it.kind)).bursts);
    seen.map(|it| it.pos()).find(|&pos| is_news(now, pos))
}

/// What it senses and its friends do not.
fn news(now: &Situation) -> Option<Pos> {
    let sensed = now.view.echoes.iter().filter(|it| match it.kind {
        EchoKind::Trap => now.map.is_visible(it.pos()),
        EchoKind::Footsteps => it.what.is_some() && now.view.shows_danger(),
        _ => false,
    });
    sensed.map(|it| it.pos()).find(|&pos| is_news(now, pos))
}
