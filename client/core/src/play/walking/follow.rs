//! Following: the hero keeps near a friend, down the stairs too, until its player acts by hand.

use web_time::{Duration, Instant};

use deepwarren_sdk::protocol::{Action, ActorId, Companion, Pos, Status};

use crate::play::{Goal, Play, Refusal, Screen, Tone, threats, whereabouts};

/// Under the server's pace, so that it has a step ready for each round of a friend who travels.
const STRIDE: Duration = Duration::from_millis(25);
/// A follower is content this close to its friend.
const HEEL_STEPS: i32 = 2;
/// One that is stuck behind another ally this close stays there, or the two would swap for ever.
const QUEUE_STEPS: i32 = 5;
/// The most rounds that it passes in one place to bring on fresh news of a friend out of sight.
const NEWS_ROUNDS: u32 = 40;

#[derive(Default)]
pub(in crate::play) struct Follow {
    ally: ActorId,
    /// Its next step is no sooner.
    due: Option<Instant>,
    /// Where the friend was last known to be on this floor, which leads to the stairs that they took.
    trail: Option<Pos>,
    /// How many rounds it has passed since its last step.
    waited: u32,
    /// The last round in which it chose before anybody else had.
    was_first_in: Option<u64>,
    /// The last round in which it took that back, and so must not be the first again.
    withdrew_in: Option<u64>,
}

/// What following has come to, for the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Following {
    Active,
    /// Something threatens the follower.
    Paused,
    /// The friend is off the map, or on a floor above.
    Waiting,
}

impl Follow {
    pub fn next_step(&self) -> Option<Instant> {
        self.due
    }

    pub fn rest(&mut self) {
        self.due = None;
    }

    pub fn on_floor(&mut self) {
        *self = Self { ally: self.ally, ..Self::default() };
    }
}

impl Play {
    pub fn following(&self) -> Option<(&Companion, Following)> {
        let id = self.follow.as_ref()?.ally;
        let ally = self.game.party().iter().find(|hero| hero.id == id)?;
        let is_absent = matches!(ally.status, Status::Away | Status::Fallen);
        let state = if threats::any(&self.game) {
            Following::Paused
        } else if is_absent || ally.depth < self.game.floor()?.depth {
            Following::Waiting
        } else {
            Following::Active
        };
        Some((ally, state))
    }

    /// Follows that ally, or else the last one followed, the leader, or the nearest. Asked for the same again, it stops.
    pub(in crate::play) fn toggle_follow(
        &mut self,
        chosen: Option<ActorId>,
        now: Instant,
    ) -> Result<(), Refusal> {
        if self.follow.as_ref().is_some_and(|it| chosen.is_none_or(|id| id == it.ally)) {
            self.stop_following(now);
            return Ok(());
        }
        let party = self.game.party();
        let playing = || party.iter().filter(|hero| hero.status == Status::Standing);

        let usual = (playing().find(|hero| Some(hero.id) == self.last_followed))
            .or_else(|| playing().find(|hero| self.is_leader(&hero.name)));
        let id = chosen.or(usual.map(|hero| hero.id)).or_else(|| self.neediest_ally());
        let ally = match id {
            Some(id) => party.iter().find(|hero| hero.id == id),
            None => party.iter().max_by_key(|hero| (hero.status == Status::Standing, hero.depth)),
        };
        let ally = ally.ok_or("There is nobody to follow.")?;
        self.log.say(Tone::Plain, &format!("You follow {}.", ally.name), now);
        self.last_followed = Some(ally.id);
        self.follow = Some(Follow { ally: ally.id, ..Follow::default() });
        self.screen = Screen::Floor;
        self.walk.stop();
        Ok(())
    }

    /// Says whether the hero was following.
    pub fn stop_following(&mut self, now: Instant) -> bool {
        if let Some((ally, _)) = self.following() {
            self.log.say(Tone::Plain, &format!("You stop following {}.", ally.name), now);
            self.withdraw_step();
        }
        self.follow.take().is_some()
    }

