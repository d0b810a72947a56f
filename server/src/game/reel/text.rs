//! Cuts JSON into numbers and the phrases between them, and gives each phrase an id.

use std::collections::HashMap;
use std::sync::LazyLock;

/// A longer number is cut in two.
const DIGITS: usize = 9;
pub(super) const BEFORE_TILES: &[u8] = br#""tiles":"#;

/// The phrases that most reels have, the commonest first. It never changes.
static COMMON: LazyLock<Vec<&[u8]>> =
    LazyLock::new(|| include_str!("phrases.txt").lines().map(str::as_bytes).collect());
static COMMON_IDS: LazyLock<HashMap<&[u8], u16>> =
    LazyLock::new(|| COMMON.iter().copied().zip(0..).collect());

/// The common phrases, and then one reel's own.
#[derive(Default)]
pub(super) struct Phrases {
    /// Its own, each with a line end.
    pub lines: Vec<u8>,
    /// Where each of those that have an id is.
    places: Vec<(u32, u32)>,
    /// Where the first is that has never had an id.
    unread: usize,
}

impl Phrases {
    pub fn of_lines(lines: Vec<u8>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// The id that the next new one gets.
    pub fn count(&self) -> u16 {
        (COMMON.len() + self.places.len()) as u16
    }

    pub fn get(&self, id: u16) -> Option<&[u8]> {
        COMMON.get(usize::from(id)).copied().or_else(|| {
            let &(start, end) = self.places.get(usize::from(id) - COMMON.len())?;
            Some(&self.lines[start as usize..end as usize])
        })
    }

    pub fn find(&self, phrase: &[u8]) -> Option<u16> {
        let is_it = |&(start, end): &(u32, u32)| {
            (end - start) as usize == phrase.len()
                && self.lines[start as usize..].starts_with(phrase)
        };
        let own = || self.places.iter().position(is_it).map(|nth| (COMMON.len() + nth) as u16);
        COMMON_IDS.get(phrase).copied().or_else(own)
    }

    /// Gives the next of `lines` an id.
    pub fn take_up(&mut self) -> Option<()> {
        let end = self.unread + self.lines[self.unread..].iter().position(|&it| it == b'\n')?;
        self.places.push((self.unread as u32, end as u32));
        self.unread = end + 1;
        Some(())
    }

    pub fn forget_ids(&mut self) {
        self.places.clear();
    }
}

/// Up to a number, a view's tiles, or the end. A phrase that is not the last ends in a colon.
pub(super) fn leading_phrase(json: &[u8]) -> &[u8] {
    let mut colons = json.windows(2).enumerate().filter(|(_, pair)| pair[0] == b':');
    let found =
        colons.find(|(at, pair)| pair[1].is_ascii_digit() || json[..=*at].ends_with(BEFORE_TILES));
    found.map_or(json, |(at, _)| &json[..=at])
}

/// With the rest. It prints as the digits that it took, since a zero is taken alone.
pub(super) fn leading_number(json: &[u8]) -> Option<(u32, &[u8])> {
    let most = if *json.first()? == b'0' { 1 } else { DIGITS };
    let count = json.iter().take(most).take_while(|it| it.is_ascii_digit()).count();
    let (digits, rest) = json.split_at(count);
    let number = digits.iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'));
    (count > 0).then_some((number, rest))
}
