//! Playing with others: who leads, keeping together, and reviving.

use std::cmp::Reverse;

use deepwarren_sdk::protocol::{Action, Companion, Pos, Status, name_key};

use crate::situation::Situation;
use crate::walker::Walker;

/// A follower is content this close to its guide.
const HEEL_STEPS: i32 = 2;
/// A follower that is stuck behind an ally this close to its guide stays there.
const QUEUE_STEPS: i32 = 5;
/// The guide waits for an ally farther off than this, and a companion fetches loot no farther.
const LEASH_STEPS: i32 = 7;
/// How much farther an ally out of sight may seem, since news of it is some rounds old.
const STALE_STEPS: i32 = 4;
/// The most rounds that it passes in one place to bring on fresh news of the party.
const NEWS_ROUNDS: u32 = 40;
/// A guide who has stood beside it for so long may be unable to get past.
const HALT_ROUNDS: u64 = 2;
/// It breaks off a fight to revive an ally who has only this many rounds left.
const LAST_CALL_ROUNDS: u32 = 3;

/// Whose pace a tactician keeps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loyalty<'a> {
    /// The party's, which it may lead.
    Party,
    /// One person's.
    To(&'a Companion),
    /// Its person is not playing, so it only defends itself.
    Vacant,
}

impl<'a> Loyalty<'a> {
    /// With its person fallen, a companion plays on: descending brings them back.
    pub fn of_companion(now: &Situation<'a>, name: Option<&str>) -> Self {
        let is_named = |it: &&Companion| {
            name.is_none_or(|name| it.name == name || name_key(&it.name) == name_key(name))
        };
        match now.game.party().iter().find(is_named) {
            Some(person) if person.status == Status::Fallen => Self::Party,
            Some(person) if person.status != Status::Away => Self::To(person),
            _ => Self::Vacant,
        }
    }
}

/// In danger a companion chooses just after its person. On an older server its choice would start
/// their deadline.
pub(super) fn leaves_first_move_to(now: &Situation, person: &Companion) -> bool {
    let shares_rounds = person.status == Status::Standing
        && person.depth == now.floor.depth
        && whereabouts(now, person).steps_to(now.here) <= now.floor.sight;
    let is_first = now.game.waiting().is_none() && now.game.choices().is_empty();
    now.awaits(&person.name) && !now.game.holds_automatic_actions()
        || shares_rounds && now.view.shows_danger() && is_first
}

/// The ally to follow: the deepest, and of those the first to join. None if that is this hero.
pub(super) fn guide<'a>(now: &Situation<'a>) -> Option<&'a Companion> {
    let first = standing(now).max_by_key(|ally| (ally.depth, Reverse(ally.id)))?;
    ((first.depth, Reverse(first.id)) > (now.floor.depth, Reverse(now.hero.id))).then_some(first)
}

/// An ally that the guide should wait for.
pub(super) fn straggler<'a>(now: &Situation<'a>) -> Option<&'a Companion> {
    standing(now).find(|ally| {
        let slack = if is_in_sight(now, ally) { 0 } else { STALE_STEPS };
        ally.depth != now.floor.depth
            || whereabouts(now, ally).steps_to(now.here) > LEASH_STEPS + slack
    })
}

pub(super) fn is_within_leash(now: &Situation, ally: &Companion, pos: Pos) -> bool {
    ally.depth == now.floor.depth && whereabouts(now, ally).steps_to(pos) <= LEASH_STEPS
}

/// Goes to a downed ally and raises it, when the fight allows or its time runs out.
pub(super) fn revive(now: &Situation, walker: &mut Walker) -> Option<Action> {
    let is_down =
        |ally: &&Companion| ally.status == Status::Downed && ally.depth == now.floor.depth;
    let downed = now.game.party().iter().filter(is_down).filter(|_| now.view.you.health > 1);
    let pos = downed.map(|ally| whereabouts(now, ally)).min_by_key(|pos| pos.steps_to(now.here))?;
    let rounds_left = now.view.actor_at(pos).and_then(|ally| ally.revivable);
    let last_call = LAST_CALL_ROUNDS + pos.steps_to(now.here) as u32;
    if now.is_beside_enemy() && rounds_left.is_none_or(|rounds| rounds > last_call) {
        return None;
    }
    let next = walker.next_cell_towards(now, pos)?;
    Some(walker.enter(now, next))
}

