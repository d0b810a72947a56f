//! In a pack with classes: what each find is worth, and what to fetch, wear, enchant and drop.

use deepwarren_sdk::protocol::{Action, Carried, Entry, Loot, Pos, Slot, Usage};

use crate::Skill;
use crate::situation::Situation;
use crate::walker::{Purpose, Walker};

/// Worths are in points of attack. A find must add this much to be worth the walk.
const WORTH_FETCHING: f32 = 0.3;
/// How far it goes out of its way: for anything, and again for each point.
const WALK_STEPS: f32 = 5.0;
/// What is lost by gear that is loud enough to bring monsters.
const NOISE_COST: f32 = 7.0;
/// How near the finds of one choice lie to each other.
const CHOICE_STEPS: i32 = 4;
/// More than a run of stale rounds costs.
const TRIES: u32 = 3;

/// What the rules and traits of an item, card or status add to a hero.
pub(crate) fn perks(now: &Situation, row: &Entry) -> f32 {
    let effects = row
        .rules
        .iter()
        .filter(|it| it.on != "use")
        .flat_map(|rule| rule.effects.iter().map(move |it| (rule, it)));
    let of_rules = effects.map(|(rule, effect)| {
        let status = now.status(&effect.what);
        match (effect.kind.as_str(), rule.on.as_str()) {
            (_, "hood" | "unhood" | "call_out" | "swap" | "wait" | "hear" | "slam") => 0.2,
            ("apply", "take") => perks(now, status),
            ("strike", "attack") => f32::from(rule.shape != "target" || rule.ambush),
            ("strike" | "ready" | "mend", _) => 1.2,
            ("apply", _) if rule.shape == "self" || status.does("harm") => 1.5,
            ("coat", "hit") => 1.0,
            ("harm", _) if rule.shape == "self" => -2.5,
            ("sound", _) if now.brings_more(effect.steps) => -NOISE_COST,
            ("push", _) => 0.8,
            _ => 0.2,
        }
    });
    let of_traits = row.traits.iter().map(|(name, &number)| match (name.as_str(), number as f32) {
        ("blows", _) if now.brings_more(now.noise("blow") + number) => -NOISE_COST,
        ("steps" | "blows", louder) if now.heeds(Skill::Noise) => -0.1 * louder,
        ("light" | "lamp", _) if now.heeds(Skill::Light) && number > 0 => -1.0,
        ("might", share) => (share - 100.0) / 6.0,
        ("armour", share) => (100.0 - share) / 12.0,
        ("ambush", share) => (share - 100.0) / 100.0,
        ("item_healing", share) => (share - 100.0) / 20.0,
        ("takes_fire", share) => (100.0 - share) / 100.0,
        ("rests", rounds) if now.heeds(Skill::Abilities) => -1.8 * rounds,
        ("no_crit", _) => -0.5,
        _ => 0.0,
    });
    of_rules.sum::<f32>() + of_traits.sum::<f32>()
}

/// `power` counts its enchantments.
fn gear_worth(now: &Situation, row: &Entry, power: i32) -> f32 {
    let own = match row.usage {
        Some(Usage::Wield) => power as f32 + 1.3 * (row.reach - 1).min(4) as f32,
        _ => 0.5 + 0.4 * power as f32 + 0.2 * row.has("dodge").unwrap_or(0) as f32,
    };
    own + perks(now, row)
}

fn is_gear(row: &Entry) -> bool {
    matches!(row.usage, Some(Usage::Wield | Usage::Wear)) && !row.wins
}

fn supply_worth(now: &Situation, row: &Entry) -> f32 {
    match row.usage {
        _ if row.does("enchant") => 4.0,
        _ if row.does("mend") => row.power as f32 / 10.0,
        Some(Usage::Throw) if !is_thrown(now, row) => 0.0,
        _ if row.does("harm") || row.does("strike") => 1.4,
        _ if row.does("apply") || row.does("leap") => 0.8,
        _ => 0.4 + f32::from(row.power > 0) * 0.6,
    }
}

pub(crate) fn is_thrown(now: &Situation, row: &Entry) -> bool {
    row.usage == Some(Usage::Throw) && (now.heeds(Skill::Ground) || !row.does("coat"))
}

fn worth(now: &Situation, item: &Carried) -> f32 {
    match now.item(&item.kind) {
        row if is_gear(row) => gear_worth(now, row, item.power),
        row => supply_worth(now, row),
    }
}

/// The worth of the gear that a new piece would push out: none if its place is free.
fn rival(now: &Situation, row: &Entry) -> f32 {
    let is_rival =
        |it: &&Carried| it.equipped && Some(it.usage) == row.usage && it.slot == row.slot;
    let worn: Vec<_> = now.hero.items.iter().filter(is_rival).map(|it| worth(now, it)).collect();
    let places = if row.slot == Some(Slot::Charm) { 2 } else { 1 };
    worn.iter().copied().reduce(f32::min).filter(|_| worn.len() >= places).unwrap_or(0.0)
}

