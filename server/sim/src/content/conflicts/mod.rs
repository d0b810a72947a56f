//! Values that are each in range but cannot work together.

mod misplaced;
mod places;

use deepwarren_protocol::{Actor, Aim, Slot, Trait, Usage};

use crate::content::items::{ItemRow, PLACEHOLDERS};
use crate::content::level_types::{LevelType, RoomType, check_floor};
use crate::content::levels::Span;
use crate::content::mechanics::Effect;
use crate::content::names::quoted;
use crate::content::numbers::{Amount, ByFloor, on_floor};
use crate::content::{Content, FLOORS, limits};

/// Why a pack cannot work.
#[derive(Debug)]
pub(crate) struct Conflict {
    /// The dotted keys that have a part in it.
    pub keys: Vec<String>,
    pub cause: String,
}

pub(crate) fn ensure<Key: ToString>(
    holds: bool,
    keys: impl IntoIterator<Item = Key>,
    cause: impl FnOnce() -> String,
) -> Result<(), Conflict> {
    if holds {
        return Ok(());
    }
    Err(Conflict { keys: keys.into_iter().map(|key| key.to_string()).collect(), cause: cause() })
}

/// For a conflict that one key is to blame for. `cause` follows the key.
fn ensure_key(holds: bool, key: &str, cause: &str) -> Result<(), Conflict> {
    ensure(holds, [key], || format!("`{key}` {cause}"))
}

pub(super) fn check(content: &Content) -> Result<(), Conflict> {
    check_sizes(content)?;
    check_level_types(content)?;
    check_monsters(content)?;
    check_items(content)?;
    check_cards(content)?;
    check_classes(content)?;
    places::check(content)?;
    misplaced::check(content)
}

fn check_cards(Content { cards, growth, .. }: &Content) -> Result<(), Conflict> {
    for (id, card) in cards.iter() {
        let key = |key| format!("cards.{id:?}.{key}");
        let cause = "must be attack, defense, dodge, crit, healing or throwing";
        let is_stack = growth.stacks.contains(&id) || card.face.is_none();
        let raises = card.raises.is_some_and(|it| it != Trait::Unknown);
        ensure_key(raises || !is_stack, &key("raises"), cause)?;
        let Some(face) = card.face else { continue };
        ensure_key(card.raises.is_none(), &key("face"), "cannot go with `raises`")?;
        ensure_key((1..=13).contains(&face.rank), &key("face.rank"), "must be from 1 to 13")?;
        let is_first = cards.iter().take(id.index()).all(|(_, other)| other.face != card.face);
        ensure_key(is_first, &key("face"), "is that of another card")?;
    }
    Ok(())
}

fn check_classes(Content { classes, abilities, items, .. }: &Content) -> Result<(), Conflict> {
    for (id, class) in classes.iter() {
        let key = |key| format!("classes.{id:?}.{key}");
        let is_weapon = class.weapon.is_none_or(|it| items[it].fills(Usage::Wield));
        ensure_key(is_weapon, &key("weapon"), "must be an item that is wielded")?;
        let cause = format!("can list {} at most", limits::ABILITIES);
        ensure_key(class.abilities.len() <= limits::ABILITIES, &key("abilities"), &cause)?;
    }
    abilities.iter().try_for_each(|(id, row)| {
        ensure_key(
            row.aim != Aim::Unknown,
            &format!("abilities.{id:?}.aim"),
            "must be self, dir or at",
        )
    })
}

fn check_sizes(Content { floors, .. }: &Content) -> Result<(), Conflict> {
    check_span("floors.rooms", floors.rooms)?;
    check_span("floors.room_width", floors.room_width)?;
    check_span("floors.room_height", floors.room_height)?;
    check_span("floors.boss_width", floors.boss_width)?;
    check_span("floors.boss_height", floors.boss_height)
}

fn check_span<const LOW: i32, const HIGH: i32>(
    key: &str,
    Span { min, max }: Span<LOW, HIGH>,
) -> Result<(), Conflict> {
    ensure(min <= max, [key], || format!("`{key}` has a min of {min}, above its max of {max}"))
}

fn check_level_types(Content { levels, .. }: &Content) -> Result<(), Conflict> {
    for &kind in LevelType::ALL {
        let section = format!("levels.{}", kind.name());
        let cause = "is needed; to have none, give it a weight of zero";
        ensure_key(levels.contains_key(&kind), &section, cause)?;
        let (level, key) = (&levels[&kind], |name| format!("{section}.{name}"));
        check_span(&key("gap"), level.gap)?;
        let cause = "cannot be drawn: each floor has just one";
        ensure_key(!level.rooms.contains_key(&RoomType::Boss), &key("rooms.boss"), cause)?;
        let some_room = level.rooms.values().any(|weight| weight.0 > 0);
        ensure(some_room, [key("rooms")], || {
            format!("the weights in `{}` are all zero", key("rooms"))
        })?;
        for depth in (1..=FLOORS).filter(|&depth| on_floor(&level.weight, depth) > 0) {
            check_floor(depth, Some(kind)).map_err(|why| Conflict {
                keys: vec![key("weight")],
                cause: format!("`{}`: {why}", key("weight")),
            })?;
        }
    }
    let weights = levels.iter().map(|(kind, level)| (kind.name(), &level.weight));
    check_weights("levels", "every level type", weights)
}

