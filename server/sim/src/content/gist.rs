//! A pack's mechanics as the catalog tells them: enough for a program to plan with.

use std::collections::BTreeMap;

use deepwarren_protocol as wire;

use super::Content;
use super::grounds::{GroundRow, Reaction};
use super::mechanics::{Effect, Element, Rule, Shape};
use super::numbers::Amount;
use super::traits::{NoiseRules, Share, Traits};

pub(super) fn of_rule(rule: &Rule, content: &Content) -> wire::Rule {
    let later = rule.mark.iter().flat_map(|&mark| &content.marks[mark].effects);
    let (effects, needs) = (rule.effects.iter().chain(later), &rule.conditions);
    let mut gist = wire::Rule::default();
    gist.id = rule.id.0.to_owned();
    (gist.on, gist.shape) = (<&str>::from(rule.on).into(), <&str>::from(&rule.shape).into());
    gist.does = effects.clone().map(|effect| effect.name().to_owned()).collect();
    gist.effects = effects.clone().map(of_effect).collect();
    (gist.beyond, gist.within) = (needs.beyond.map_or(0, |it| it.0), needs.within.map(|it| it.0));
    gist.exposed = needs.exposed == Some(true);
    if let Some(strike) = Effect::first_strike(effects) {
        (gist.percent, gist.mob, gist.ambush) = (strike.percent, strike.mob, strike.ambush);
    }
    (gist.mark, gist.rest) = (rule.mark.map(|mark| mark.name().to_owned()), rule.rest);
    (gist.size, gist.free, gist.dark, gist.lit) =
        (size(&rule.shape), rule.free, needs.dark, needs.lit);
    gist.target_has = needs.target_has.map(|it| it.name().to_owned());
    let of_shape = if let Shape::Ground { of, .. } = rule.shape { Some(of) } else { None };
    gist.ground = needs.near.or(needs.weighed).or(of_shape).map(|it| it.name().to_owned());
    let others = [
        ("clear", needs.clear.is_some()),
        ("covered", needs.covered.is_some()),
        ("wet", needs.wet.is_some()),
        ("unaware", needs.unaware.is_some()),
        ("fellows", needs.fellows.is_some()),
        ("health", needs.health.is_some()),
        ("has", needs.has.is_some()),
        ("lacks", needs.lacks.is_some()),
        ("danger", needs.danger.is_some()),
        ("crowd", needs.crowd.is_some()),
        ("marked", needs.marked.is_some()),
        ("near", needs.near.is_some()),
        ("company", needs.company.is_some()),
        ("monster", needs.monster.is_some()),
        ("helped", needs.helped.is_some()),
        ("weighed", needs.weighed.is_some()),
    ];
    gist.needs = others.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    gist
}

fn size(shape: &Shape) -> i32 {
    use Shape::{Around, Burst, Cone, Lane, Line, Roll, RollEnd, Scatter};
    match *shape {
        Burst(it) | Lane(it) | Scatter(it) | Line(it) | Roll(it) | RollEnd(it) => it.0,
        Around(it) | Cone(it) | Shape::Ground { within: it, .. } => it.0,
        _ => 0,
    }
}

fn of_effect(effect: &Effect) -> wire::Effect {
    let (what, amount, percent, steps): (&str, _, _, _) = match *effect {
        Effect::Strike(ref it) => ("", it.attack.unwrap_or(Amount::Power), it.percent, 0),
        Effect::Harm { damage, element, percent } => {
            (element.map_or("", Into::into), damage, percent, 0)
        }
        Effect::Mend(amount) => ("", amount, 0, 0),
        Effect::Apply { status, power, .. } => (status.name(), power, 0, 0),
        Effect::Coat { ground, power } => (ground.name(), power, 0, 0),
        Effect::Touch { element, power } => (element.into(), power, 0, 0),
        Effect::Clear(status) | Effect::TakeFlame(status) => (status.name(), Amount::Power, 0, 0),
        Effect::Wreck(ground) | Effect::Seek(ground) => (ground.name(), Amount::Power, 0, 0),
        Effect::Drop(item) => (item.name(), Amount::Power, 0, 0),
        Effect::Push(ref push) => ("", Amount::Power, 0, push.steps.0),
        Effect::Dig { depth, .. } => ("", Amount::Power, 0, depth.0),
        Effect::Sound(loudness) => ("", Amount::Power, 0, loudness.0),
        Effect::Noise { steps, .. } => ("", Amount::Power, 0, steps),
        _ => ("", Amount::Power, 0, 0),
    };
    let mut gist = wire::Effect::default();
    (gist.kind, gist.what) = (effect.name().to_owned(), what.to_owned());
    (gist.percent, gist.steps) = (percent, steps);
    gist.amounts = amounts(amount);
    gist.then = effect.nested().iter().map(of_effect).collect();
    gist
}

