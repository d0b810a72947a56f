//! What to pick up, wield, wear and enchant.

use deepwarren_sdk::protocol::{Action, Carried, Loot, Usage};

use crate::situation::Situation;

/// The attack that a longer reach is worth.
const REACH_WORTH: i32 = 4;

/// More than a run of stale rounds costs, and few enough to pass unnoticed.
const TRIES: u32 = 3;
const LEFTOVERS: usize = 64;

/// Loot that stays as it lies when the hero picks it up, as what an ally has dropped may.
#[derive(Debug, Default)]
pub(super) struct Leftovers(Vec<(Loot, u32)>);

impl Leftovers {
    pub fn holds(&self, loot: &Loot) -> bool {
        self.0.iter().any(|(it, tries)| it == loot && *tries >= TRIES)
    }

    /// Counts a try at all that lies under the hero.
    pub fn try_for(&mut self, now: &Situation) {
        self.0.retain(|(it, _)| now.map.loot().contains(it));
        for loot in now.view.loot.iter().filter(|it| it.pos() == now.here && wants(now, it)) {
            let tried = self.0.iter().position(|(it, _)| it == loot);
            let tries = tried.map_or(0, |index| self.0.remove(index).1);
            self.0.insert(0, (loot.clone(), tries + 1));
        }
        self.0.truncate(LEFTOVERS);
    }
}

/// The prize ends the run, so taking it is no chore.
pub(super) fn wants(now: &Situation, loot: &Loot) -> bool {
    !now.item(&loot.kind).wins
        && now.hero.item(&loot.kind).is_none_or(|item| item.count < item.limit)
}

pub(super) fn can_ambush(now: &Situation) -> bool {
    let equipped = now.hero.items.iter().filter(|item| item.equipped);
    equipped.flat_map(|item| &now.item(&item.kind).rules).any(|rule| rule.ambush)
}

/// Equips the best gear, then spreads enchantments over it, the weapon first.
pub(super) fn improve(now: &Situation) -> Option<Action> {
    let best = [Usage::Wield, Usage::Wear].map(|usage| {
        let choices = now.hero.items.iter().filter(|item| item.usage == usage);
        choices.max_by_key(|item| (worth(now, item), item.equipped))
    });
    if let Some(gear) = best.iter().flatten().find(|gear| !gear.equipped) {
        return Some(Action::Equip { item: gear.kind.clone() });
    }
    let scroll = now.carried_to(Usage::UseOn, "enchant")?;
    let gear = best.into_iter().flatten().min_by_key(|gear| gear.enchantment)?;
    Some(Action::Use { item: scroll.kind.clone(), at: None, on: Some(gear.kind.clone()) })
}

fn worth(now: &Situation, gear: &Carried) -> i32 {
    gear.power + if now.item(&gear.kind).reach > 1 { REACH_WORTH } else { 0 }
}
