//! Where in `classic` each key of a rules file goes.

use toml::{Table, Value};

use crate::loader::source::dotted;

/// Those that are not the same in both, bar the few that follow a pattern.
const MOVED: &[(&str, &[&str])] = &[
    (
        "tactics.pack_bonus",
        &[
            "monsters.goblin.rules.strike.do.0.strike.mob",
            "monsters.chief.rules.strike.do.0.strike.mob",
        ],
    ),
    ("tactics.arrow_range", &["monsters.archer.rules.shoot.if.within"]),
    (
        "tactics.back_off_rest",
        &[
            "monsters.archer.rules.back_off.rest",
            "monsters.shaman.rules.back_off.rest",
            "monsters.bomber.rules.back_off.rest",
        ],
    ),
    ("tactics.shield", &["monsters.shaman.rules.shield.do.0.apply.power"]),
    ("tactics.shield_rest", &["monsters.shaman.rules.shield.rest"]),
    ("tactics.horn_delay", &["monsters.scout.rules.run.do.0.flee"]),
    ("tactics.horn_earshot", &["monsters.scout.rules.horn.do.0.noise.steps"]),
    (
        "tactics.smash",
        &[
            "marks.smash.do.1.strike.percent",
            "marks.charge.do.0.strike.percent",
            "marks.cave_in.do.1.strike.percent",
        ],
    ),
    (
        "tactics.bomb_range",
        &["monsters.bomber.rules.bomb.if.within", "monsters.bomber.rules.hold.if.within"],
    ),
    ("tactics.bomb_rest", &["monsters.bomber.rules.bomb.rest"]),
    ("tactics.charge_range", &["monsters.champion.rules.charge.if.within"]),
    (
        "tactics.champion_rest",
        &["monsters.champion.rules.whirl.rest", "monsters.champion.rules.charge.rest"],
    ),
    ("tactics.king_calls", &["monsters.king.rules.call.times"]),
    ("tactics.king_call_rest", &["monsters.king.rules.call.rest"]),
    ("tactics.king_rage", &["monsters.king.rules.rage.if.health"]),
    ("tactics.cave_in_rest", &["monsters.king.rules.cave_in.rest"]),
    ("items.enchantment", &["gear.enchantment"]),
    ("items.dagger_attack", &["items.dagger.power"]),
    ("items.dagger_ambush", &["items.dagger.rules.ambush.do.0.strike.percent"]),
    ("items.spear_attack", &["items.spear.power"]),
    ("items.axe_attack", &["items.axe.power"]),
    ("items.leather_armour.defense", &["items.leather_armour.power"]),
    ("items.mail_armour.defense", &["items.mail_armour.power"]),
    ("items.knife_attack", &["items.knife.power"]),
    ("items.throw_range", &["items.knife.range", "items.firebomb.range"]),
    ("items.draught_healing", &["items.healing_draught.power"]),
    ("items.blink_range", &["items.blink_scroll.range"]),
    ("fire.damage", &["items.firebomb.power", "marks.bomb.do.0.coat.power"]),
    ("fire.rounds", &["grounds.fire.rounds"]),
    ("fire.spread", &["grounds.fire.spread"]),
    ("fire.clings", &["statuses.burning.lingers"]),
];

/// The dotted keys of the pack that one of a rules file sets.
pub(super) fn in_pack(key: &str) -> Vec<String> {
    if let Some((_, moved)) = MOVED.iter().find(|(from, _)| *from == key) {
        return moved.iter().map(|&it| it.to_owned()).collect();
    }
    vec![match key.split_once('.') {
        Some(("supplies", rest)) => dotted("items", rest),
        Some(("growth", rest)) if rest.contains('.') => dotted("cards", rest),
        _ => key.to_owned(),
    }]
}

/// What a pack has for a key of a rules file, if it has the place for it.
pub(super) fn get<'a>(document: &'a Table, key: &str) -> Option<&'a Value> {
    let path = &in_pack(key)[0];
    let mut steps = path.split('.');
    let first = document.get(steps.next()?)?;
    steps.try_fold(first, |value, step| match step.parse::<usize>() {
        Ok(nth) => value.get(nth),
        Err(_) => value.get(step),
    })
}

pub(super) fn set(classic: &mut Value, key: &str, value: &Value) {
    for path in in_pack(key) {
        *path.split('.').fold(&mut *classic, |value, step| match step.parse::<usize>() {
            Ok(nth) => &mut value[nth],
            Err(_) => &mut value[step],
        }) = value.clone();
    }
}