fn amounts(amount: Amount) -> Vec<i32> {
    match amount {
        Amount::Power => Vec::new(),
        Amount::Fixed(each) if each.iter().all(|&it| it == each[0]) => vec![each[0]],
        Amount::Fixed(each) => each.into(),
    }
}

/// `power` is that with which the ground is laid, if that is always the same.
pub(super) fn of_fading(row: &GroundRow, power: Option<Amount>) -> Vec<wire::Effect> {
    let mut effects: Vec<_> = row.fades.iter().flat_map(|it| &it.effects).map(of_effect).collect();
    for effect in effects.iter_mut().filter(|it| it.amounts.is_empty()) {
        effect.amounts = power.map(amounts).unwrap_or_default();
    }
    effects
}

/// Each reaction as effects: `end` unless it stays, `become`, and one `burst` that holds the rest.
pub(super) fn of_meets(meets: &BTreeMap<Element, Reaction>) -> BTreeMap<String, Vec<wire::Effect>> {
    let named = |kind: &str, what: &str| {
        let mut gist = wire::Effect::default();
        (gist.kind, gist.what) = (kind.to_owned(), what.to_owned());
        gist
    };
    let effects = |reaction: &Reaction| {
        let mut burst = named("burst", "");
        burst.steps = reaction.burst.map_or(0, |it| it.0);
        burst.then = reaction.effects.iter().map(of_effect).collect();
        let parts = [
            (!reaction.stays).then(|| named("end", "")),
            reaction.becomes.map(|it| named("become", it.name())),
            (!burst.then.is_empty()).then_some(burst),
        ];
        parts.into_iter().flatten().collect()
    };
    meets.iter().map(|(&element, it)| (<&str>::from(element).to_owned(), effects(it))).collect()
}

pub(super) fn of_traits(traits: &Traits) -> BTreeMap<String, i32> {
    let share = |it: Option<Share>| it.map(|share| share.0);
    listed([
        ("light", traits.light.map(|it| it.0)),
        ("lamp", unless_zero(traits.lamp)),
        ("lamp_out", flag(traits.lamp_out)),
        ("cold_lamp", flag(traits.cold_lamp)),
        ("steps", unless_zero(traits.steps)),
        ("blows", unless_zero(traits.blows)),
        ("hearing", unless_zero(traits.hearing)),
        ("deaf", flag(traits.deaf)),
        ("blind", flag(traits.blind)),
        ("rooted", flag(traits.rooted)),
        ("near_sighted", flag(traits.near_sighted)),
        ("stunned", flag(traits.stunned)),
        ("afraid", flag(traits.afraid)),
        ("pushed", share(traits.pushed)),
        ("takes_fire", share(traits.takes.get(&Element::Fire).copied())),
        ("guards", share(traits.guards)),
        ("armour", share(traits.armour)),
        ("blocks", share(traits.blocks)),
        ("bare", flag(traits.bare)),
        ("opening", share(traits.opening)),
        ("might", share(traits.might)),
        ("evades", flag(traits.evades)),
        ("no_crit", flag(traits.no_crit)),
        ("ambush", share(traits.ambush)),
        ("item_healing", share(traits.item_healing)),
        ("rests", unless_zero(traits.rests)),
    ])
}

pub(super) fn of_ground(row: &GroundRow) -> BTreeMap<String, i32> {
    listed([
        ("light", row.light.map(|it| it.0)),
        ("steps", unless_zero(row.steps)),
        ("slick", flag(row.slick)),
        ("obscures", flag(row.obscures)),
        ("burns", flag(row.burns)),
    ])
}

pub(super) fn of_noise(noise: &NoiseRules) -> BTreeMap<String, i32> {
    listed([
        ("step", Some(noise.step.0)),
        ("blow", Some(noise.blow.0)),
        ("ambush", Some(noise.ambush.unwrap_or(noise.blow).0)),
        ("door", Some(noise.door.0)),
        ("wakes", Some(noise.wakes.0)),
        ("loud", Some(noise.loud.0)),
        ("deafening", Some(noise.deafening.0)),
    ])
}

fn flag(is_set: bool) -> Option<i32> {
    is_set.then_some(1)
}

fn unless_zero(number: i32) -> Option<i32> {
    (number != 0).then_some(number)
}

fn listed<const N: usize>(traits: [(&str, Option<i32>); N]) -> BTreeMap<String, i32> {
    traits.into_iter().filter_map(|(name, number)| Some((name.to_owned(), number?))).collect()
}