/// What taking it would add.
fn gain(now: &Situation, loot: &Loot) -> f32 {
    let (row, you) = (now.item(&loot.kind), &now.view.you);
    let money: u32 =
        now.hero.items.iter().filter(|it| now.item(&it.kind).money).map(|it| it.count).sum();
    match now.hero.item(&loot.kind) {
        _ if row.wins || loot.price.is_some_and(|price| price > money) => 0.0,
        Some(carried) if carried.count >= carried.limit => 0.0,
        _ if row.money => 1.0,
        _ if is_spent(row) && row.does("mend") => {
            f32::from(you.max_health - you.health >= row.power * 2 / 3)
        }
        _ if is_spent(row) => perks(now, row),
        _ if is_gear(row) => gear_worth(now, row, row.power) - rival(now, row),
        _ => supply_worth(now, row),
    }
}

fn is_spent(row: &Entry) -> bool {
    row.rules.iter().any(|rule| rule.on == "take")
}

/// Puts on what is better than it wears, and then enchants its weapon and its armour in turn.
pub(crate) fn improve(now: &Situation) -> Option<Action> {
    let items = || now.hero.items.iter().filter(|it| is_gear(now.item(&it.kind)));
    let is_better =
        |it: &&Carried| !it.equipped && worth(now, it) > rival(now, now.item(&it.kind)) + 0.01;
    if let Some(better) = items().find(is_better) {
        // A third charm would push out the older, which may be the better.
        let charms = || items().filter(|it| it.equipped && it.slot == Some(Slot::Charm));
        let worse = charms().min_by(|one, other| worth(now, one).total_cmp(&worth(now, other)));
        return Some(
            match worse.filter(|_| better.slot == Some(Slot::Charm) && charms().count() > 1) {
                Some(worse) => Action::Drop { item: worse.kind.clone() },
                None => Action::Equip { item: better.kind.clone() },
            },
        );
    }
    let scroll = now.carried_to(Usage::UseOn, "enchant")?;
    let worn = items().filter(|it| it.equipped && it.slot.is_none());
    let gear = worn.min_by_key(|it| {
        if it.usage == Usage::Wield { it.enchantment } else { 2 * it.enchantment + 2 }
    })?;
    Some(Action::Use { item: scroll.kind.clone(), at: None, on: Some(gear.kind.clone()) })
}

/// Where a find would go among the hero's items.
enum Space<'a> {
    Free,
    InPlaceOf(&'a Carried),
    /// All that it carries is worth more.
    Full,
}

fn space_for<'a>(now: &Situation<'a>, loot: &Loot) -> Space<'a> {
    let (row, slotted) =
        (now.item(&loot.kind), now.hero.items.iter().filter(|it| !now.item(&it.kind).money));
    let is_full = now.hero.slots.is_some_and(|slots| slotted.clone().count() >= slots);
    if !is_full || row.money || is_spent(row) || now.hero.item(&loot.kind).is_some() {
        return Space::Free;
    }
    let keeping = |it: &Carried| {
        if is_gear(now.item(&it.kind)) { 0.0 } else { worth(now, it) * it.count as f32 }
    };
    let least = slotted
        .filter(|it| !it.equipped)
        .min_by(|one, other| keeping(one).total_cmp(&keeping(other)));
    least
        .filter(|it| keeping(it) + WORTH_FETCHING < gain(now, loot))
        .map_or(Space::Full, Space::InPlaceOf)
}

/// Fetches what is worth it.
#[derive(Debug, Default)]
pub(crate) struct Forager {
    /// The cells where it has picked up or dropped something, once for each time.
    tried: Vec<Pos>,
    /// Those that it has set out for. The way there may lead away at first.
    bound_for: Vec<Pos>,
}

impl Forager {
    pub fn fetch(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        in_range: impl Fn(Pos) -> bool,
    ) -> Option<Action> {
        let is_open = |loot: &&Loot| {
            let tries = self.tried.iter().filter(|&&pos| pos == loot.pos()).count() as u32;
            in_range(loot.pos()) && tries < TRIES && !matches!(space_for(now, loot), Space::Full)
        };
        let finds: Vec<_> =
            now.map.loot().iter().filter(is_open).map(|it| (it, gain(now, it))).collect();
        let is_outdone = |loot: &Loot, own: f32| {
            let competes =
                |it: &Loot| loot.choice && it.choice || loot.price > Some(0) && it.price > Some(0);
            let mut near =
                finds.iter().filter(|(it, _)| it.pos().steps_to(loot.pos()) <= CHOICE_STEPS);
            near.any(|&(it, gain)| competes(it) && gain > own)
        };
        let wanted = finds.iter().filter(|&&(it, gain)| {
            let is_near = it.pos().steps_to(now.here) as f32 <= WALK_STEPS * (1.0 + gain)
                || self.bound_for.contains(&it.pos());
            gain > WORTH_FETCHING && is_near && !is_outdone(it, gain)
        });
        let wanted: Vec<_> = wanted.map(|&(it, _)| it).collect();
        self.bound_for = wanted.iter().map(|it| it.pos()).collect();
        let Some(underfoot) = wanted.iter().find(|it| it.pos() == now.here) else {
            wanted.first()?;
            return walker.walk(now, Purpose::Loot, |pos| wanted.iter().any(|it| it.pos() == pos));
        };
        self.tried.push(now.here);
        Some(match space_for(now, underfoot) {
            Space::InPlaceOf(least) => Action::Drop { item: least.kind.clone() },
            _ => Action::PickUp,
        })
    }
}
