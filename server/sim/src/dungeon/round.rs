//! One round of one group: its heroes act, then its monsters, then the ground, and then clocks run down.

use deepwarren_protocol::{Action, ActorId, Event, Pos};

use super::Dungeon;
use crate::content::grounds::Layer;
use crate::content::limits;
use crate::engine::check::Checked;
use crate::engine::refusal::Refusal;
use crate::engine::rules::Budget;
use crate::world::body::Who;
use crate::world::members::Members;

/// What a hero chose, and what that meant before anyone had moved.
pub(super) struct Intent<'a> {
    pub hero: usize,
    action: &'a Action,
    pub from: (u32, Pos),
    pub meant: Option<Checked>,
}

impl Dungeon {
    pub(super) fn round(&mut self, choices: &[(ActorId, Action)]) -> Result<(), Refusal> {
        let first = self.index_of(choices.first().ok_or(Refusal::BadRound)?.0)?;
        if !self.heroes[first].on_map {
            return Err(Refusal::OffMap);
        }
        let (group, depth) = (self.group_of(first), self.heroes[first].depth);
        let mut intents = self.read_choices(group, choices)?;
        let is_courteous = self.content().party.courtesy && group.len() > 1;
        if is_courteous {
            intents = self.order_by_phase(intents);
        }
        let may_hurry =
            self.content().party.stride > 1 && group.len() > 1 && self.sees_danger(group, depth);
        // Settled before anyone moves, so that nothing in another group's sight is swept up.
        let (monsters, coats) = self.movers(group, depth);
        let downed = group.filter(|it| !self.heroes[it].stands());

        let earned = self.ledger.experience;
        self.scene(depth, group).floor.rounds += 1;
        group.iter().for_each(|index| self.heroes[index].signals.start_round());
        self.count_actions(&intents);
        self.match_party(&monsters, depth);
        for intent in &intents {
            if self.take_action(intent, group) && may_hurry {
                self.hurry_on(intent, group);
            }
        }
        if is_courteous {
            self.return_to_posts(group, depth);
        }
        if !self.ledger.won {
            let mut scene = self.scene(depth, group);
            scene.budget = Budget::of(limits::ROUND_WORK);
            let mut walkers = Vec::new();
            for &index in &monsters {
                let from = scene.floor.monsters[index].pos();
                scene.take_turn(index);
                let is_heard =
                    scene.content.noise.is_some() && scene.floor.monsters[index].pos() != from;
                walkers.extend(is_heard.then_some(index));
            }
            group.iter().for_each(|index| scene.end_round_of(Who::Hero(index)));
            monsters.iter().for_each(|&index| scene.end_round_of(Who::Monster(index)));
            scene.spread_ground(&coats);
            // Only a kill that earns counts, or a caller's minions would be a spring of health.
            if scene.content.hero.breather > 0 && scene.ledger.experience > earned {
                scene.take_breather();
            }
            for index in group.iter() {
                scene.hear_footsteps(index, &walkers);
                scene.sense(index);
            }
        }

        for index in group.iter() {
            let hero = &mut self.heroes[index];
            hero.rounds += 1;
            let abilities = hero.abilities(&self.setup.pack.content);
            hero.owed.sheet |= abilities.iter().any(|&it| hero.ready_in(it) > 0);
            hero.body.cooldowns.pass_round();
            hero.owed.view = true;
            hero.arriving &= hero.depth != depth;
        }
        self.end_finished_runs();
        if self.outcome.is_none() {
            self.count_down_the_downed(downed);
            self.count_down_the_away(group);
            self.match_party(&monsters, depth);
        }
        self.party_news.rounds_since += 1;
        self.forget_floors_above();
        Ok(())
    }

    /// The monsters and the cells of ground that move with a group.
    fn movers(&self, group: Members, depth: u32) -> (Vec<usize>, Vec<(Pos, Layer)>) {
        let (floor, ours) = (&self.floors[&depth], self.moves_with(group, depth));
        let mut monsters = Vec::with_capacity(floor.monsters.len());
        monsters.extend(floor.living().filter(|(_, it)| ours(it.pos())).map(|(index, _)| index));
        let near = self.around(group, 2 * self.setup.sight);
        let grounds =
            floor.grounds_near(near).map(|(pos, coat)| (pos, &self.content().grounds[coat.ground]));
        let restless = grounds.filter(|&(pos, row)| row.is_restless() && ours(pos));
        (monsters, restless.map(|(pos, row)| (pos, row.layer)).collect())
    }

