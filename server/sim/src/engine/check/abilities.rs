//! Checks abilities, and the free actions of lamp, voice and table.

use deepwarren_protocol::{Aim, Dir, EchoKind, Pos};

use super::{Check, Checked, can_be_hit, obstacle};
use crate::content::classes::Need;
use crate::engine::refusal::Refusal;
use crate::terrain::sight::Field;

impl Check<'_> {
    pub(super) fn ability(
        &self,
        slot: i64,
        at: Option<Pos>,
        dir: Option<Dir>,
    ) -> Result<Checked, Refusal> {
        let (abilities, here) = (self.hero.abilities(self.content), self.hero.pos());
        let nth = usize::try_from(slot).ok().and_then(|slot| slot.checked_sub(1));
        let &ability = nth.and_then(|nth| abilities.get(nth)).ok_or(Refusal::NoAbility(slot))?;
        if let rounds @ 1.. = self.hero.ready_in(ability) {
            return Err(Refusal::Resting(rounds));
        }
        let row = &self.content.abilities[ability];
        let aimed = at.or(dir.map(|dir| here.step(dir))).filter(|&at| at != here);
        let at = match row.aim {
            Aim::Dir | Aim::At => aimed.ok_or(Refusal::NotAimed)?,
            _ => here,
        };
        // This also keeps absurd coordinates out of the arithmetic.
        self.perceived(at)?;
        let at = match here.dir_to(at) {
            Some(dir) if row.aim == Aim::Dir => here.step(dir),
            _ => at,
        };
        self.within(at, row.range)?;
        let tile = self.seen(at).or_else(|_| self.perceived(at).map(|()| self.floor.tile(at)))?;
        match row.needs {
            Some(Need::Wall) if !self.floor.is_diggable(at) => Err(Refusal::NoWall),
            Some(Need::Wall) => Ok(Checked::Ability { ability, at }),
            Some(Need::Flame) if !self.has_flame(at) => Err(Refusal::NoFlame),
            _ if !can_be_hit(tile) => Err(obstacle(tile)),
            _ => Ok(Checked::Ability { ability, at }),
        }
    }

    pub(super) fn hood(&self) -> Result<Checked, Refusal> {
        match () {
            () if self.content.light.is_none() => Err(Refusal::NotInPack("lamps")),
            () if self.hero.signals.has_hooded => Err(Refusal::OncePerRound),
            () => Ok(Checked::Hood),
        }
    }

    pub(super) fn call_out(&self, at: Pos) -> Result<Checked, Refusal> {
        let signals = &self.hero.signals;
        match () {
            () if self.content.noise.is_none() => Err(Refusal::NotInPack("call-outs")),
            () if signals.has_called => Err(Refusal::OncePerRound),
            () if signals.echoes.iter().any(|it| it.pos() == at) => Ok(Checked::CallOut { at }),
            () => self.seen(at).map(|_| Checked::CallOut { at }),
        }
    }

    pub(super) fn choose(&self, card: i64) -> Result<Checked, Refusal> {
        match usize::try_from(card) {
            _ if !self.content.growth.choose => Err(Refusal::NotInPack("choice of cards")),
            Ok(nth @ 1..) if nth <= self.hero.cards.on_table() => {
                Ok(Checked::Choose { nth: nth - 1 })
            }
            _ => Err(Refusal::NoCard(card)),
        }
    }

    /// A cell in sight; or for one who aims by calls, one that is called out and only darkness hides.
    pub(super) fn perceived(&self, pos: Pos) -> Result<(), Refusal> {
        let is_called = || {
            let mut echoes = self.hero.signals.echoes.iter();
            echoes.any(|it| it.kind == EchoKind::CallOut && it.pos() == pos)
                && self.hero.traits(self.content).any(|it| it.aims_at_calls)
                && !self.floor.is_obscured(pos)
                && Field::new(&self.floor.opacity, self.hero.pos(), self.sight).contains(pos)
        };
        if self.hero.field.contains(pos) || is_called() { Ok(()) } else { Err(Refusal::Unseen) }
    }

    fn has_flame(&self, besides: Pos) -> bool {
        self.floor
            .flames(self.hero.field.bounds(), self.content)
            .any(|pos| pos != besides && self.hero.field.contains(pos))
            || self.hero.bears_flame(self.content)
    }
}
