//! Whether the dungeon would accept an action, judged by what the hero sees and carries.

use deepwarren_core::agent::wares;
use deepwarren_sdk::protocol::{Actor, Aim, Carried, Loot, Pos, Status, Usage};

use super::{Act, Verb};
use crate::knowledge::Knowledge;
use crate::knowledge::memory::STAIRS;

const OPEN_DOOR: u8 = b'/';

impl Knowledge {
    #[inline]
    pub(super) fn allows(&self, act: Act) -> bool {
        let (here, round, cards) = (self.here(), Some(self.view.round), &self.sheet.cards);
        match act {
            Act::Wait => true,
            Act::Draw => cards.draws > 0,
            Act::Place { card, .. } => card < cards.shown.len().max(cards.top.is_some().into()),
            _ if !self.stands() => false,
            Act::Move(dir) => self.allows_move(here.step(dir)),
            Act::Descend => {
                self.memory.seen(here) == Some(STAIRS)
                    && self.depth < self.floors
                    && !self.foes().any(|foe| foe.leader)
            }
            Act::PickUp => self.view.finds().any(|it| it.pos() == here && self.can_take(it)),
            Act::Hood => self.book.has_lamps && self.hooded_in != round,
            Act::Close(dir) => {
                let door = here.step(dir);
                self.memory.seen(door) == Some(OPEN_DOOR) && self.view.actor_at(door).is_none()
            }
            Act::Attack(nth) => self
                .foe(nth)
                .is_some_and(|it| here.steps_to(it.pos()) <= self.range(self.sheet.reach)),
            Act::CallOut(target) => {
                self.book.has_call_outs && self.called_in != round && self.cell_of(target).is_some()
            }
            Act::Ability(slot, target) => {
                let ready = self.sheet.abilities.get(slot).filter(|it| it.ready_in == 0);
                ready.is_some_and(|ability| match target {
                    None => ability.aim == Aim::Own,
                    Some(target) => self.ability_aim(slot, target, 1).is_some(),
                })
            }
            Act::Item(slot, verb) => slot < self.items.len() && self.allows_item(slot, verb),
        }
    }

    fn allows_move(&self, to: Pos) -> bool {
        let Some(glyph) = self.memory.seen(to) else { return false };
        match self.view.actor_at(to) {
            Some(foe) if !foe.is_hero() => true,
            Some(ally) if ally.status == Status::Downed => self.view.you.health > 1,
            Some(ally) => self.allows_swap(ally),
            None if self.book.tile(glyph).is_walkable => !self.traits.rooted,
            None => self.grounds_on(to).any(|row| row.has_use),
        }
    }

    /// What the ally sees and meant to do is not known, so this errs towards no.
    fn allows_swap(&self, ally: &Actor) -> bool {
        let (here, view) = (self.here(), &self.view);
        let is_wet = |glyph| self.book.legend.get(&char::from(glyph)).is_some_and(|it| it.wet);
        let is_unpleasant = view.hazards.iter().any(|it| it.pos() == here)
            || view.traps.iter().any(|it| it.pos() == here)
            || self.grounds_on(here).any(|row| row.afflicts)
            || self.memory.seen(here).is_some_and(is_wet);
        let exposes =
            |foe: &Actor| here.steps_to(foe.pos()) < ally.pos().steps_to(foe.pos()).max(2);
        !(is_unpleasant
            || self.traits.with(self.traits_of(ally)).rooted
            || self.foes().any(exposes))
    }

    fn can_take(&self, find: &Loot) -> bool {
        let (catalog, sheet) = (&*self.book.catalog, &self.sheet);
        let has_slot = || {
            let entry = catalog.items.get(&*find.kind);
            entry.is_some_and(|it| it.money || it.wins || wares::is_spent_when_taken(it))
                || sheet.slots.is_none_or(|slots| wares::slots_used(catalog, sheet) < slots)
        };
        find.price.is_none_or(|price| price <= wares::purse(catalog, sheet))
            && sheet.item(&find.kind).map_or_else(has_slot, |it| it.count < it.limit)
    }

    fn allows_item(&self, slot: usize, verb: Verb) -> bool {
        let (item, row, you) = (&self.sheet.items[slot], self.items[slot], &self.view.you);
        match (verb, item.usage) {
            (Verb::Drop, _) => true,
            (Verb::Use, Usage::Wield | Usage::Wear) => !item.equipped && !row.wins,
            (Verb::Use, Usage::Use) if row.only_cures => self.would_cure(item),
            (Verb::Use, Usage::Use) => !row.is_money,
            (Verb::On(gear), Usage::UseOn) => self.gear(gear).is_some(),
            (Verb::Give(nth), usage) => {
                let is_bound = item.enchantment > 0 || usage == Usage::UseOn;
                let is_taker =
                    |it: &Actor| it.status == Status::Standing && you.pos().steps_to(it.pos()) == 1;
                !is_bound && self.ally(nth).is_some_and(is_taker)
            }
            (Verb::At(target), _) => self.item_aim(slot, target, 1).is_some(),
            _ => false,
        }
    }

    fn would_cure(&self, item: &Carried) -> bool {
        let you = &self.view.you;
        let is_hurt = you.health < you.max_health;
        if !is_hurt && you.statuses.is_empty() {
            return false;
        }
        let rules = self.book.catalog.items.get(&*item.kind).into_iter().flat_map(|it| &it.rules);
        rules.flat_map(|rule| &rule.effects).any(|effect| match &*effect.kind {
            "mend" => is_hurt,
            _ => you.statuses.iter().any(|it| *it == effect.what),
        })
    }

    /// The weapon or armour that is equipped.
    pub(super) fn gear(&self, usage: Usage) -> Option<&Carried> {
        self.sheet.items.iter().find(|it| it.equipped && it.usage == usage && it.slot.is_none())
    }
}
