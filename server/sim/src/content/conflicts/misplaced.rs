//! Rules with a mechanic that could never work where they are, and so would be silently ignored.

use deepwarren_protocol::{HazardKind, Usage};

use super::{Conflict, ensure, ensure_key};
use crate::content::Content;
use crate::content::grounds::{GroundRow, Layer};
use crate::content::items::ItemRow;
use crate::content::mechanics::{
    Effect, Element, Movement, Quarry, Rule, RuleList, Shape, Trigger,
};

/// Whose rule it is.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Monster,
    Item(&'a ItemRow),
    /// A card or a class.
    Hero,
    /// An ability or a prop.
    Ability,
    Status,
}

pub(super) fn check(content: &Content) -> Result<(), Conflict> {
    for (id, row) in content.monsters.iter() {
        check_row(&format!("monsters.{id:?}"), Owner::Monster, &row.rules)?;
    }
    for (id, row) in content.items.iter() {
        check_row(&format!("items.{id:?}"), Owner::Item(row), &row.rules)?;
    }
    for (id, row) in content.cards.iter() {
        check_row(&format!("cards.{id:?}"), Owner::Hero, &row.rules)?;
    }
    for (id, row) in content.classes.iter() {
        check_row(&format!("classes.{id:?}"), Owner::Hero, &row.rules)?;
    }
    for (id, row) in content.abilities.iter() {
        check_row(&format!("abilities.{id:?}"), Owner::Ability, &row.rules)?;
    }
    for (id, row) in content.grounds.iter() {
        check_ground(&format!("grounds.{id:?}"), row)?;
        check_row(&format!("grounds.{id:?}"), Owner::Ability, &row.rules)?;
    }
    check_bearerless("physics.collision", &content.physics.collision)?;
    let water = content.physics.water.map(|it| content.grounds[it].layer);
    ensure_key(water.is_none_or(|it| it == Layer::Surface), "physics.water", "must be a surface")?;
    let strewn = content.tribe.strews.as_ref().map(|it| &content.grounds[it.ground]);
    let is_litter = strewn.is_none_or(|it| it.layer == Layer::Surface && it.hazard.is_none());
    ensure_key(is_litter, "tribe.strews.ground", "must be a surface that is no hazard")?;
    for (id, row) in content.statuses.iter() {
        check_row(&format!("statuses.{id:?}"), Owner::Status, &row.rules)?;
        let key = format!("statuses.{id:?}.meets");
        row.meets.values().try_for_each(|reaction| check_bearerless(&key, &reaction.effects))?;
    }
    for (id, mark) in content.marks.iter() {
        let key = |key| format!("marks.{id:?}.{key}");
        let is_blow = !matches!(mark.hazard, HazardKind::Fire | HazardKind::Unknown);
        ensure_key(is_blow, &key("hazard"), "must be smash, charge, bomb or cave_in")?;
        ensure_key(!(mark.rush && mark.free), &key("free"), "cannot go with `rush`")?;
        ensure_key(!(mark.rush && mark.burrow), &key("burrow"), "cannot go with `rush`")?;
        let moves = |it: &Effect| {
            matches!(it, Effect::Move(_) | Effect::Seek(_) | Effect::Flee(_))
                || matches!(it, Effect::Enchant | Effect::Shuffle)
        };
        let cause = "cannot move, flee, shuffle or enchant";
        ensure_key(!mark.effects.iter().any(moves), &key("do"), cause)?;
        mark.effects.iter().try_for_each(|it| check_bearerless(&key("do"), it.nested()))?;
    }
    Ok(())
}

fn check_ground(row: &str, ground: &GroundRow) -> Result<(), Conflict> {
    let holds = |holds, key: &str, cause| ensure_key(holds, &format!("{row}.{key}"), cause);
    let is_blaze = ground.layer == Layer::Blaze;
    holds(ground.rounds > 0 || !is_blaze, "rounds", "is needed for a blaze")?;
    holds(ground.rounds > 0 || ground.fades.is_none(), "fades", "needs `rounds`")?;
    holds(ground.spread == 0 || is_blaze, "spread", "is only for a blaze")?;
    holds(!ground.obscures || ground.layer == Layer::Cloud, "obscures", "is only for a cloud")?;
    holds(!ground.radiates || ground.element.is_some(), "radiates", "needs an `element`")?;
    holds(
        ground.hazard != Some(HazardKind::Unknown),
        "hazard",
        "must be fire, smash, charge, bomb or cave_in",
    )?;
    let is_prop = ground.layer == Layer::Prop;
    holds(!is_prop || ground.rounds == 0, "rounds", "is not for a prop")?;
    holds(!is_prop || ground.hazard.is_none(), "hazard", "is not for a prop")?;
    holds(!is_prop || ground.status.is_none(), "status", "is not for a prop")?;
    holds(is_prop || ground.rules.is_empty(), "rules", "are only for a prop")?;
    let can_go_out = is_prop && ground.meets.contains_key(&Element::Water);
    holds(!ground.burns || can_go_out, "burns", "is only for a prop that `meets` water")?;
    let is_patchy = ground.patches.iter().any(|&patches| patches > 0);
    holds(!is_patchy || ground.shown_as().is_none(), "patches", "cannot be of a hazard")?;
    ground.reactions().try_for_each(|reaction| check_bearerless(row, &reaction.effects))
}