    pub(in crate::play) fn forget_followed_unless_in(&mut self, party: &[Companion]) {
        self.follow.take_if(|follow| party.iter().all(|hero| hero.id != follow.ally));
    }

    /// On an older server a step starts the deadline of a friend who sees danger, so it is taken back.
    pub(in crate::play) fn spare_followed(&mut self) {
        let round = self.game.view().map(|view| view.round).filter(|_| self.would_rush_allies());
        let Some(follow) = self.follow.as_mut().filter(|_| round.is_some()) else { return };
        if follow.was_first_in.take() == round {
            follow.withdrew_in = round;
            self.withdraw_step();
        }
    }

    pub(in crate::play) fn next_follow_step(&mut self, now: Instant) -> Option<Action> {
        let follow = self.follow.as_mut().filter(|it| it.due.is_none_or(|due| due <= now))?;
        follow.due = None;
        // A place that has been looked at is not worth going back to.
        let stale = follow.trail.filter(|&at| !self.game.map().is_visible(at));
        follow.trail = whereabouts(&self.game, follow.ally).or(stale);
        let (trail, waited) = (follow.trail, follow.waited);
        let (round, is_first) = (self.game.view()?.round, self.game.waiting().is_none());
        if follow.withdrew_in == Some(round) && !self.game.is_awaited() {
            return None;
        }
        let (ally, state) = self.following()?;
        let can_act = matches!(self.game.view()?.you.status, Status::Standing | Status::Away);
        // The cursor of an aim is on a cell, and would be left behind.
        if !can_act || state == Following::Paused || matches!(self.screen, Screen::Aim(_)) {
            return None;
        }
        let is_awaited = self.game.is_awaited();
        let step = match state {
            Following::Active if ally.depth > self.game.floor()?.depth => self.step_down(trail),
            Following::Active => self.step_after(ally.id, is_awaited, waited),
            _ => None,
        };
        // A friend in a fight should not have to wait out the deadline of a follower who is content.
        let action = step.or(is_awaited.then_some(Action::Wait))?;
        let follow = self.follow.as_mut()?;
        (follow.due, follow.was_first_in) = (Some(now + STRIDE), is_first.then_some(round));
        follow.waited = if action == Action::Wait { waited.saturating_add(1) } else { 0 };
        Some(action)
    }

    fn step_after(&self, id: ActorId, is_awaited: bool, waited: u32) -> Option<Action> {
        let view = self.game.view()?;
        let gap = whereabouts(&self.game, id)?.steps_to(view.you.pos());
        let is_in_sight = view.allies().any(|ally| ally.id == id);
        // A round that waits means a fight, so it goes closer.
        if is_in_sight && gap <= if is_awaited { 1 } else { HEEL_STEPS } {
            return None;
        }
        let path = self.path(Goal::Ally(id));
        match path.as_ref().and_then(|path| Some((path, *path.steps().first()?))) {
            Some((_, next)) if gap <= QUEUE_STEPS && view.actor_at(next).is_some() => None,
            Some((path, _)) if self.would_spend_choice(path) => None,
            Some((path, _)) => self.advance_along(path),
            // News of the party comes only as rounds pass.
            None => (!is_in_sight && waited < NEWS_ROUNDS).then_some(Action::Wait),
        }
    }

    fn step_down(&self, trail: Option<Pos>) -> Option<Action> {
        let stairs = self.game.map().stairs();
        if stairs == Some(self.game.view()?.you.pos()) {
            return Some(Action::Descend);
        }
        let way_to = |cell: Option<Pos>| self.path(Goal::Cell(cell?));
        let path = way_to(stairs).or_else(|| way_to(trail)).or_else(|| self.game.explore())?;
        self.advance_along(&path).filter(|_| !self.would_spend_choice(&path))
    }
}
