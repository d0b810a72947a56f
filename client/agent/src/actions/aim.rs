//! The cell that a target stands for, when an ability or an item is aimed at it.

use deepwarren_sdk::protocol::{Aim, Dir, HazardKind, Pos, Usage};

use super::Target;
use crate::knowledge::Knowledge;

const WALL: u8 = b'#';

impl Knowledge {
    /// Where a row of a table is.
    pub(super) fn cell_of(&self, target: Target) -> Option<Pos> {
        match target {
            Target::Way(_) => None,
            Target::Foe(nth) => self.foe(nth).map(|it| it.pos()),
            Target::Ally(nth) => self.ally(nth).map(|it| it.pos()),
            Target::Sign(nth) => self.sign(nth).map(|it| it.pos()),
        }
    }

    /// How far the hero can aim what has that range.
    pub(super) fn range(&self, range: i32) -> i32 {
        if self.traits.near_sighted { 1 } else { range }
    }

    /// A mask needs only to know that there is such a cell, so it looks no more than `far` along a way.
    pub(super) fn ability_aim(&self, slot: usize, target: Target, far: i32) -> Option<Pos> {
        let (ability, row) = (self.sheet.abilities.get(slot)?, self.abilities[slot]);
        let range = match ability.aim {
            Aim::Dir => 1,
            Aim::At => self.range(ability.range),
            _ => return None,
        };
        if row.digs {
            let Target::Way(dir) = target else { return None };
            let at = self.here().step(dir);
            let is_inside = self.memory.bounds().grown(-1).contains(at);
            return (is_inside && self.memory.seen(at) == Some(WALL)).then_some(at);
        }
        let far = if row.takes_flame && !self.bears_flame() { i32::MAX } else { far };
        self.aim(target, range, far).filter(|&at| !row.takes_flame || self.has_flame_besides(at))
    }

    pub(super) fn item_aim(&self, slot: usize, target: Target, far: i32) -> Option<Pos> {
        let (item, row) = (self.sheet.items.get(slot)?, self.items[slot]);
        let range = self.range(item.range);
        match (item.usage, target) {
            (Usage::UseAt, Target::Way(dir)) if row.leaps => {
                self.way(dir, range).filter(|&at| self.is_free(at)).last()
            }
            (Usage::UseAt, _) if row.leaps => {
                self.aim(target, range, far).filter(|&at| self.is_free(at))
            }
            (Usage::UseAt | Usage::Throw, _) => self.aim(target, range, far),
            _ => None,
        }
    }

    /// Along a way, it is the last cell in range before sight ends, or the first with a foe.
    fn aim(&self, target: Target, range: i32, far: i32) -> Option<Pos> {
        if let Target::Way(dir) = target {
            let mut last = None;
            for at in self.way(dir, range.min(far)) {
                last = Some(at);
                if far > 1 && self.foes().any(|foe| foe.pos() == at) {
                    break;
                }
            }
            return last;
        }
        let at = self.cell_of(target)?;
        ((1..=range).contains(&self.here().steps_to(at)) && self.can_be_hit(at)).then_some(at)
    }

    fn way(&self, dir: Dir, range: i32) -> impl Iterator<Item = Pos> {
        let (here, (dx, dy)) = (self.here(), dir.delta());
        let cells = (1..=range).map(move |steps| here.offset(dx * steps, dy * steps));
        cells.take_while(|&at| self.can_be_hit(at))
    }

    fn can_be_hit(&self, at: Pos) -> bool {
        self.memory.seen(at).is_some_and(|glyph| self.book.tile(glyph).can_be_hit)
    }

    fn is_free(&self, at: Pos) -> bool {
        self.memory.seen(at).is_some_and(|glyph| self.book.tile(glyph).is_walkable)
            && self.view.actor_at(at).is_none()
    }

    fn bears_flame(&self) -> bool {
        self.book.has_lamps && !self.view.you.hooded && !self.traits.flameless
    }

    fn has_flame_besides(&self, at: Pos) -> bool {
        let mut grounds = self.view.grounds.iter().zip(&self.grounds);
        self.bears_flame()
            || self.view.hazards.iter().any(|it| it.kind == HazardKind::Fire && it.pos() != at)
            || grounds.any(|(ground, row)| row.is_flame && ground.pos() != at)
    }
}
