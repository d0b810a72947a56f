//! Walks to places. It keeps its route, so that most rounds need no search.

use deepwarren_sdk::protocol::{Action, Actor, Pos, Status};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Skill;
use crate::situation::Situation;

/// A search that fails has covered the whole known floor, so it is not tried again for this long.
const RETRY_ROUNDS: u64 = 30;
/// How long it gives way to an ally who joined earlier. If both pushed, they would swap for ever.
const COURTESY_ROUNDS: u8 = 2;
/// After this many steps in a row into allies, it pauses at random. A calm round does not wait, so
/// two bots whose actions each arrive a round late can otherwise undo each other's swaps for ever.
const JOSTLE_PUSHES: u32 = 3;
/// After this many steps that get it nowhere among allies, some are taken at random.
const RUT_STEPS: u32 = 12;
/// Detours, in steps, that are worth taking to keep off a cell.
const ACTOR_TOLL: u16 = 4;
const HAZARD_TOLL: u16 = 20;
const WATER_TOLL: u16 = 1;
const GROUND_TOLL: u16 = 2;
const TRAP_TOLL: u16 = 12;
/// Stepping on one of a choice of finds loses the others.
const CHOICE_TOLL: u16 = 30;
/// With the stairs known, what is left of a floor is not worth a longer walk than this.
const BACKTRACK_STEPS: usize = 22;

/// What a route is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Explore,
    /// Exploring only where more than a corner is unknown.
    Scout,
    Prop,
    Loot,
    Roam,
    Reach(Pos),
    /// To the edge of the known map that is nearest a place beyond it.
    Seek,
}

#[derive(Debug, Default)]
pub(crate) struct Walker {
    purpose: Option<Purpose>,
    /// The goal first, and the next step last.
    route: Vec<Pos>,
    failures: Vec<(Purpose, u64)>,
    gave_way: u8,
    /// How many of its latest steps in a row were into an ally.
    pushes: u32,
    /// Whether its last action may have taken it several cells along the route.
    hurried: bool,
    /// The cell that it has stayed near in calm company, and the steps that it has tried there.
    rut: (Pos, u32),
}

