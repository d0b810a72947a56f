//! Sounds: whom they reach, whom they draw, and what they set off.

use deepwarren_protocol::{ActorId, Echo, EchoKind, Kind, Pos, Rect};

use super::Scene;
use crate::content::limits;
use crate::content::mechanics::{Element, Trigger};
use crate::content::traits::{NoiseRules, Traits};
use crate::engine::rules::Cause;
use crate::terrain::sound::Carry;
use crate::terrain::tile::Tile;
use crate::world::body::{Body, Who, spares};
use crate::world::monster::{Mind, Monster};

/// The rounds that a call-out outlasts.
const CALL_ROUNDS: u32 = 2;

/// A monster that may be drawn by a sound.
struct Listener {
    index: usize,
    /// The most that the way to it may cost.
    most: i32,
    /// How loud the sound is to it.
    left: i32,
}

impl Scene<'_> {
    /// `maker` is the hero whose doing it is, if any.
    pub fn sound(&mut self, origin: Pos, loudness: i32, maker: Option<ActorId>) {
        let Some(noise) = self.content.noise.as_ref().filter(|_| loudness > 0) else { return };
        let loudness = loudness.min(limits::LOUDNESS);
        if !self.budget.spend((loudness * loudness) as u32) {
            return;
        }
        self.budget.dry_run.iter_mut().for_each(|it| it.loudness = it.loudness.max(loudness));
        let near = self.group.filter(|it| self.heroes[it].pos().steps_to(origin) <= self.sight);
        let mut ears = Vec::with_capacity(near.len());
        ears.extend(near.iter().filter_map(|it| Some((it, loudness + self.hearing(it)?))));
        let mut listeners = self.listeners(origin, loudness, noise);
        let reaches = ears.iter().map(|it| it.1).chain(listeners.iter().map(|it| it.most));
        let shaken = (loudness >= noise.loud.0).then_some(loudness / 2);
        let is_idle =
            |most| loudness < noise.deafening.0 && !self.minds_noise(Rect::around(origin, most));
        let shaken = shaken.filter(|&most| !is_idle(most));
        let reach = reaches.chain(shaken).max().unwrap_or(0);

        // All is settled before anything answers, since an answer may change the walls.
        let carry = Carry::new(&self.floor.tiles, origin, reach, noise.door.0);
        let hears =
            |&(index, most): &(usize, i32)| carry.cost(self.heroes[index].pos(), most).is_some();
        let hearers = self.group.filter(|index| ears.iter().any(|it| it.0 == index && hears(it)));
        listeners.retain_mut(|it| {
            let cost = carry.cost(self.floor.monsters[it.index].pos(), it.most);
            cost.inspect(|cost| it.left -= cost).is_some()
        });
        let shaken: Vec<_> = shaken.into_iter().flat_map(|most| carry.cells_within(most)).collect();

        for Listener { index, left, .. } in listeners {
            self.floor.monsters[index].heard = left;
            self.inform(index, origin);
        }
        for index in hearers.iter() {
            let mut echo = Echo::new(EchoKind::Sound, origin.x, origin.y);
            echo.loudness = loudness;
            self.heroes[index].signals.note(echo);
            if loudness >= noise.deafening.0 {
                self.react(Who::Hero(index), Trigger::Hear, origin);
            }
        }
        for pos in shaken {
            self.touch(pos, Element::Noise, Cause { bearer: None, maker, power: 0, id: "noise" });
        }
    }

    /// Whether anything in an area might react to noise.
    fn minds_noise(&self, area: Rect) -> bool {
        let (floor, content) = (&*self.floor, self.content);
        let minds = |ground| content.grounds[ground].meets.contains_key(&Element::Noise);
        let has_water = || {
            let mut rows = area.intersection(floor.tiles.bounds()).rows();
            rows.any(|(start, length)| floor.tiles.run(start, length).contains(&Tile::ShallowWater))
        };
        let is_frail = |body: &Body| {
            let mut statuses = body.statuses.iter().map(|it| &content.statuses[it.status]);
            statuses.any(|it| it.meets.contains_key(&Element::Noise)) && area.contains(body.pos)
        };
        floor.grounds_near(area).any(|(_, coat)| minds(coat.ground))
            || content.physics.water.is_some_and(minds) && has_water()
            || self.heroes.iter().any(|it| is_frail(&it.body))
            || floor.monsters.iter().any(|it| is_frail(&it.body))
    }

    /// What is added to all that a hero hears. None if it hears nothing.
    pub fn hearing(&self, index: usize) -> Option<i32> {
        let hero = Some(&self.heroes[index]).filter(|hero| hero.is_on(self.floor.depth))?;
        let add = |(keen, deaf), it: &Traits| (keen + it.hearing, deaf || it.deaf);
        let (keen, deaf) = hero.traits(self.content).fold((0, false), add);
        (!deaf).then_some(keen.min(limits::LOUDNESS))
    }

    /// With no hall of its own, that is what it could see from its post.
    fn is_in_hall_of(&self, monster: &Monster, pos: Pos) -> bool {
        match self.floor.places.iter().find(|(hall, _)| hall.contains(monster.born_at)) {
            Some((hall, _)) => hall.contains(pos),
            None => pos.steps_to(monster.born_at) <= self.sight,
        }
    }

    /// Those whom a sound would draw if nothing were in its way. Each goes to look at the loudest
    /// that it has heard. A leader keeps to its post, or if it is blind, to its hall.
    fn listeners(&self, origin: Pos, loudness: i32, noise: &NoiseRules) -> Vec<Listener> {
        let earshot = Rect::around(origin, loudness + self.content.keenest_hearing);
        let near = self.floor.living().filter(|(_, it)| earshot.contains(it.pos()));
        let listeners = near.filter_map(|(index, monster)| {
            let row = &self.content.monsters[monster.species];
            let left = loudness + row.traits.hearing + 1;
            let needed = if monster.mind == Mind::Asleep { noise.wakes.0 } else { 0 };
            let most = left - needed.max(monster.heard) - 1;
            let is_drawn = (1..=most).contains(&monster.pos().steps_to(origin))
                && (!row.leader || row.traits.blind && self.is_in_hall_of(monster, origin))
                && !monster.traits(self.content).any(|it| it.deaf)
                && !self.is_watched_by_others(monster.pos());
            is_drawn.then_some(Listener { index, most, left })
        });
        listeners.collect()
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
        let ground = || floor.clouds.get(at).or(floor.coats.get(at)).map(|it| it.ground.name());
        let trap = || floor.found_trap_at(at).map(|it| it.name());
        let seen =
            monster.or_else(trap).or_else(loot).or_else(ground).filter(|_| hero.field.contains(at));
        let echo = hero.signals.echoes.iter().filter(|it| it.pos() == at).max_by_key(|it| it.kind);
        seen.map(Into::into).or(echo.map(|it| it.what.clone().unwrap_or(it.kind.name().into())))
    }
}
