//! Props that are worth a walk: what pays or heals, what opens a way, and what strips a foe's armour.

use deepwarren_sdk::protocol::{Action, Actor, EchoKind, Entry, Ground, Pos, Rule};

use crate::Skill;
use crate::situation::Situation;
use crate::walker::{Purpose, Walker};

/// How long it stands by a prop for a friend to come.
const HELP_ROUNDS: usize = 8;
/// It forces nothing that hurts with less health than this percent, and drinks with less than that.
const STRONG_PERCENT: i32 = 70;

/// Walks to a prop that would strip that foe of its armour, and uses it.
pub(crate) fn strip_armour(now: &Situation, foe: &Actor, walker: &mut Walker) -> Option<Action> {
    let is_bare = |status: &str| now.status(status).has("bare").is_some();
    let is_plated = now.monster(&foe.kind).has("armour").is_some_and(|percent| percent < 100);
    if !is_plated || foe.statuses.iter().any(|it| is_bare(it)) || now.is_harmful(now.here) {
        return None;
    }
    let reach_of = |row: &Entry| {
        let mut bursts = row.meets.get("force")?.iter();
        bursts.find(|it| it.then.iter().any(|it| is_bare(&it.what))).map(|it| it.steps)
    };
    let gongs =
        now.map.grounds().iter().filter_map(|it| Some((it.pos(), reach_of(now.ground(&it.kind))?)));
    let (gong, reach) = gongs.min_by_key(|(pos, _)| (pos.steps_to(now.here), *pos))?;
    let is_anothers = now
        .view
        .allies()
        .any(|it| (it.pos().steps_to(gong), it.id) < (now.here.steps_to(gong), now.hero.id));
    match gong.steps_to(now.here) {
        _ if is_anothers => None,
        // From afar, the noise brings it.
        1 => {
            (foe.pos().steps_to(gong) <= reach || now.steps_to(foe) > 1).then(|| now.step_to(gong))
        }
        _ if now.has_trait("rooted") => None,
        _ => walker.walk(now, Purpose::Reach(gong), |pos| pos.steps_to(gong) == 1),
    }
}

/// The rule that a friend's help would make apply.
fn with_help(row: &Entry) -> Option<&Rule> {
    row.rules.iter().find(|it| it.needs.iter().any(|need| need == "helped" || need == "weighed"))
}

/// Whether somebody who stands there is of help at that prop.
fn helps(now: &Situation, prop: Pos, rule: &Rule, pos: Pos) -> bool {
    match rule.ground.as_ref().filter(|_| rule.needs.iter().any(|it| it == "weighed")) {
        Some(plate) => now.map.grounds().iter().any(|it| it.pos() == pos && it.kind == **plate),
        None => pos.steps_to(prop) == 1,
    }
}

fn is_worthwhile(now: &Situation, prop: &Ground) -> bool {
    let (row, you) = (now.ground(&prop.kind), &now.view.you);
    let is_strong = you.health * 100 >= you.max_health * STRONG_PERCENT;
    let opens = |rule: &Rule| {
        rule.shape == "ground"
            && now.map.grounds().iter().any(|it| Some(&*it.kind) == rule.ground.as_deref())
    };
    let is_door = row.rules.iter().any(|it| it.needs.iter().any(|need| need == "weighed"));
    row.prop
        && (row.does("drop")
            || row.does("mend") && !is_strong
            || is_door && you.health > you.max_health / 3
            || row.rules.iter().any(opens))
}

#[derive(Debug, Default)]
pub(crate) struct PropUser {
    /// Those that it has used, or stood by for a friend to come: once for each round.
    visited: Vec<Pos>,
}

impl PropUser {
    /// Uses the nearest that is worth it. With friends at hand, it first calls for their help.
    pub fn use_nearest(&mut self, now: &Situation, walker: &mut Walker) -> Option<Action> {
        let visits = |pos: Pos| self.visited.iter().filter(|&&it| it == pos).count();
        let props = now
            .map
            .grounds()
            .iter()
            .filter(|it| is_worthwhile(now, it) && visits(it.pos()) <= HELP_ROUNDS + 1);
        let props: Vec<_> = props.collect();
        let Some(prop) = props.iter().find(|it| it.pos().steps_to(now.here) == 1) else {
            props.first()?;
            return walker.walk(now, Purpose::Prop, |pos| {
                props.iter().any(|it| it.pos().steps_to(pos) == 1)
            });
        };
        let (at, row, waited) = (prop.pos(), now.ground(&prop.kind), visits(prop.pos()));
        let is_helped = match with_help(row) {
            Some(rule) => now.view.allies().any(|it| helps(now, at, rule, it.pos())),
            None => now.view.allies().all(|it| it.pos().steps_to(at) == 1),
        };
        let could_be = now.heeds(Skill::Teamwork) && now.sees_ally() && waited < HELP_ROUNDS;
        if !is_helped && could_be && !now.has_called_out() {
            return Some(Action::CallOut { at });
        }
        self.visited.push(at);
        walker.forget_failures();
        Some(if !is_helped && could_be { Action::Wait } else { now.step_to(at) })
    }
}

/// Goes to where it is of help at a prop that a friend has called out, and stays there.
pub(crate) fn help_at_prop(now: &Situation, walker: &mut Walker) -> Option<Action> {
    let calls = now
        .view
        .echoes
        .iter()
        .filter(|it| it.kind == EchoKind::CallOut && it.hero != Some(now.hero.id));
    let mut props = calls.filter_map(|it| Some((it.pos(), now.ground(it.what.as_ref()?))));
    let (at, row) = props.find(|(_, row)| now.heeds(Skill::Teamwork) && !row.rules.is_empty())?;
    let is_post =
        |pos: Pos| with_help(row).map_or(pos.steps_to(at) == 1, |rule| helps(now, at, rule, pos));
    // The call then lapses as rounds pass, so it is not kept there.
    if is_post(now.here) {
        return Some(Action::Wait);
    }
    walker.walk(now, Purpose::Reach(at), |pos| is_post(pos) && now.is_vacant(pos))
}
