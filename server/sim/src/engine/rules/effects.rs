//! What each effect does.

use deepwarren_protocol::{ActorId, Event, Pos};

use super::Cast;
use crate::content::items::Item;
use crate::content::limits::{self, ACTOR_WORK, SEARCH_WORK};
use crate::content::mechanics::{Carving, Effect, Element, Movement, Rule, Strike, Trigger};
use crate::content::numbers::{Amount, on_floor};
use crate::content::traits::Traits;
use crate::engine::scene::Scene;
use crate::terrain::tile::Tile;
use crate::world::body::{Who, spares};
use crate::world::coats::Coat;
use crate::world::find::Find;
use crate::world::monster::Mind;
use crate::world::stats::{Prowess, percent_of};

/// The rule or mark that effects come from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The id of its row, which harm is blamed on.
    pub id: &'static str,
    pub on: Trigger,
    /// How often its bearer has used it before.
    pub uses: u32,
}

/// Whose doing an effect is.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    /// None when ground or a status reacts by itself.
    pub bearer: Option<Who>,
    pub maker: Option<ActorId>,
    pub power: i32,
    /// The id of the row that harm is blamed on.
    pub id: &'static str,
}

impl Scene<'_> {
    /// All the effects fall on one cell before any falls on the next.
    pub(super) fn apply_all(
        &mut self,
        effects: &[Effect],
        cells: &[Pos],
        cast: Cast,
        source: Source,
    ) {
        for (&pos, nth) in cells.iter().zip(0..) {
            for effect in effects.iter().filter(|effect| nth == 0 || !effect.happens_once()) {
                if !self.can_act(cast.bearer, source.on)
                    || !self.budget.spend(self.work(effect, pos))
                {
                    return;
                }
                self.apply(effect, pos, cast, source);
            }
        }
    }

    /// Likewise, for effects that need no bearer.
    pub(super) fn apply_all_bearerless(&mut self, effects: &[Effect], cells: &[Pos], cause: Cause) {
        for (&pos, nth) in cells.iter().zip(0..) {
            for effect in effects.iter().filter(|effect| nth == 0 || !effect.happens_once()) {
                if !self.budget.spend(self.work(effect, pos)) {
                    return;
                }
                self.apply_bearerless(effect, pos, cause);
            }
        }
    }

    fn work(&self, effect: &Effect, pos: Pos) -> u32 {
        match effect {
            Effect::Move(_) | Effect::Seek(_) | Effect::Noise { .. } | Effect::Spawn(_) => {
                SEARCH_WORK
            }
            _ if self.occupant(pos).is_some() => ACTOR_WORK,
            _ => 1,
        }
    }

    fn apply(&mut self, effect: &Effect, pos: Pos, cast: Cast, source: Source) {
        let Cast { bearer, maker, at, power, .. } = cast;
        let cause = Cause { bearer: Some(bearer), maker, power, id: source.id };
        match *effect {
            Effect::Strike(ref strike) => {
                if let Some(victim) = self.victim(pos, cause).filter(|&it| it != bearer) {
                    self.blow(strike, victim, cast);
                } else {
                    self.knock_prop(pos, cause);
                }
            }
            Effect::Push(ref push) => {
                self.push(push, pos, Cause { power: self.prowess(bearer).stats().attack, ..cause });
            }
            Effect::Steal => self.steal(bearer, pos, cause),
            Effect::Seek(ground) => {
                if let Who::Monster(index) = bearer {
                    self.turn_of(index).seek(ground);
                }
            }
            // It must wait until the rule has begun its rest, which they all then share.
            Effect::Shuffle => {}
            Effect::Perish => {
                if matches!(bearer, Who::Monster(_)) && self.is_up(bearer) {
                    self.wound(bearer, i32::MAX, source.id, self.hero_behind(cause).map(Who::Hero));
                }
            }
            Effect::Move(movement) => self.move_by(movement, bearer, at),
            Effect::Flee(rounds) => {
                if let Who::Monster(index) = bearer {
                    self.floor.monsters[index].mind =
                        Mind::Fleeing { quarry: at, rounds: rounds.0 };
                }
            }
            Effect::Noise { steps, alarm } => self.make_noise(cast, steps, alarm),
            Effect::Spawn(ref waves) => {
                self.spawn(&waves[source.uses as usize % waves.len()], cast)
            }
            Effect::Enchant => {
                if let (Who::Hero(index), Some(gear)) = (bearer, cast.gear) {
                    self.heroes[index].inventory_mut().enchant(gear);
                }
            }
            Effect::Ready => self.ready(bearer),
            Effect::Dig { depth, ref beyond } => self.dig(bearer, at, depth.0, beyond, cause),
            Effect::TakeFlame(status) => self.take_flame(bearer, at, status),
            Effect::Shift => self.shift_marks(bearer, at),
            Effect::Sound(_) => self.apply_bearerless(effect, at, cause),
            _ => self.apply_bearerless(effect, pos, cause),
        }
    }

    fn apply_bearerless(&mut self, effect: &Effect, pos: Pos, cause: Cause) {
        let (content, depth) = (self.content, self.floor.depth);
        let measure = |amount: Amount| amount.on(depth, cause.power).min(limits::POWER);
        match *effect {
            Effect::Harm { damage, element, percent } => {
                if let Some(victim) = self.victim(pos, cause) {
                    self.harm(victim, percent_of(measure(damage), percent), element, cause);
                }
            }
            Effect::Apply { status, power, grows } => {
                let growth = if grows { on_floor(&content.tribe.health, depth) } else { 100 };
                if let Some(victim) = self.victim(pos, cause) {
                    self.afflict(victim, status, percent_of(measure(power), growth), cause.maker);
                }
            }
            Effect::Mend(amount) => {
                if let Some(patient) = self.affected(pos, cause) {
                    self.heal(patient, measure(amount));
                }
            }
            Effect::Clear(status) => {
                if let Some(patient) = self.affected(pos, cause) {
                    self.body_mut(patient).clear(status);
                    self.relight();
                }
            }
            Effect::Coat { ground, power } => {
                self.coat(pos, Coat::new(ground, measure(power), self.maker_of(cause), content));
            }
            Effect::Touch { element, power } => {
                self.touch(pos, element, Cause { power: measure(power), ..cause });
            }
            Effect::Sound(loudness) => self.sound(pos, loudness.0, self.maker_of(cause)),
            Effect::Wreck(ground) => self.wreck(pos, ground),
            Effect::Push(ref push) => self.push(push, pos, cause),
            Effect::Carve(carving) => self.carve(pos, carving),
            Effect::Drop(item) => self.drop_for_everyone(pos, item),
            _ => debug_assert!(!effect.needs_no_bearer()),
        }
    }

    /// Whoever is on a cell and can be changed in this group's round.
    fn affected(&self, pos: Pos, cause: Cause) -> Option<Who> {
        let can_change = |who| Some(who) == cause.bearer || self.can_be_reached(who);
        self.occupant(pos).filter(|&who| self.is_up(who) && can_change(who))
    }

    /// Like `affected`, but no hero's doing falls on its ally.
    pub(super) fn victim(&self, pos: Pos, cause: Cause) -> Option<Who> {
        self.affected(pos, cause).filter(|&who| match who {
            Who::Hero(index) => {
                let is_an_allys = matches!(cause.bearer, Some(Who::Hero(it)) if it != index);
                !is_an_allys && !spares(cause.maker, self.heroes[index].id)
            }
            Who::Monster(_) => true,
        })
    }

    /// The hero who bears the rule, or else who made the status or ground that it is of.
    fn hero_behind(&self, cause: Cause) -> Option<usize> {
        match cause.bearer {
            Some(Who::Hero(index)) => Some(index),
            _ => self.heroes.iter().position(|hero| Some(hero.id) == cause.maker),
        }
    }

    pub(super) fn maker_of(&self, cause: Cause) -> Option<ActorId> {
        self.hero_behind(cause).map(|hero| self.heroes[hero].id).or(cause.maker)
    }

    fn ready(&mut self, who: Who) {
        self.body_mut(who).cooldowns.rests.clear();
        if let Who::Hero(index) = who {
            self.heroes[index].owed.sheet |= self.heroes[index].class.is_some();
        }
    }

    fn blow(&mut self, strike: &Strike, victim: Who, Cast { bearer, power, .. }: Cast) {
        let mob = if strike.mob > 0 { self.mob_around(self.pos(victim), bearer) } else { 0 };
        let percent = strike.percent + mob * strike.mob;
        let attack = strike.attack.map(|attack| attack.on(self.floor.depth, power));
        let adjust =
            |own: Prowess| attack.map_or(own, |attack| own.with_attack(attack)).scaled(percent);
        self.strike(bearer, victim, adjust, strike.ambush);
    }

    fn harm(&mut self, victim: Who, damage: i32, element: Option<Element>, cause: Cause) {
        let share = |it: &Traits| it.takes.get(&element?).copied();
        let damage =
            percent_of(self.scaled_by_traits(victim, damage, share), self.armour_of(victim));
        let id = cause.id;
        if let Who::Monster(index) = victim
            && self.floor.monsters[index].mind == Mind::Asleep
        {
            self.floor.monsters[index].mind = Mind::IDLE;
        }
        self.tell(victim, |actor| match element {
            Some(Element::Fire) => Event::Burned { actor, damage },
            _ => Event::Hurt { actor, damage, cause: id.into() },
        });
        let by = self.hero_behind(cause).map(Who::Hero);
        let by = by.or(cause.bearer.filter(|&bearer| bearer != victim));
        self.wound(
            victim,
            damage,
            element.filter(|&it| it == Element::Fire).map_or(id, Into::into),
            by,
        );
    }

    fn carve(&mut self, pos: Pos, carving: Carving) {
        match (carving, self.floor.tile(pos)) {
            (Carving::Rubble, Tile::Stone | Tile::Dirt | Tile::Grass | Tile::TallGrass) => {
                self.set_tile(pos, Tile::Rubble);
            }
            (Carving::Trample, Tile::TallGrass) => self.set_tile(pos, Tile::Grass),
            _ => {}
        }
    }

    /// However littered a floor is, it has room for the item that wins.
    fn drop_for_everyone(&mut self, pos: Pos, item: Item) {
        let loot = &self.floor.loot;
        let is_needed = || self.content.items[item].wins && loot.iter().all(|it| it.item != item);
        if self.floor.tile(pos).is_walkable() && (loot.len() < limits::FLOOR_LOOT || is_needed()) {
            self.floor.loot.push(Find::for_everyone(pos, item, 1));
        }
    }

    fn move_by(&mut self, movement: Movement, mover: Who, at: Pos) {
        match mover {
            Who::Monster(index) => self.turn_of(index).move_by(movement, at),
            Who::Hero(index) if self.occupant(at).is_none() => self.walk(index, at),
            Who::Hero(_) => {}
        }
    }

    /// Whether a rule would have a monster back off or seek, and it has nowhere to.
    pub(super) fn is_cornered(&mut self, rule: &Rule, Cast { bearer, at, .. }: Cast) -> bool {
        let Who::Monster(index) = bearer else { return false };
        rule.effects.iter().any(|effect| match *effect {
            Effect::Move(Movement::BackOff) => self.turn_of(index).retreat(at).is_none(),
            Effect::Seek(ground) => self.turn_of(index).way_to(ground).is_none(),
            _ => false,
        })
    }

    /// A monster's noise comes from itself. A hero's comes from where it is aimed.
    fn make_noise(&mut self, Cast { bearer, at, .. }: Cast, steps: i32, alarm: bool) {
        let (origin, known) = match bearer {
            Who::Monster(index) => (self.pos(bearer), self.floor.monsters[index].id),
            Who::Hero(_) => (at, None),
        };
        if alarm && let Some(actor) = self.id_if_seen(bearer).or(known) {
            let group: Vec<_> = self.group.iter().map(|it| self.heroes[it].id).collect();
            self.tell_each(|hero| group.contains(&hero.id).then_some(Event::Alarm { actor }));
        }
        self.call_tribe(origin, at, steps);
    }
}