fn check_monsters(Content { monsters, tribe, bands, .. }: &Content) -> Result<(), Conflict> {
    let cause = "cannot be a monster: that is the kind of every player's actor";
    ensure_key(monsters.find(Actor::HERO).is_err(), "monsters.hero", cause)?;
    for leader in tribe.leaders {
        let keys = ["tribe.leaders".to_owned(), format!("monsters.{leader:?}.swims")];
        ensure(!monsters[leader].swims, keys, || {
            format!("`{leader:?}` leads a floor, and so cannot keep to the water")
        })?;
    }
    for (id, guise) in monsters.iter().filter_map(|(id, row)| Some((id, row.guise.as_ref()?))) {
        let (own, shown) = (&monsters[id], &monsters[guise.of]);
        let is_plain =
            shown.guise.is_none() && (own.swims, own.leader) == (shown.swims, shown.leader);
        let cause = "must be a monster with no guise, and with the same `swims` and `leader`";
        ensure_key(is_plain, &format!("monsters.{id:?}.guise.of"), cause)?;
    }
    if !bands.ids().is_empty() {
        check_weights("bands", "every band", bands.iter().map(|(id, it)| (id.name(), &it.weight)))?;
    }
    let on_land = monsters.iter().filter(|(_, monster)| !monster.swims);
    let on_land = on_land.map(|(species, monster)| (species.name(), &monster.weight));
    check_weights("monsters", "every monster that lives on land", on_land)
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
        ensure(some, keys, || format!("{what} has a weight of zero on floor {depth}"))
    })
}

fn check_items(content: &Content) -> Result<(), Conflict> {
    let items = &content.items;
    items.iter().try_for_each(|(id, item)| check_item(&format!("items.{id:?}"), item))?;
    for depth in 1..=FLOORS {
        let finds: i32 = items.rows().map(|item| on_floor(&item.finds, depth)).sum();
        let keys = items.ids().iter().map(|id| format!("items.{id:?}.finds"));
        ensure(finds <= limits::FINDS, keys, || {
            format!("floor {depth} would have {finds} finds, and the limit is {}", limits::FINDS)
        })?;
    }
    let is_found = items.rows().any(|item| item.wins && item.finds.iter().any(|&finds| finds > 0));
    let mut effects = content.rules().flat_map(|rule| &rule.effects);
    let is_dropped = effects.any(|it| matches!(it, &Effect::Drop(item) if items[item].wins));
    ensure(is_found || is_dropped, ["items", "monsters"], || {
        "nobody could win: no item with `wins = true` is ever found or dropped".to_owned()
    })
}

fn check_item(row: &str, item: &ItemRow) -> Result<(), Conflict> {
    let holds = |holds, key: &str, cause: &str| {
        let keys = [format!("{row}.{key}"), format!("{row}.usage")];
        ensure(holds, keys, || format!("`{row}.{key}` {cause}"))
    };
    let usages = "must be wield, wear, throw, use, use_at or use_on";
    holds(item.usage != Usage::Unknown, "usage", usages)?;
    holds(item.power != Amount::Power, "power", "must be a number, or one for each floor")?;
    let is_aimed = matches!(item.usage, Usage::Throw | Usage::UseAt);
    holds(item.range > 0 || !is_aimed, "range", "is needed for an item that is aimed")?;
    holds(item.reach == 1 || item.usage == Usage::Wield, "reach", "is only for a weapon")?;
    holds(item.dodge == 0 || item.is_gear(), "dodge", "is only for a weapon or armour")?;
    holds(item.noise == 0 || item.is_gear(), "noise", "is only for a weapon or armour")?;
    holds(item.carry == 1 || !item.is_gear(), "carry", "must be 1 for a weapon or armour")?;
    holds(!item.lands || item.usage == Usage::Throw, "lands", "is only for what is thrown")?;
    let is_inert = item.rules.is_empty() && !item.wins;
    holds(
        !item.money || item.usage == Usage::Use && is_inert,
        "money",
        "needs `usage = \"use\"`, and no rules",
    )?;
    let is_spent = item.is_spent_when_taken();
    holds(!is_spent || item.kit == 0, "kit", "cannot be of what is spent when it is taken")?;
    let is_worn = item.usage == Usage::Wear && item.slot != Some(Slot::Unknown);
    holds(item.slot.is_none() || is_worn, "slot", "must be lamp or charm, for what is worn")?;
    let mut named = item.about_parts().filter_map(|(_, placeholder)| placeholder);
    let unknown = named.find(|it| !PLACEHOLDERS.contains(it)).map(quoted);
    let cause = |it| format!("has {{{it}}}, which is not one of {}", PLACEHOLDERS.join(", "));
    unknown.map_or(Ok(()), |it| holds(false, "about", &cause(it)))
}
