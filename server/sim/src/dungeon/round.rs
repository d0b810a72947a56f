//! One round of one group: its heroes act, then its monsters, then the ground, and then clocks run down.

use deepwarren_protocol::{Action, ActorId, Event, Pos};

use super::Dungeon;
use crate::content::limits;
use crate::engine::check::Checked;
use crate::engine::refusal::Refusal;
use crate::engine::rules::Budget;
use crate::world::body::Who;
use crate::world::members::Members;

/// What a hero chose, and what that meant before anyone had moved.
struct Intent<'a> {
    hero: usize,
    action: &'a Action,
    from: (u32, Pos),
    meant: Option<Checked>,
}

impl Dungeon {
    pub(super) fn round(&mut self, choices: &[(ActorId, Action)]) -> Result<(), Refusal> {
        let first = self.index_of(choices.first().ok_or(Refusal::BadRound)?.0)?;
        if !self.heroes[first].on_map {
            return Err(Refusal::OffMap);
        }
        let (group, depth) = (self.group_of(first), self.heroes[first].depth);
        let intents = self.read_choices(group, choices)?;
        // Settled before anyone moves, so that nothing in another group's sight is swept up.
        let (monsters, coats) = self.movers(group, depth);
        let downed = group.filter(|it| !self.heroes[it].stands());

        self.scene(depth, group).floor.rounds += 1;
        for intent in &intents {
            self.take_action(intent, group);
        }
        if !self.ledger.won {
            let mut scene = self.scene(depth, group);
            scene.budget = Budget::of(limits::ROUND_WORK);
            monsters.iter().for_each(|&index| scene.take_turn(index));
            group.iter().for_each(|index| scene.end_round_of(Who::Hero(index)));
            monsters.iter().for_each(|&index| scene.end_round_of(Who::Monster(index)));
            scene.spread_ground(&coats);
        }

        for index in group.iter() {
            let hero = &mut self.heroes[index];
            hero.rounds += 1;
            hero.body.cooldowns.pass_round();
            hero.owed.view = true;
            hero.arriving &= hero.depth != depth;
        }
        self.judge();
        if self.outcome.is_none() {
            self.count_down_the_downed(downed);
            self.count_down_the_away(group);
        }
        self.party_news.rounds_since += 1;
        self.forget_floors_above();
        Ok(())
    }

    /// The monsters and the cells of ground that move with a group.
    fn movers(&self, group: Members, depth: u32) -> (Vec<usize>, Vec<Pos>) {
        let (floor, ours) = (&self.floors[&depth], self.moves_with(group, depth));
        let mut monsters = Vec::with_capacity(floor.monsters.len());
        monsters.extend(floor.living().filter(|(_, it)| ours(it.pos())).map(|(index, _)| index));
        (monsters, floor.coats.keys().copied().filter(|&pos| ours(pos)).collect())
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

    fn take_action(&mut self, intent: &Intent, group: Members) {
        let &Intent { hero: index, action, from, meant } = intent;
        let hero = &mut self.heroes[index];
        hero.arriving = false;
        if meant == Some(Checked::Wait) || self.ledger.won {
            return;
        }
        let unmoved = from == (hero.depth, hero.pos());
        let checked = self.checked(index, action).ok();
        match checked.filter(|checked| unmoved && meant.is_some_and(|meant| checked.fulfils(meant)))
        {
            Some(checked) => {
                self.scene(from.0, group).perform(index, checked);
                if checked == Checked::Descend {
                    self.descend(index);
                }
            }
            None => self.heroes[index].events.push(Event::Fizzled),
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
