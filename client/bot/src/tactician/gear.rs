//! What to pick up, wield, wear and enchant.

use deepwarren_sdk::protocol::{Action, Carried, HeroSheet, Loot, Usage};

/// The attack that a spear's reach is worth.
const REACH_WORTH: i32 = 4;

/// The crown ends the run, so taking it is no chore.
pub(super) fn wants(hero: &HeroSheet, loot: &Loot) -> bool {
    loot.kind != "crown" && hero.item(&loot.kind).is_none_or(|item| item.count < item.limit)
}

pub(super) fn wields(hero: &HeroSheet, weapon: &str) -> bool {
    hero.item(weapon).is_some_and(|item| item.equipped)
}

/// Equips the best gear, then spreads enchantments over it, the weapon first.
pub(super) fn improve(hero: &HeroSheet) -> Option<Action> {
    let best = [Usage::Wield, Usage::Wear].map(|usage| {
        let choices = hero.items.iter().filter(|item| item.usage == usage);
        choices.max_by_key(|item| (worth(item), item.equipped))
    });
    if let Some(gear) = best.iter().flatten().find(|gear| !gear.equipped) {
        return Some(Action::Equip { item: gear.kind.clone() });
    }
    let scroll = hero.item("enchant_scroll")?;
    let gear = best.into_iter().flatten().min_by_key(|gear| gear.enchantment)?;
    Some(Action::Use { item: scroll.kind.clone(), at: None, on: Some(gear.kind.clone()) })
}

fn worth(gear: &Carried) -> i32 {
    gear.power + if gear.kind == "spear" { REACH_WORTH } else { 0 }
}
