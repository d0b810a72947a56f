//! The ranges that numbers in the rules file must keep, checked as they are read. The upper bounds
//! keep every sum and product in the sim far from overflow.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::FLOORS;

/// One number for each floor, from the first.
pub(crate) type ByFloor = [i32; FLOORS as usize];

pub(crate) fn on_floor(numbers: &ByFloor, depth: u32) -> i32 {
    numbers[depth as usize - 1]
}

#[derive(Clone, Copy)]
struct Within<const MIN: i32, const MAX: i32>(i32);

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

pub(crate) fn each_floor_within<'de, const MIN: i32, const MAX: i32, D: Deserializer<'de>>(
    from: D,
) -> Result<ByFloor, D::Error> {
    let numbers: Vec<_> = Vec::<Within<MIN, MAX>>::deserialize(from)?.iter().map(|n| n.0).collect();
    let count = numbers.len();
    numbers.try_into().map_err(|_| {
        D::Error::custom(format!("there are {FLOORS} floors, and this lists {count} numbers"))
    })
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
    within::<1, { deepwarren_protocol::limits::SIGHT }, D>(from)
}
