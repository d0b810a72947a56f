//! Numbers that are each in range but cannot work together.

use super::Rules;
use super::levels::Span;
use super::numbers::{ByFloor, on_floor};
use crate::FLOORS;
use crate::level::{check_floor, rooms_that_fit};
use crate::species::Species;

/// Why some rules cannot work, and the keys that have a part in it.
pub(super) struct Conflict {
    pub keys: Vec<String>,
    pub cause: String,
}

fn ensure<Key: ToString>(
    holds: bool,
    keys: impl IntoIterator<Item = Key>,
    cause: String,
) -> Result<(), Conflict> {
    if holds {
        return Ok(());
    }
    Err(Conflict { keys: keys.into_iter().map(|key| key.to_string()).collect(), cause })
}

pub(super) fn check(rules: &Rules) -> Result<(), Conflict> {
    check_sizes(rules)?;
    check_level_types(rules)?;
    let levels = rules.levels.iter().map(|(kind, level)| (kind.name(), &level.weight));
    check_weights("levels", "every level type", levels)?;
    // An eel cannot fill a place on land.
    let on_land = rules.monsters.iter().filter(|(species, _)| **species != Species::Eel);
    let on_land = on_land.map(|(species, monster)| (species.name(), &monster.weight));
    check_weights("monsters", "every monster that lives on land", on_land)
}

fn check_sizes(rules: &Rules) -> Result<(), Conflict> {
    let floors = &rules.floors;
    check_span("floors.rooms", floors.rooms)?;
    check_span("floors.room_width", floors.room_width)?;
    check_span("floors.room_height", floors.room_height)?;
    check_span("floors.boss_width", floors.boss_width)?;
    check_span("floors.boss_height", floors.boss_height)?;

    let (width, height, fit) = (floors.width, floors.height, rooms_that_fit(floors));
    let cause = if fit < 3 {
        format!("a floor of {width} by {height} is too small for rooms of these sizes")
    } else {
        format!(
            "a floor of {width} by {height} has space for about {fit} rooms of these sizes, and \
             `floors.rooms.min` is {}",
            floors.rooms.min
        )
    };
    ensure(floors.rooms.min <= fit, ["floors"], cause)
}

fn check_span<const LOW: i32, const HIGH: i32>(
    key: &str,
    Span { min, max }: Span<LOW, HIGH>,
) -> Result<(), Conflict> {
    ensure(min <= max, [key], format!("`{key}` has a min of {min}, above its max of {max}"))
}

fn check_level_types(rules: &Rules) -> Result<(), Conflict> {
    for (&kind, level) in &rules.levels {
        let key = |name| format!("levels.{}.{name}", kind.name());
        check_span(&key("gap"), level.gap)?;
        let some_room = level.rooms.values().any(|weight| weight.0 > 0);
        ensure(
            some_room,
            [key("rooms")],
            format!("the weights in `{}` are all zero", key("rooms")),
        )?;
        for depth in (1..=FLOORS).filter(|&depth| on_floor(&level.weight, depth) > 0) {
            check_floor(depth, Some(kind)).map_err(|why| Conflict {
                keys: vec![key("weight")],
                cause: format!("`{}`: {why}", key("weight")),
            })?;
        }
    }
    Ok(())
}

/// Each floor must have something to draw from the `weight` keys of one section.
fn check_weights<'a>(
    section: &str,
    what: &str,
    weights: impl Iterator<Item = (&'a str, &'a ByFloor)> + Clone,
) -> Result<(), Conflict> {
    (1..=FLOORS).try_for_each(|depth| {
        let some = weights.clone().any(|(_, weight)| on_floor(weight, depth) > 0);
        let keys = weights.clone().map(|(name, _)| format!("{section}.{name}.weight"));
        ensure(some, keys, format!("{what} has a weight of zero on floor {depth}"))
    })
}