/// For effects that happen with no actor to do them.
fn check_bearerless(key: &str, effects: &[Effect]) -> Result<(), Conflict> {
    let cause = "can only harm, mend, apply, clear, coat, carve, drop, wreck, touch, sound, or push with a `dir`";
    ensure_key(effects.iter().all(Effect::needs_no_bearer), key, cause)?;
    effects.iter().try_for_each(|it| check_bearerless(key, it.nested()))
}

fn check_row(row: &str, owner: Owner, rules: &RuleList) -> Result<(), Conflict> {
    rules.iter().try_for_each(|rule| {
        let (key, cause) = (format!("{row}.rules.{}", rule.id.0), flaw(owner, rule, rules));
        rule.effects
            .iter()
            .try_for_each(|it| check_bearerless(&format!("{key}.do"), it.nested()))?;
        let keys = [key.clone(), format!("{row}.usage")];
        ensure(cause.is_none(), keys, || format!("`{key}`: {}", cause.unwrap_or_default()))
    })
}

fn flaw(owner: Owner, rule: &Rule, rules: &RuleList) -> Option<&'static str> {
    let has = |test: fn(&Effect) -> bool| rule.effects.iter().filter(|it| test(it)).count();
    let steps = has(|it| matches!(it, Effect::Move(how) if *how != Movement::Leap))
        + has(|it| matches!(it, Effect::Seek(_)));
    let leaps = has(|it| matches!(it, Effect::Move(Movement::Leap)));
    let is_turn = rule.on.is_a_turn();
    let is_used_as = |usage| matches!(owner, Owner::Item(item) if item.usage == usage);
    let is_a_monsters = matches!(rule.shape, Shape::Scatter(_) | Shape::Fellow { .. })
        || rule.conditions.fellows.is_some()
        || has(|it| matches!(it, Effect::Flee(_) | Effect::Steal | Effect::Perish)) > 0;
    let flaws = [
        (rule.mark.is_some() && !is_turn, "only a monster's `turn` can make a mark"),
        (
            rule.free && (rule.on.is_reaction() || rule.on == Trigger::Fled),
            "only a `turn`, `attack` or `use` can be free",
        ),
        (steps > 0 && (!is_turn || rule.free), "only a `turn` that is not free can move a monster"),
        (rule.aim != Quarry::Nearest && rule.on != Trigger::Turn, "only a `turn` has an `aim`"),
        (
            has(|it| matches!(it, Effect::Shuffle)) > 0
                && (!is_turn || rule.free || rule.mark.is_some()),
            "only a `turn` that is not free, and makes no mark, can shuffle",
        ),
        (steps + leaps > 1, "a rule can move once"),
        (
            leaps > 0 && !(is_used_as(Usage::UseAt) && matches!(rule.shape, Shape::Target)),
            "only an item that is used at a cell can leap, and only to its target",
        ),
        (
            has(|it| matches!(it, Effect::Enchant)) > 0 && !is_used_as(Usage::UseOn),
            "only an item that is used on gear can enchant",
        ),
        (
            is_a_monsters && matches!(owner, Owner::Item(_) | Owner::Hero | Owner::Ability),
            "`scatter`, `fellow`, `fellows`, `flee`, `steal` and `perish` are only for monsters",
        ),
        (
            rule.on == Trigger::Use && (rule.rest > 0 || rule.times.is_some()),
            "using an item spends it, and an ability has its own rest, so that takes no `rest` or `times`",
        ),
        (
            rule.rests_with.is_some_and(|it| rules.named(it.0).is_none()),
            "`rests_with` must name another rule of its row",
        ),
    ];
    let flaw = flaws.into_iter().find_map(|(is_flawed, cause)| is_flawed.then_some(cause));
    wrong_trigger(owner, rule.on).or(flaw)
}

fn wrong_trigger(owner: Owner, on: Trigger) -> Option<&'static str> {
    let (suits, allowed) = match owner {
        Owner::Monster => (
            on.is_reaction() && !on.is_for_heroes() || on.is_a_turn() || on == Trigger::Fled,
            "a monster's rule is `on` turn, search, fled, round, struck, kill, die, hit, dodged, pushed or slam",
        ),
        Owner::Item(item) if item.fills(Usage::Wield) => (
            on.is_reaction() || on == Trigger::Attack,
            "a weapon's rule cannot be `on` turn, fled or use",
        ),
        Owner::Item(item) if item.usage == Usage::Use && on == Trigger::Take => (true, ""),
        Owner::Item(item) if item.usage != Usage::Wear => {
            (on == Trigger::Use, "the rule of an item that is used or thrown is `on` use")
        }
        Owner::Ability => (on == Trigger::Use, "the rule of an ability or a prop is `on` use"),
        Owner::Item(_) | Owner::Hero | Owner::Status => {
            (on.is_reaction(), "this rule cannot be `on` turn, fled, attack or use")
        }
    };
    (!suits).then_some(allowed)
}