impl Walker {
    /// The next move towards the nearest goal; none on a goal or with no way to one.
    pub fn walk(
        &mut self,
        now: &Situation,
        purpose: Purpose,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Action> {
        let next = self.next_cell(now, purpose, is_goal)?;
        Some(self.enter(now, next))
    }

    pub fn reach(&mut self, now: &Situation, goal: Pos) -> Option<Action> {
        self.walk(now, Purpose::Reach(goal), |pos| pos == goal)
    }

    /// The next cell on the way to a place that may lie beyond the known map.
    pub fn next_cell_towards(&mut self, now: &Situation, goal: Pos) -> Option<Pos> {
        if now.here == goal {
            return None;
        }
        let is_frontier = |pos| now.map.is_frontier(pos);
        let known = now.map.is_walkable(goal);
        let direct = known.then(|| self.next_cell(now, Purpose::Reach(goal), |pos| pos == goal));
        direct.flatten().or_else(|| self.resume(now, Purpose::Seek, is_frontier)).or_else(|| {
            let edges = now.map.bounds().cells().filter(|&pos| is_frontier(pos));
            let edge = edges.min_by_key(|pos| 2 * pos.steps_to(goal) + pos.steps_to(now.here))?;
            (self.next_cell(now, Purpose::Seek, |pos| pos == edge))
                .or_else(|| self.next_cell(now, Purpose::Explore, is_frontier))
        })
    }

    pub fn explore(&mut self, now: &Situation) -> Option<Action> {
        self.walk(now, Purpose::Explore, |pos| now.map.is_frontier(pos))
    }

    /// Passes by odd corners and thickets, and by what is far off once the way down is known.
    pub fn explore_briskly(&mut self, now: &Situation) -> Option<Action> {
        let is_unknown = |pos: Pos| now.map.tile(pos).is_none();
        let opens_on_much = |pos: Pos| {
            let is_wide =
                |side: Pos| side.neighbours().into_iter().filter(|&it| is_unknown(it)).count() >= 5;
            now.map.is_frontier(pos)
                && now.map.tile(pos).is_some_and(|tile| !(tile.opaque && tile.flammable))
                && pos.sides().into_iter().any(|side| is_unknown(side) && is_wide(side))
        };
        let next = self.next_cell(now, Purpose::Scout, opens_on_much)?;
        if now.map.stairs().is_some() && self.route.len() > BACKTRACK_STEPS {
            self.route.clear();
            self.failures.push((Purpose::Scout, now.view.round + u64::from(u32::MAX)));
            return None;
        }
        Some(self.enter(now, next))
    }

    /// For when a way may have opened.
    pub fn forget_failures(&mut self) {
        self.failures.retain(|&(purpose, _)| purpose == Purpose::Scout);
    }

    pub fn take_prize(&mut self, now: &Situation) -> Option<Action> {
        let prize = now.map.loot().iter().find(|loot| now.item(&loot.kind).wins)?.pos();
        if prize == now.here { Some(Action::PickUp) } else { self.reach(now, prize) }
    }

    /// Goes to the stairs and takes them, unless a leader watches.
    pub fn descend(&mut self, now: &Situation) -> Option<Action> {
        let stairs = now.map.stairs().filter(|_| now.floor.depth != now.floor.floors)?;
        if stairs != now.here {
            return self.reach(now, stairs);
        }
        (!now.view.enemies().any(|enemy| enemy.leader)).then_some(Action::Descend)
    }

    /// Walks to anywhere, for when all is seen and the leader has moved.
    pub fn roam(&mut self, now: &Situation) -> Action {
        let next = self.resume(now, Purpose::Roam, |_| true).or_else(|| {
            let ground = now.map.bounds().cells().filter(|&pos| now.map.is_walkable(pos));
            let goal = ground.choose(&mut ChaCha8Rng::seed_from_u64(now.view.round))?;
            self.next_cell(now, Purpose::Roam, |pos| pos == goal)
        });
        next.map_or(Action::Wait, |next| self.enter(now, next))
    }

    /// The next few steps of the route in one round, if the pack allows that and they are clear.
    pub fn hurry(&mut self, now: &Situation) -> Option<Action> {
        let clear = self.route.iter().rev().take_while(|&&pos| now.is_vacant(pos));
        let ahead = clear.take(now.game.catalog().stride).copied();
        let cells: Vec<_> = [now.here].into_iter().chain(ahead).collect();
        let steps: Vec<_> = cells.windows(2).filter_map(|it| it[0].dir_to(it[1])).collect();
        self.hurried = steps.len() > 1 && !now.view.shows_danger();
        self.hurried.then_some(Action::Hurry { steps })
    }

    /// Steps onto a neighbouring cell, or waits for it to clear.
    pub fn enter(&mut self, now: &Situation, next: Pos) -> Action {
        if let Some(aside) = self.leave_rut(now) {
            return now.step_to(aside);
        }
        let on_harm = now.is_harmful(now.here);
        let gave_way = std::mem::take(&mut self.gave_way);
        let ally = now.view.actor_at(next).filter(|actor| actor.is_hero());
        self.pushes = if ally.is_some() { self.pushes + 1 } else { 0 };
        let dice = || ChaCha8Rng::seed_from_u64(now.view.round << 32 | u64::from(now.hero.id.0));
        let must_wait = match ally {
            Some(ally) if ally.status == Status::Downed => now.view.you.health <= 1,
            Some(_) if on_harm || now.is_beside_enemy() => true,
            Some(ally) if is_fighting(now, ally) => true,
            Some(ally) if ally.id < now.hero.id && gave_way < COURTESY_ROUNDS => {
                self.gave_way = gave_way + 1;
                true
            }
            Some(_) if self.pushes > JOSTLE_PUSHES && dice().random() => true,
            _ => now.is_harmful(next) && !on_harm,
        };
        if must_wait { Action::Wait } else { now.step_to(next) }
    }

    /// A swap can be refused for an ally's sake, and followers can shadow each of its detours.
    fn leave_rut(&mut self, now: &Situation) -> Option<Pos> {
        let is_jammed = now.has_abilities() && now.sees_ally() && !now.view.shows_danger();
        let stays = is_jammed && self.rut.0.steps_to(now.here) <= 3;
        self.rut = if stays { (self.rut.0, self.rut.1 + 1) } else { (now.here, 0) };
        let mut dice = ChaCha8Rng::seed_from_u64(now.view.round << 8 | u64::from(now.hero.id.0));
        let free = now
            .here
            .neighbours()
            .into_iter()
            .filter(|&pos| now.is_vacant(pos) && !now.map.is_choice(pos));
        (self.rut.1 > RUT_STEPS && dice.random()).then(|| free.choose(&mut dice))?
    }

    fn next_cell(
        &mut self,
        now: &Situation,
        purpose: Purpose,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        if let Some(next) = self.resume(now, purpose, &is_goal) {
            return Some(next);
        }
        self.failures.retain(|&(_, round)| now.view.round < round + RETRY_ROUNDS);
        if self.failures.iter().any(|&(failed, _)| failed == purpose) {
            return None;
        }
        let loud_cells = noise_tolls(now);
        let toll = |pos| {
            let actor = u16::from(now.view.actor_at(pos).is_some()) * ACTOR_TOLL;
            let hazard = u16::from(now.is_harmful(pos)) * HAZARD_TOLL;
            let wet = u16::from(now.is_wet(pos)) * WATER_TOLL;
            if !now.has_abilities() {
                return Some(actor + hazard + wet);
            }
            let coat = u16::from(now.map.is_coated(pos)) * GROUND_TOLL;
            let ground = wet + coat + u16::from(now.map.is_trapped(pos)) * TRAP_TOLL;
            let choice = u16::from(now.map.is_choice(pos) && !is_goal(pos)) * CHOICE_TOLL;
            let noise = loud_cells.iter().find(|it| it.0 == pos).map_or(0, |it| it.1);
            Some(
                actor + hazard + choice + noise + if now.heeds(Skill::Ground) { ground } else { 0 },
            )
        };
        let Some(path) = now.map.path(now.here, &is_goal, toll) else {
            self.failures.push((purpose, now.view.round));
            return None;
        };
        self.purpose = Some(purpose);
        self.route = path.steps().iter().rev().copied().collect();
        self.route.last().copied()
    }

    /// The next cell of the kept route, if that still serves and is clear.
    fn resume(
        &mut self,
        now: &Situation,
        purpose: Purpose,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        if std::mem::take(&mut self.hurried)
            && let Some(reached) = self.route.iter().position(|&pos| pos == now.here)
        {
            self.route.truncate(reached);
        }
        self.route.pop_if(|next| *next == now.here);
        let (&goal, &next) = self.route.first().zip(self.route.last())?;
        let serves = self.purpose == Some(purpose) && is_goal(goal) && now.here.steps_to(next) == 1;
        let is_trap = now.heeds(Skill::Ground) && now.map.is_trapped(next);
        let is_clear = !is_trap && (next == goal || !now.map.is_choice(next));
        (serves && is_clear && now.is_refuge(next)).then_some(next)
    }
}

/// The cells that are loud to tread on, each with its toll.
fn noise_tolls(now: &Situation) -> Vec<(Pos, u16)> {
    let known = now.map.grounds().iter().filter(|it| now.heeds(Skill::Noise) && !it.harmless);
    known.filter_map(|it| Some((it.pos(), now.ground(&it.kind).has("steps")? as u16 * 2))).collect()
}

/// A swap would cost this ally its blow.
fn is_fighting(now: &Situation, ally: &Actor) -> bool {
    ally.status == Status::Standing && now.enemies_beside(ally.pos()).next().is_some()
}
