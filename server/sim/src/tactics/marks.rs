//! Blows that are marked on the floor a round ahead. They hurt whoever is there, monsters too.

use std::cmp::Reverse;

use deepwarren_protocol::{Event, HazardKind, Pos};

use super::Turn;
use crate::body::{Flame, Who};
use crate::monster::Windup;
use crate::rules::numbers::on_floor;
use crate::tile::Tile;

impl Turn<'_, '_> {
    /// Marks those of the cells that it sees and that a hero could be on, less a way out for each.
    pub(super) fn wind_up(&mut self, hazard: HazardKind, cells: impl IntoIterator<Item = Pos>) {
        let field = self.scene.field_from(self.pos());
        let markable = |&pos: &Pos| field.contains(pos) && self.scene.floor.tile(pos).is_walkable();
        let cells: Vec<_> = cells.into_iter().collect();
        let ways_out = self.ways_out(&cells);
        let marked = |pos: &Pos| markable(pos) && !ways_out.contains(pos);
        let cells = match hazard {
            // A lane must be unbroken.
            HazardKind::Charge => cells.into_iter().take_while(marked).collect(),
            _ => cells.into_iter().filter(marked).collect(),
        };
        self.me_mut().windup = Some(Windup { hazard, cells });
        self.scene.tell(self.who(), |actor| Event::WoundUp { actor, hazard });
    }

    /// A cell of its own for each threatened hero to step to, outside `cells` if there is one. So a
    /// marked blow can be avoided even in a hallway, by all but a hero who cannot move.
    fn ways_out(&self, cells: &[Pos]) -> Vec<Pos> {
        let mut ways = Vec::new();
        for (_, hero) in self.scene.heroes_here().filter(|(_, hero)| hero.stands()) {
            if cells.contains(&hero.pos()) || self.scene.floor.is_hazard(hero.pos()) {
                let way = (hero.pos().neighbours().into_iter())
                    .filter(|&pos| hero.field.contains(pos) && self.is_open(pos))
                    .filter(|pos| !ways.contains(pos))
                    .min_by_key(|pos| {
                        (cells.contains(pos), Reverse(pos.distance_squared(self.pos())))
                    });
                ways.extend(way);
            }
        }
        ways
    }

    pub(super) fn land(&mut self, Windup { hazard, cells }: &Windup) {
        if let (HazardKind::Bomb, Some(&centre)) = (hazard, cells.first()) {
            self.loose("bomb", centre);
        }
        self.scene.tell_each(|hero| {
            let cells: Vec<_> =
                cells.iter().copied().filter(|&pos| hero.field.contains(pos)).collect();
            (!cells.is_empty()).then_some(Event::Landed { hazard: *hazard, cells })
        });
        match hazard {
            HazardKind::Bomb => {
                let fire = &self.scene.rules.fire;
                let damage = on_floor(&fire.damage, self.scene.floor.depth);
                self.scene.kindle(cells, Flame { rounds: fire.rounds, damage, lit_by: None });
            }
            HazardKind::Charge => self.charge(cells),
            _ => cells.iter().for_each(|&pos| self.crush(pos, *hazard == HazardKind::CaveIn)),
        }
    }

    fn charge(&mut self, lane: &[Pos]) {
        for &pos in lane {
            if self.scene.occupant(pos).is_some() {
                return self.crush(pos, false);
            }
            self.scene.put(self.who(), pos);
        }
    }

    fn crush(&mut self, pos: Pos, leaves_rubble: bool) {
        match self.scene.floor.tile(pos) {
            Tile::Stone | Tile::Dirt | Tile::Grass | Tile::TallGrass if leaves_rubble => {
                self.scene.set_tile(pos, Tile::Rubble);
            }
            Tile::TallGrass => self.scene.set_tile(pos, Tile::Grass),
            _ => {}
        }
        let spared = |who: &Who| match *who {
            Who::Hero(index) => !self.scene.heroes[index].can_be_hurt(),
            Who::Monster(_) => self.scene.is_watched_by_others(pos),
        };
        if let Some(victim) = self.scene.occupant(pos).filter(|who| !spared(who)) {
            self.strike(victim, self.tactics.smash);
        }
    }
}