/// Keeps up with another hero.
#[derive(Debug, Default)]
pub(super) struct Escort {
    last_seen: Option<Pos>,
    /// Where it has been waiting for news, and for how many rounds.
    awaiting_news: (Pos, u32),
    /// Where its guide stands, and since which round.
    halt: (Pos, u64),
}

impl Escort {
    /// None once it is close enough. While the round is held up there is a fight, so it goes closer.
    pub fn follow(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        guide: &Companion,
    ) -> Option<Action> {
        if guide.depth > now.floor.depth {
            let on_trail = |walker: &mut Walker| {
                let next = walker.next_cell_towards(now, self.last_seen?)?;
                Some(walker.enter(now, next))
            };
            let action = walker.descend(now).or_else(|| on_trail(walker));
            return action.or_else(|| {
                self.last_seen = None;
                walker.explore(now)
            });
        }
        let pos = whereabouts(now, guide);
        let gap = pos.steps_to(now.here);
        let heel = if now.game.is_awaited() { 1 } else { HEEL_STEPS };
        self.last_seen = Some(pos).filter(|_| guide.depth == now.floor.depth);
        if self.halt.0 != pos {
            self.halt = (pos, now.view.round);
        }
        if gap == 1
            && guide.depth == now.floor.depth
            && now.view.round >= self.halt.1 + HALT_ROUNDS
            && let Some(step) = make_way(now, pos)
        {
            return Some(step);
        }
        if guide.depth < now.floor.depth || is_in_sight(now, guide) && gap <= heel {
            return None;
        }
        let next = walker.next_cell_towards(now, pos)?;
        let is_queued = gap <= QUEUE_STEPS && now.view.allies().any(|ally| ally.pos() == next);
        (!is_queued).then(|| walker.hurry(now).unwrap_or_else(|| walker.enter(now, next)))
    }

    /// News of the party comes only as rounds pass. Without it, two heroes out of each other's
    /// sight could each wait for the other for ever.
    pub fn ask_for_news(&mut self, now: &Situation, guide: &Companion) -> Option<Action> {
        let rounds = if self.awaiting_news.0 == now.here { self.awaiting_news.1 } else { 0 };
        let is_lost = !is_in_sight(now, guide) && rounds < NEWS_ROUNDS;
        self.awaiting_news = (now.here, rounds + u32::from(is_lost));
        is_lost.then_some(Action::Wait)
    }

    /// Whether a person has moved since the last call. A companion spends a round on itself only
    /// for each that they have spent.
    pub fn has_moved(&mut self, now: &Situation, person: &Companion) -> bool {
        let pos = whereabouts(now, person);
        person.depth == now.floor.depth && self.last_seen.replace(pos).is_some_and(|it| it != pos)
    }
}

/// No hero may swap another onto ground that gives a status, so it must move by itself.
fn make_way(now: &Situation, guide: Pos) -> Option<Action> {
    let is_unpleasant = |pos| now.is_wet(pos) || now.map.is_coated(pos) || now.map.is_trapped(pos);
    if !now.has_abilities() || !is_unpleasant(guide) {
        return None;
    }
    let aside = now.here.neighbours().into_iter().filter(|&pos| now.is_refuge(pos));
    let aside = aside.max_by_key(|pos| pos.distance_squared(guide));
    aside.filter(|_| is_unpleasant(now.here)).or(Some(guide)).map(|pos| now.step_to(pos))
}

fn standing<'a>(now: &Situation<'a>) -> impl Iterator<Item = &'a Companion> {
    now.game.party().iter().filter(|ally| ally.status == Status::Standing)
}

fn is_in_sight(now: &Situation, ally: &Companion) -> bool {
    now.view.allies().any(|actor| actor.id == ally.id)
}

fn whereabouts(now: &Situation, ally: &Companion) -> Pos {
    let seen = now.view.allies().find(|actor| actor.id == ally.id).map(|actor| actor.pos());
    let told = now.game.waiting().and_then(|it| it.group.iter().find(|it| it.id == ally.id));
    seen.or(told.map(|member| member.pos())).unwrap_or(ally.pos())
}
