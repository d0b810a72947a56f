//! A binary arithmetic coder. It is written out here since its bytes must never change.
//!
//! Writing and reading go through one trait, so that each model is written once. A reader ignores the
//! value that it is handed, and both return the true one.

/// The chance that a bit is set, which learns from those that it codes.
#[derive(Clone, Copy)]
pub(super) struct Odds(u16);

/// The low bits of `Odds` count its first uses, in which it learns faster.
const USES: u16 = 7;
const LEARNING_SHIFTS: [u8; 8] = [1, 2, 2, 3, 3, 4, 4, 5];

impl Default for Odds {
    fn default() -> Self {
        Self(1 << 15)
    }
}

impl Odds {
    /// Where the part of `low..=high` that stands for a set bit ends.
    fn split(self, low: u32, high: u32) -> u32 {
        low + ((u64::from(high - low) * u64::from(self.0 | USES)) >> 16) as u32
    }

    fn learn(&mut self, bit: bool) {
        let uses = self.0 & USES;
        let (chance, shift) = (self.0 - uses, LEARNING_SHIFTS[usize::from(uses)]);
        let chance = if bit { chance + (!chance >> shift) } else { chance - (chance >> shift) };
        self.0 = (chance & !USES) | (uses + 1).min(USES);
    }
}

/// The odds of each length in bits, for numbers that are mostly small.
pub(super) type Lengths = [Odds; 12];

pub(super) trait Coder {
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool;

    /// Any number below `u32::MAX`.
    fn number(&mut self, lengths: &mut Lengths, number: u32) -> u32 {
        let (number, mut length) = (number + 1, 0);
        while length < 31
            && self.bit(&mut lengths[length.min(lengths.len() - 1)], number >> length > 1)
        {
            length += 1;
        }
        let mut digit =
            |at: usize| u32::from(self.bit(&mut Odds::default(), number >> at & 1 == 1));
        (0..length).rev().fold(1, |read, at| read << 1 | digit(at)) - 1
    }
}

pub(super) struct Encoder {
    low: u32,
    high: u32,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { low: 0, high: u32::MAX, bytes: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool {
        let split = odds.split(self.low, self.high);
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        odds.learn(bit);
        while (self.low ^ self.high) >> 24 == 0 {
            self.bytes.push((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
        bit
    }
}

pub(super) struct Decoder {
    low: u32,
    high: u32,
    code: u32,
    bytes: std::vec::IntoIter<u8>,
}

impl Decoder {
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut bytes = bytes.into_iter();
        let code = u32::from_be_bytes([(); 4].map(|()| bytes.next().unwrap_or(0)));
        Self { low: 0, high: u32::MAX, code, bytes }
    }
}

impl Coder for Decoder {
    fn bit(&mut self, odds: &mut Odds, _: bool) -> bool {
        let split = odds.split(self.low, self.high);
        let bit = self.code <= split;
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        odds.learn(bit);
        while (self.low ^ self.high) >> 24 == 0 {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            self.code = self.code << 8 | u32::from(self.bytes.next().unwrap_or(0));
        }
        bit
    }
}
