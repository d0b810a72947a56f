//! Which of a cell's eight neighbours have some property.

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A set of neighbours, one bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Around(pub u8);

impl Around {
    pub const NONE: Self = Self(0);

    /// Every set, in the order of their bits.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }

    pub fn from_fn(member: impl Fn(i32, i32) -> bool) -> Self {
        Self(
            OFFSETS
                .iter()
                .enumerate()
                .fold(0, |bits, (bit, &(dx, dy))| bits | u8::from(member(dx, dy)) << bit),
        )
    }

    pub fn has(self, dx: i32, dy: i32) -> bool {
        self.members().any(|offset| offset == (dx, dy))
    }

    pub fn members(self) -> impl Iterator<Item = (i32, i32)> {
        OFFSETS
            .into_iter()
            .enumerate()
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, offset)| offset)
    }

    /// Drops each corner that lies beside a member, since a side's edge already covers it.
    pub fn without_covered_corners(self) -> Self {
        Self::from_fn(|dx, dy| {
            self.has(dx, dy) && (dx == 0 || dy == 0 || !(self.has(dx, 0) || self.has(0, dy)))
        })
    }
}
