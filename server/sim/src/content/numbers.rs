//! The ranges that numbers in a pack must keep, checked as they are read. The upper bounds keep
//! every sum and product in the sim far from overflow.

use std::fmt;

use serde::de::value::{I64Deserializer, SeqAccessDeserializer};
use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::{FLOORS, limits};

/// One value for each floor, from the first.
pub(crate) type ByFloor<T = i32> = [T; FLOORS as usize];

pub(crate) fn on_floor<T: Copy>(values: &ByFloor<T>, depth: u32) -> T {
    values[depth as usize - 1]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Within<const MIN: i32, const MAX: i32>(pub i32);

pub(crate) type Percent = Within<0, 100>;
pub(crate) type Distance = Within<1, { deepwarren_protocol::limits::SIGHT }>;
pub(crate) type Spread = Within<0, { limits::SPREAD }>;

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match i64::deserialize(from)? {
            number if (MIN.into()..=MAX.into()).contains(&number) => Ok(Self(number as i32)),
            number => Err(D::Error::custom(format!("{number} is not from {MIN} to {MAX}"))),
        }
    }
}

pub(crate) fn within<'de, const MIN: i32, const MAX: i32, D: Deserializer<'de>>(
    from: D,
) -> Result<i32, D::Error> {
    Within::<MIN, MAX>::deserialize(from).map(|number| number.0)
}

/// `what` is the plural of what is listed.
pub(crate) fn each_floor<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
    what: &str,
) -> Result<ByFloor<T>, D::Error> {
    Vec::<T>::deserialize(from)?.try_into().map_err(|listed: Vec<T>| {
        D::Error::custom(format!(
            "there are {FLOORS} floors, and this lists {} {what}",
            listed.len()
        ))
    })
}

pub(crate) fn each_floor_within<'de, const MIN: i32, const MAX: i32, D: Deserializer<'de>>(
    from: D,
) -> Result<ByFloor, D::Error> {
    each_floor::<Within<MIN, MAX>, D>(from, "numbers").map(|numbers| numbers.map(|number| number.0))
}

pub(crate) fn percent<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    within::<0, 100, D>(from)
}

pub(crate) fn amount<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    within::<0, 1000, D>(from)
}

pub(crate) fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    within::<1, 1000, D>(from)
}

pub(crate) fn distance<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    Distance::deserialize(from).map(|steps| steps.0)
}

/// For `#[serde(default)]`.
pub(crate) fn default<const NUMBER: i32>() -> i32 {
    NUMBER
}

/// How strong an effect or an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Fixed(ByFloor),
    /// The power of the item, card or status whose rule it is; for a monster, its attack.
    Power,
}

impl Amount {
    pub fn on(self, depth: u32, power: i32) -> i32 {
        match self {
            Self::Fixed(numbers) => on_floor(&numbers, depth),
            Self::Power => power,
        }
    }
}

impl Default for Amount {
    fn default() -> Self {
        Self::Fixed([0; FLOORS as usize])
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AmountVisitor)
    }
}

struct AmountVisitor;

impl<'de> Visitor<'de> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, a list with one for each floor, or \"power\"")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Amount, E> {
        amount(I64Deserializer::new(number)).map(|it| Amount::Fixed([it; FLOORS as usize]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Amount, A::Error> {
        each_floor_within::<1, 1000, _>(SeqAccessDeserializer::new(numbers)).map(Amount::Fixed)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Amount, E> {
        let is_power = text.eq_ignore_ascii_case("power");
        is_power.then_some(Amount::Power).ok_or(E::invalid_value(Unexpected::Str(text), &self))
    }
}

pub(super) fn short_list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    let list = Vec::deserialize(from)?;
    if (1..=limits::LIST).contains(&list.len()) {
        return Ok(list);
    }
    Err(D::Error::custom(format!("it must list 1 to {}, and lists {}", limits::LIST, list.len())))
}
