//! What each effect does.

use deepwarren_protocol::{Event, Pos};

use super::Cast;
use crate::content::items::Item;
use crate::content::limits::{self, ACTOR_WORK, SEARCH_WORK};
use crate::content::mechanics::{Carving, Effect, Element, Movement, Rule, Strike, Trigger, Wave};
use crate::content::numbers::{Amount, on_floor};
use crate::engine::scene::Scene;
use crate::terrain::tile::Tile;
use crate::world::body::{Who, spares};
use crate::world::floor::{Coat, Find};
use crate::world::monster::{Mind, Monster};
use crate::world::stats::{Prowess, percent_of};

/// How far from their caller spawned monsters appear.
const SPAWN_STEPS: i32 = 3;

/// The rule or mark that effects come from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The id of its row, which harm is blamed on.
    pub id: &'static str,
    pub on: Trigger,
    /// How often its bearer has used it before.
    pub uses: u32,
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

    fn work(&self, effect: &Effect, pos: Pos) -> u32 {
        match effect {
            Effect::Move(_) | Effect::Noise { .. } | Effect::Spawn(_) => SEARCH_WORK,
            _ if self.occupant(pos).is_some() => ACTOR_WORK,
            _ => 1,
        }
    }

    fn apply(&mut self, effect: &Effect, pos: Pos, cast: Cast, source: Source) {
        let Cast { bearer, maker, at, .. } = cast;
        let (content, depth) = (self.content, self.floor.depth);
        let measure = |amount: Amount| amount.on(depth, cast.power);
        match *effect {
            Effect::Strike(ref strike) => {
                if let Some(victim) = self.victim(pos, cast).filter(|&it| it != bearer) {
                    self.blow(strike, victim, cast);
                }
            }
            Effect::Harm { damage, element } => {
                if let Some(victim) = self.victim(pos, cast) {
                    self.harm(victim, measure(damage), element, cast, source.id);
                }
            }
            Effect::Apply { status, power, grows } => {
                let growth = if grows { on_floor(&content.tribe.health, depth) } else { 100 };
                if let Some(victim) = self.victim(pos, cast) {
                    self.afflict(victim, status, percent_of(measure(power), growth), maker);
                }
            }
            Effect::Mend(amount) => {
                if let Some(patient) = self.affected(pos, bearer) {
                    self.heal(patient, measure(amount));
                }
            }
            Effect::Clear(status) => {
                if let Some(patient) = self.affected(pos, bearer) {
                    self.body_mut(patient).clear(status);
                }
            }
            Effect::Coat { ground, power } => {
                let (row, power) = (&content.grounds[ground], measure(power).min(limits::POWER));
                let maker = self.hero_behind(cast).map(|hero| self.heroes[hero].id).or(maker);
                self.coat(
                    pos,
                    Coat { ground, rounds: row.rounds, power, maker, vigour: row.spread },
                );
            }
            Effect::Carve(carving) => self.carve(pos, carving),
            Effect::Drop(item) => self.drop_for_everyone(pos, item),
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
            Effect::Ready => self.body_mut(bearer).cooldowns.rests.clear(),
        }
    }

    /// Whoever is on a cell and can be changed in this group's round.
    fn affected(&self, pos: Pos, bearer: Who) -> Option<Who> {
        self.occupant(pos)
            .filter(|&who| self.is_up(who) && (who == bearer || self.can_be_reached(who)))
    }

    /// Like `affected`, but no hero's doing falls on its ally.
    fn victim(&self, pos: Pos, Cast { bearer, maker, .. }: Cast) -> Option<Who> {
        self.affected(pos, bearer).filter(|&who| match who {
            Who::Hero(index) => {
                let is_an_allys = matches!(bearer, Who::Hero(it) if it != index);
                !is_an_allys && !spares(maker, self.heroes[index].id)
            }
            Who::Monster(_) => true,
        })
    }

    /// The hero who bears the rule, or else who made the status that it is of.
    fn hero_behind(&self, cast: Cast) -> Option<usize> {
        match cast.bearer {
            Who::Hero(index) => Some(index),
            Who::Monster(_) => self.heroes.iter().position(|hero| Some(hero.id) == cast.maker),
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

    fn harm(
        &mut self,
        victim: Who,
        damage: i32,
        element: Option<Element>,
        cast: Cast,
        id: &'static str,
    ) {
        if let Who::Monster(index) = victim
            && self.floor.monsters[index].mind == Mind::Asleep
        {
            self.floor.monsters[index].mind = Mind::IDLE;
        }
        self.tell(victim, |actor| match element {
            Some(Element::Fire) => Event::Burned { actor, damage },
            None => Event::Hurt { actor, damage, cause: id.into() },
        });
        let by = self.hero_behind(cast).map(Who::Hero);
        let by = by.or(Some(cast.bearer).filter(|&bearer| bearer != victim));
        self.wound(victim, damage, element.map_or(id, Into::into), by);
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

    /// Whether a rule would have a monster back off, and it has nowhere to.
    pub(super) fn is_cornered(&mut self, rule: &Rule, Cast { bearer, at, .. }: Cast) -> bool {
        let backs_off = rule.effects.iter().any(|it| matches!(it, Effect::Move(Movement::BackOff)));
        matches!(bearer, Who::Monster(index) if backs_off && self.turn_of(index).retreat(at).is_none())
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

    fn spawn(&mut self, Wave(kinds): &Wave, Cast { bearer, at, .. }: Cast) {
        let mut cells: Vec<_> = self.free_cells_near(self.pos(bearer), SPAWN_STEPS).collect();
        let room = limits::FLOOR_MONSTERS.saturating_sub(self.floor.monsters.len());
        for &species in kinds.iter().take(room) {
            let (floor, row) = (&mut *self.floor, &self.content.monsters[species]);
            let Some(nth) = cells.iter().position(|&pos| row.can_enter(floor.tile(pos))) else {
                continue;
            };
            let born =
                Monster::new(species, cells.remove(nth), floor.depth, floor.rounds, self.content);
            // They earn nothing, or drawing a fight out would pay.
            let born = Monster { mind: Mind::Hunting { quarry: at }, experience: 0, ..born };
            let index = floor.add_monster(born);
            self.tell(Who::Monster(index), |actor| Event::Summoned { actor });
        }
    }
}
