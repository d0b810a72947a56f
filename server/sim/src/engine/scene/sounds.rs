//! Sounds: whom they reach, whom they draw, and what they set off.

use deepwarren_protocol::{ActorId, Echo, EchoKind, Kind, Pos};

use super::Scene;
use crate::content::limits;
use crate::content::mechanics::{Element, Trigger};
use crate::content::traits::NoiseRules;
use crate::engine::rules::Cause;
use crate::terrain::sound::Carry;
use crate::world::body::{Who, spares};
use crate::world::monster::{Mind, Monster};

/// The rounds that a call-out outlasts.
const CALL_ROUNDS: u32 = 2;

impl Scene<'_> {
    /// `maker` is the hero whose doing it is, if any.
    pub fn sound(&mut self, origin: Pos, loudness: i32, maker: Option<ActorId>) {
        let Some(noise) = self.content.noise.as_ref().filter(|_| loudness > 0) else { return };
        let loudness = loudness.min(limits::LOUDNESS);
        if !self.budget.spend((loudness * loudness) as u32) {
            return;
        }
        self.budget.foresight.iter_mut().for_each(|it| it.loudness = it.loudness.max(loudness));
        let ears = self.group.iter().filter_map(|index| Some((index, self.hearing(index)?)));
        let ears: Vec<_> =
            ears.filter(|&(it, _)| self.heroes[it].pos().steps_to(origin) <= self.sight).collect();
        let pricked = self.floor.living().map(|(_, it)| (it.pos(), self.keenness(it)));
        let pricked = pricked.filter(|&(pos, keen)| pos.steps_to(origin) <= loudness + keen);
        let keenest = ears.iter().map(|it| it.1).chain(pricked.map(|it| it.1)).max();
        let reach = loudness + keenest.unwrap_or(0);
        let carry = Carry::new(&self.floor.tiles, origin, reach, noise.door.0);
        self.draw_monsters(&carry, origin, loudness, noise);
        for (index, hearing) in ears {
            if carry.cost(self.heroes[index].pos()).is_some_and(|cost| cost <= loudness + hearing) {
                let mut echo = Echo::new(EchoKind::Sound, origin.x, origin.y);
                echo.loudness = loudness;
                self.heroes[index].signals.note(echo);
                if loudness >= noise.deafening.0 {
                    self.react(Who::Hero(index), Trigger::Hear, origin);
                }
            }
        }
        if loudness >= noise.loud.0 {
            for pos in carry.cells_within(loudness / 2) {
                self.touch(
                    pos,
                    Element::Noise,
                    Cause { bearer: None, maker, power: 0, id: "noise" },
                );
            }
        }
    }

    /// What is added to all that a hero hears. None if it hears nothing.
    pub fn hearing(&self, index: usize) -> Option<i32> {
        let hero = Some(&self.heroes[index]).filter(|hero| hero.is_on(self.floor.depth))?;
        let keen =
            hero.traits(self.content).try_fold(0, |sum, it| (!it.deaf).then(|| sum + it.hearing));
        keen.map(|keen| keen.min(limits::LOUDNESS))
    }

    /// With no hall of its own, that is what it could see from its post.
    fn is_in_hall_of(&self, monster: &Monster, pos: Pos) -> bool {
        match self.floor.places.iter().find(|(hall, _)| hall.contains(monster.born_at)) {
            Some((hall, _)) => hall.contains(pos),
            None => pos.steps_to(monster.born_at) <= self.sight,
        }
    }

    fn keenness(&self, monster: &Monster) -> i32 {
        self.content.monsters[monster.species].traits.hearing
    }

    /// Each goes to look at the loudest that it has heard. A leader keeps to its post, or if it is
    /// blind, to its hall.
    fn draw_monsters(&mut self, carry: &Carry, origin: Pos, loudness: i32, noise: &NoiseRules) {
        for index in 0..self.floor.monsters.len() {
            let monster = &self.floor.monsters[index];
            let Some(cost) = carry.cost(monster.pos()) else { continue };
            let (left, row) = (
                loudness + self.keenness(monster) - cost + 1,
                &self.content.monsters[monster.species],
            );
            let needed = if monster.mind == Mind::Asleep { noise.wakes.0 } else { 0 };
            let is_drawn = left > needed.max(monster.heard)
                && monster.is_alive()
                && monster.pos() != origin
                && (!row.leader || row.traits.blind && self.is_in_hall_of(monster, origin))
                && !monster.traits(self.content).any(|it| it.deaf)
                && !self.is_watched_by_others(monster.pos());
            if is_drawn {
                self.floor.monsters[index].heard = left;
                self.inform(index, origin);
            }
        }
    }

    /// The sound of a hero's step onto the cell where it is.
    pub(super) fn tread(&mut self, index: usize) {
        let Some(noise) = &self.content.noise else { return };
        let (hero, content) = (&self.heroes[index], self.content);
        let surface =
            self.floor.surface(hero.pos(), content).filter(|it| !spares(it.maker, hero.id));
        let underfoot = surface.map_or(0, |coat| content.grounds[coat.ground].steps);
        let loudness =
            noise.step.0 + underfoot + hero.traits(content).map(|it| it.steps).sum::<i32>();
        let thrown = hero.signals.last_call.filter(|at| {
            at.steps_to(hero.pos()) <= self.sight && hero.traits(content).any(|it| it.throws_voice)
        });
        self.sound(thrown.unwrap_or(hero.pos()), loudness, Some(hero.id));
    }

    pub(super) fn call_out(&mut self, index: usize, at: Pos) {
        let mut echo = Echo::new(EchoKind::CallOut, at.x, at.y);
        (echo.what, echo.hero) = (self.perceived_at(index, at), Some(self.heroes[index].id));
        echo.rounds = CALL_ROUNDS;
        for ally in self.group.filter(|it| it == index || self.hearing(it).is_some()).iter() {
            let signals = &mut self.heroes[ally].signals;
            signals.echoes.retain(|it| it.kind != EchoKind::CallOut || it.hero != echo.hero);
            signals.echoes.truncate(limits::ECHOES - 1);
            signals.note(echo.clone());
        }
        if self.heroes[index]
            .signals
            .echoes
            .iter()
            .any(|it| it.kind == EchoKind::Trap && it.pos() == at)
        {
            self.expose_trap(at);
        }
        let hero = &mut self.heroes[index];
        (hero.signals.has_called, hero.signals.last_call) = (true, Some(at));
        let (here, id) = (hero.pos(), hero.id);
        self.sound(here, self.content.noise.as_ref().map_or(0, |it| it.call_out.0), Some(id));
        self.react(Who::Hero(index), Trigger::CallOut, at);
    }

    /// The most telling thing that a hero sees or senses on a cell.
    fn perceived_at(&self, index: usize, at: Pos) -> Option<Kind> {
        let (hero, floor) = (&self.heroes[index], &*self.floor);
        let monster =
            floor.monster_at(at).map(|it| floor.monsters[it].seems_to(hero, self.content).name());
        let loot = || {
            floor
                .loot
                .iter()
                .find(|it| it.pos == at && it.is_for(hero, self.content))
                .map(|it| it.item.name())
        };
        let ground = || floor.clouds.get(&at).or(floor.coats.get(&at)).map(|it| it.ground.name());
        let trap = || floor.traps.get(&at).filter(|it| it.found).map(|it| it.trap.name());
        let seen =
            monster.or_else(trap).or_else(loot).or_else(ground).filter(|_| hero.field.contains(at));
        let echo = hero.signals.echoes.iter().filter(|it| it.pos() == at).max_by_key(|it| it.kind);
        seen.map(Into::into).or(echo.map(|it| it.what.clone().unwrap_or(it.kind.name().into())))
    }
}