    /// A group's choices in turn order. That order rotates, and ignores the order given.
    fn read_choices<'a>(
        &self,
        group: Members,
        choices: &'a [(ActorId, Action)],
    ) -> Result<Vec<Intent<'a>>, Refusal> {
        let eldest = &self.heroes[group.first().ok_or(Refusal::BadRound)?];
        let leads = (eldest.rounds % group.len() as u64) as usize;
        let in_turn = group.iter().skip(leads).chain(group.iter().take(leads));
        let intents: Vec<_> = in_turn
            .filter_map(|index| {
                let hero = &self.heroes[index];
                let (_, action) =
                    choices.iter().find(|(id, it)| *id == hero.id && !it.is_free())?;
                let meant = self.checked(index, action).ok();
                Some(Intent { hero: index, action, from: (hero.depth, hero.pos()), meant })
            })
            .collect();
        if intents.len() == choices.len() { Ok(intents) } else { Err(Refusal::BadRound) }
    }

    fn count_actions(&mut self, intents: &[Intent]) {
        if self.ledger.legacy {
            return;
        }
        self.heroes.iter_mut().for_each(|hero| hero.merit.pass_round());
        for intent in intents {
            let hero = &mut self.heroes[intent.hero];
            if hero.merit.actions == 0 {
                self.ledger.note_player(&hero.name);
            }
            hero.merit.act(hero.depth);
            hero.post = None;
        }
    }

    fn match_party(&mut self, monsters: &[usize], depth: u32) {
        if self.joined > 1 && !self.ledger.legacy {
            self.scene(depth, Members::NONE).match_party(monsters);
        }
    }

    /// Returns whether the hero took a step.
    fn take_action(&mut self, intent: &Intent, group: Members) -> bool {
        let &Intent { hero: index, action, from, meant } = intent;
        let hero = &mut self.heroes[index];
        hero.arriving = false;
        if self.ledger.won {
            return false;
        }
        if meant == Some(Checked::Wait) {
            self.scene(from.0, group).perform(index, Checked::Wait);
            return false;
        }
        let (here, is_courteous) = (hero.pos(), self.setup.pack.content.party.courtesy);
        if is_courteous && matches!(meant, Some(Checked::Swap { to, .. }) if to == here) {
            // Each of two chose to swap with the other, and the first has done it for both.
            hero.post = None;
            return false;
        }
        let unmoved = from == (hero.depth, here);
        let checked = self.checked(index, action).ok();
        let is_meant = |it: &Checked| unmoved && meant.is_some_and(|meant| it.fulfils(meant));
        let Some(checked) = checked.filter(is_meant) else {
            self.heroes[index].events.push(Event::Fizzled);
            if is_courteous {
                self.excuse_if_blocked(intent);
            }
            return false;
        };
        self.scene(from.0, group).perform(index, checked);
        if checked == Checked::Descend {
            self.descend(index);
            if !self.ledger.legacy {
                self.heroes[index].merit.reach(from.0 + 1);
            }
        }
        matches!(checked, Checked::Step { .. })
    }

    /// Takes the later steps of a `hurry`, for as long as each is a plain one with no danger or trap in sight.
    fn hurry_on(&mut self, intent: &Intent, group: Members) {
        let Action::Hurry { steps } = intent.action else { return };
        let is_trapped = |it: &Self, pos| it.floors[&intent.from.0].found_trap_at(pos).is_some();
        for &dir in &steps[1..] {
            match self.checked(intent.hero, &Action::Hurry { steps: vec![dir] }) {
                Ok(step @ Checked::Step { to }) if !self.ledger.won && !is_trapped(self, to) => {
                    self.scene(intent.from.0, group).perform(intent.hero, step);
                }
                _ => return,
            }
        }
    }

    fn count_down_the_downed(&mut self, downed: Members) {
        for index in downed.iter() {
            let hero = &mut self.heroes[index];
            if let Some(fall) = &mut hero.fall {
                fall.revivable = fall.revivable.saturating_sub(1);
                if fall.revivable == 0 {
                    hero.leave_map();
                }
            }
        }
    }

    /// An away hero in a group where nobody plays has no rounds of its own, so it counts everyone's.
    /// Otherwise it would stay on the map for ever, and keep a lost run alive.
    fn count_down_the_away(&mut self, group: Members) {
        let counts = |index: usize| {
            group.contains(index) || !self.group_of(index).iter().any(|it| self.is_playing(it))
        };
        // With nobody else on their feet, they are all that the run has left.
        if !(0..self.heroes.len()).any(|index| self.is_playing(index)) {
            return;
        }
        let away = self.heroes_where(|hero| hero.stands() && hero.away.is_some());
        for index in away.filter(counts).iter() {
            let hero = &mut self.heroes[index];
            hero.away = hero.away.map(|rounds| rounds.saturating_sub(1));
            if hero.away == Some(0) {
                hero.leave_map();
            }
        }
    }

    fn forget_floors_above(&mut self) {
        let highest = self.heroes.iter().map(|hero| hero.depth).min().unwrap_or(0);
        while let Some(floor) = self.floors.first_entry().filter(|it| *it.key() < highest) {
            floor.remove();
        }
    }
}
