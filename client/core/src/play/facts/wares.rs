//! Money, slots, and the finds that a step does not take.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Carried, Catalog, Entry, HeroSheet, Loot};

use super::words;

pub fn is_money(catalog: &Catalog, item: &Carried) -> bool {
    catalog.items.get(&*item.kind).is_some_and(|entry| entry.money)
}

pub fn is_spent_when_taken(item: &Entry) -> bool {
    item.rules.iter().any(|rule| rule.on == "take")
}

pub fn purse(catalog: &Catalog, hero: &HeroSheet) -> u32 {
    let money = hero.items.iter().filter(|item| is_money(catalog, item));
    money.fold(0, |sum, item| sum.saturating_add(item.count))
}

pub fn slots_used(catalog: &Catalog, hero: &HeroSheet) -> usize {
    let is_free = |entry: &Entry| entry.money || entry.wins;
    hero.items.iter().filter(|item| !catalog.items.get(&*item.kind).is_some_and(is_free)).count()
}

/// The item in which prices are named.
pub fn currency(catalog: &Catalog) -> Option<(&str, &Entry)> {
    catalog.items.iter().find(|(_, item)| item.money).map(|(id, item)| (id.as_str(), item))
}

/// `3 coins`.
pub fn sum(catalog: &Catalog, amount: u32) -> String {
    currency(catalog).map_or_else(|| amount.to_string(), |(_, money)| money.counted(amount))
}

pub fn underfoot(game: &Game) -> Option<&Loot> {
    let view = game.view()?;
    view.wares.iter().find(|ware| ware.pos() == view.you.pos())
}

/// `A net, for 2 coins: you have 3.`
pub fn offer(game: &Game, ware: &Loot) -> String {
    let catalog = game.catalog();
    let name = words::capital(&words::entry(&catalog.items, &ware.kind).counted(ware.count));
    let held = game.hero().map_or(0, |hero| purse(catalog, hero));
    match ware.price {
        None => format!("{name}: you have no free slot for it."),
        Some(0) => format!("{name}, if you choose to pick it up."),
        Some(price) if price > held => {
            format!("{name}, for {}: you have only {held}.", sum(catalog, price))
        }
        Some(price) => format!("{name}, for {}: you have {held}.", sum(catalog, price)),
    }
}

/// What picking it up is called.
pub fn verb(ware: &Loot) -> &'static str {
    if ware.price.is_some_and(|price| price > 0) { "buy" } else { "pick up" }
}

/// Whether it heals as it is taken, by more than the hero lacks.
pub fn would_be_wasted(game: &Game, find: &Loot) -> bool {
    let lacks = game.view().map_or(0, |view| view.you.max_health.saturating_sub(view.you.health));
    let item = game.catalog().items.get(&*find.kind);
    item.is_some_and(|it| is_spent_when_taken(it) && it.does("mend") && lacks < it.power.max(1))
}
