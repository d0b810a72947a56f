//! A set of a dungeon's heroes, as one word.

use deepwarren_protocol::limits;

const _: () = assert!(limits::HEROES <= u64::BITS as usize);

/// Indices among the dungeon's heroes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Members(u64);

impl Members {
    pub const NONE: Self = Self(0);

    pub fn only(index: usize) -> Self {
        Self(1 << index)
    }

    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn pop_first(&mut self) -> Option<usize> {
        self.first().inspect(|_| self.0 &= self.0 - 1)
    }

    /// In the order in which they joined.
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop_first())
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn filter(self, keeps: impl Fn(usize) -> bool) -> Self {
        self.iter().filter(|&index| keeps(index)).collect()
    }
}

impl FromIterator<usize> for Members {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().map(Self::only).fold(Self::NONE, Self::with)
    }
}
