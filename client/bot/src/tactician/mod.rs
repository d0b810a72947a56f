//! The strategy that plays to win. This file holds its order of priorities.
//!
//! In a pack with classes it fights by the `planner`'s forecasts, and elsewhere by rules of thumb.

mod fight;
mod gear;
mod missiles;
mod odds;
mod party;
mod stand;
mod survival;

use deepwarren_sdk::protocol::{Action, Companion};

pub(crate) use party::Loyalty;

use crate::chase::Chase;
use crate::kit::{self, Forager};
use crate::planner::Planner;
use crate::props::{PropUser, help_at_prop};
use crate::situation::Situation;
use crate::stalemate::Stalemate;
use crate::walker::{Purpose, Walker};
use crate::{Skill, cards};

/// After this many steps of exploring, what is left of a floor is not worth the walk.
const EXPLORING_STEPS: u32 = 600;
/// At this percent of its health it leaves the rest of a floor, since descending heals.
const SPENT_PERCENT: i32 = 25;

#[derive(Debug, Default)]
pub(crate) struct Tactician {
    walker: Walker,
    chase: Chase,
    stand: stand::Stand,
    escort: party::Escort,
    stalemate: Stalemate,
    leftovers: gear::Leftovers,
    explored: u32,
    planner: Planner,
    forager: Forager,
    props: PropUser,
}

impl Tactician {
    pub fn choose(&mut self, now: &Situation, loyalty: Loyalty) -> Option<Action> {
        let card = match now.heeds(Skill::Cards) {
            true => cards::build(now),
            false => cards::play_any(&now.hero.cards, now.view.round),
        };
        if card.is_some() {
            return card;
        }
        if now.has_abilities()
            && let Some(signal) = self.planner.signal(now)
        {
            return Some(signal);
        }
        let now = &Situation { is_careful: self.stalemate.is_careful(now.view), ..*now };
        let action = match loyalty {
            Loyalty::Party => self.play_with_party(now),
            Loyalty::To(person) if party::leaves_first_move_to(now, person) => return None,
            Loyalty::To(person) => self.accompany(now, person),
            Loyalty::Vacant => self.meet_danger(now, false),
        };
        action.or_else(|| now.game.is_awaited().then_some(Action::Wait))
    }

    fn play_with_party(&mut self, now: &Situation) -> Option<Action> {
        let busy = (self.walker.take_prize(now))
            .or_else(|| self.meet_danger(now, true))
            .or_else(|| self.chase.follow_trail(now, &mut self.walker))
            .or_else(|| self.do_chores(now, None));
        if busy.is_some() {
            return busy;
        }
        if let Some(guide) = party::guide(now) {
            return (self.escort.follow(now, &mut self.walker, guide))
                .or_else(|| self.escort.ask_for_news(now, guide));
        }
        match party::straggler(now) {
            Some(ally) if now.game.is_awaited() && ally.depth == now.floor.depth => {
                self.escort.follow(now, &mut self.walker, ally)
            }
            Some(_) => None,
            None => Some(self.press_on(now)),
        }
    }

    /// It starts no fights, and leaves the prize to the person.
    fn accompany(&mut self, now: &Situation, person: &Companion) -> Option<Action> {
        let has_leave = self.escort.has_moved(now, person) || now.game.is_awaited();
        (self.meet_danger(now, false))
            .or_else(|| has_leave.then(|| self.do_chores(now, Some(person))).flatten())
            .or_else(|| self.escort.follow(now, &mut self.walker, person))
    }

    fn meet_danger(&mut self, now: &Situation, starts_fights: bool) -> Option<Action> {
        if now.has_abilities() {
            let is_safe = !now.is_harmful(now.here);
            return (is_safe.then(|| party::revive(now, &mut self.walker)).flatten())
                .or_else(|| self.planner.fight(now, &mut self.walker, starts_fights))
                .or_else(|| survival::leave_harm(now));
        }
        survival::leave_harm(now)
            .or_else(|| survival::avoid_death(now))
            .or_else(|| party::revive(now, &mut self.walker))
            .or_else(|| self.fight(now, starts_fights))
    }

    fn do_chores(&mut self, now: &Situation, near: Option<&Companion>) -> Option<Action> {
        let in_range = |pos| near.is_none_or(|it| party::is_within_leash(now, it, pos));
        if now.has_abilities() {
            let leads = near.is_none() && party::guide(now).is_none();
            return (survival::recover(now))
                .or_else(|| kit::improve(now))
                .or_else(|| help_at_prop(now, &mut self.walker))
                .or_else(|| self.forager.fetch(now, &mut self.walker, in_range))
                .or_else(|| {
                    leads.then(|| self.props.use_nearest(now, &mut self.walker)).flatten()
                });
        }
        survival::recover(now).or_else(|| gear::improve(now)).or_else(|| {
            let wanted = now
                .map
                .loot()
                .iter()
                .filter(|loot| gear::wants(now, loot) && !self.leftovers.holds(loot));
            let cells: Vec<_> = wanted.map(|loot| loot.pos()).filter(|&it| in_range(it)).collect();
            if cells.contains(&now.here) {
                self.leftovers.try_for(now);
                return Some(Action::PickUp);
            }
            cells.first()?;
            self.walker.walk(now, Purpose::Loot, |pos| cells.contains(&pos))
        })
    }

    fn press_on(&mut self, now: &Situation) -> Action {
        let you = &now.view.you;
        let is_spent = you.health * 100 <= you.max_health * SPENT_PERCENT;
        self.explored += 1;
        let is_done = is_spent || self.explored > EXPLORING_STEPS;
        (is_done.then(|| self.walker.descend(now)).flatten())
            .or_else(|| {
                let brisk = |walker: &mut Walker| {
                    walker.explore_briskly(now).or_else(|| walker.descend(now))
                };
                now.has_abilities().then(|| brisk(&mut self.walker)).flatten()
            })
            .or_else(|| self.walker.explore(now))
            .or_else(|| self.walker.descend(now))
            .unwrap_or_else(|| self.walker.roam(now))
    }
}
