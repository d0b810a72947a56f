//! Guesses each phrase and number of a message from the messages before.
//!
//! A slot is a phrase in its place: after which object's opening, and for which time in its message.
//! It remembers its last number and the slots that came next, which are nearly always right again.

use super::coder::{Coder, Lengths, Odds};
use super::text::{BEFORE_TILES, Phrases};
use super::tiles::TileModel;
use super::window::Window;

/// With so many, the model starts afresh.
const MOST_SLOTS: usize = 2048;
const SLOTS_AT_ONCE: usize = 128;
const START: u16 = 0;

/// What follows a phrase.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Number,
    X,
    Y,
    Tiles,
    End,
}

#[derive(Clone, Copy)]
struct Slot {
    phrase: u16,
    /// The slot of the last phrase that opened an object. For such a one, its count in the message.
    place: u16,
    /// The latest first; `START` for none.
    next: [u16; 2],
    /// The slot before it that has the same phrase.
    sibling: u16,
    number: u32,
    step: i8,
    /// The last outcomes of guessing the next slot and the number, two bits each.
    next_history: u8,
    number_history: u8,
    sequel: Sequel,
}

#[derive(Default)]
struct AllOdds {
    next: [[[Odds; 2]; 32]; 2],
    is_own: Odds,
    phrases: Lengths,
    same: [[[Odds; 2]; 32]; 2],
    hero: [Odds; 32],
    rising: [Odds; 6],
    sizes: [Lengths; 3],
    tiles: Odds,
}

pub(super) struct Model {
    pub phrases: Phrases,
    slots: Vec<Slot>,
    /// The newest slot of each phrase.
    newest: Vec<u16>,
    odds: AllOdds,
    tiles: TileModel,
    at: u16,
    /// The slots of this message that opened an object.
    openings: Vec<u16>,
    /// The first `x` and `y` of this message.
    pub hero: [u32; 2],
    has_hero: [bool; 2],
}

/// The last two outcomes, and whether either before them was a miss.
fn recent(history: u8) -> usize {
    usize::from(history & 15) + 16 * usize::from(history > 15)
}

impl Model {
    pub fn new(phrases: Phrases) -> Self {
        let (slots, newest, odds, openings, hero, has_hero) = Default::default();
        let tiles = TileModel::new();
        let mut model =
            Self { phrases, slots, newest, odds, tiles, at: START, openings, hero, has_hero };
        model.start_afresh();
        model
    }

    pub fn start_message(&mut self) {
        (self.at, self.has_hero) = (START, [false; 2]);
        self.openings.clear();
    }

    /// Codes the next phrase, which is the first guess that `fits`, or else the one that `id` gives.
    /// None if the data is damaged.
    #[inline(always)]
    pub fn phrase(
        &mut self,
        coder: &mut impl Coder,
        fits: impl Fn(&[u8], Sequel) -> bool,
        id: impl FnOnce(&mut Phrases) -> u16,
    ) -> Option<(&[u8], Sequel)> {
        if self.slots.len() == MOST_SLOTS {
            self.start_afresh();
        }
        let Slot { next, next_history, .. } = self.slots[usize::from(self.at)];
        let odds = &mut self.odds.next[usize::from(self.at == START)][recent(next_history)];
        let mut guesses = next.iter().zip(odds).take_while(|(guess, _)| **guess != START);
        let hit = guesses.position(|(&guess, odds)| {
            let Slot { phrase, sequel, .. } = self.slots[usize::from(guess)];
            !coder.bit(odds, !self.phrases.get(phrase).is_some_and(|it| fits(it, sequel)))
        });
        let (to, outcome) = match hit {
            Some(nth) => (next[nth], nth as u8),
            None => {
                let phrase = id(&mut self.phrases);
                (self.unforeseen(coder, phrase)?, if next[0] == START { 3 } else { 2 })
            }
        };
        let from = &mut self.slots[usize::from(self.at)];
        from.next_history = next_history << 2 | outcome;
        if outcome > 0 {
            from.next = [to, next[0]];
        }
        let Slot { phrase, place, sequel, .. } = self.slots[usize::from(to)];
        if usize::from(place) >= MOST_SLOTS {
            self.openings.push(to);
        }
        self.at = to;
        Some((self.phrases.get(phrase)?, sequel))
    }

    #[inline(always)]
    pub fn number(&mut self, coder: &mut impl Coder, truth: u32) -> u32 {
        let (slot, odds) = (&mut self.slots[usize::from(self.at)], &mut self.odds);
        let axis = [Sequel::X, Sequel::Y].iter().position(|&it| it == slot.sequel);
        let hero = axis.filter(|&it| self.has_hero[it]).map(|it| self.hero[it]);
        let (last, history) = (slot.number, recent(slot.number_history));
        let stepped = last.wrapping_add_signed(slot.step.into());
        let same = &mut odds.same[usize::from(axis.is_some())][history];
        let (number, outcome) = if !coder.bit(&mut same[0], truth != last) {
            (last, 0)
        } else if slot.step != 0 && !coder.bit(&mut same[1], truth != stepped) {
            (stepped, 1)
        } else {
            let near = hero.filter(|hero| {
                coder.bit(&mut odds.hero[history], truth.abs_diff(*hero) < truth.abs_diff(last))
            });
            let sort = if near.is_some() { 2 } else { usize::from(axis.is_some()) };
            let (base, least) = near.map_or((last, 1), |hero| (hero, 0));
            let size = truth.abs_diff(base).saturating_sub(least);
            let size = coder.number(&mut odds.sizes[sort], size) + least;
            let rising = &mut odds.rising[2 * sort + usize::from(slot.step > 0)];
            let is_rising = size > 0 && coder.bit(rising, truth > base);
            let number = if is_rising { base.wrapping_add(size) } else { base.wrapping_sub(size) };
            (number, 2 + u8::from(near.is_some()))
        };
        if outcome > 0 {
            slot.step = i8::try_from(i64::from(number) - i64::from(last)).unwrap_or(0);
        }
        (slot.number, slot.number_history) = (number, slot.number_history << 2 | outcome);
        if let Some(axis) = axis.filter(|_| hero.is_none()) {
            (self.hero[axis], self.has_hero[axis]) = (number, true);
        }
        number
    }

    /// Tiles that fit no window are left to the next phrases.
    pub fn tiles(&mut self, coder: &mut impl Coder, truth: Option<&Window>) -> Option<Window> {
        let fits = !coder.bit(&mut self.odds.tiles, truth.is_none());
        fits.then(|| self.tiles.code(coder, self.hero, truth.unwrap_or(&Window::EMPTY)))
    }

    fn start_afresh(&mut self) {
        self.phrases.forget_ids();
        self.slots = vec![Slot::new(u16::MAX, 0, Sequel::End)];
        self.newest = vec![START; self.phrases.count().into()];
        self.openings.clear();
        self.at = START;
    }

    /// Codes a phrase by its id, and returns its slot.
    #[cold]
    fn unforeseen(&mut self, coder: &mut impl Coder, phrase: u16) -> Option<u16> {
        let count = self.phrases.count();
        let phrase = if coder.bit(&mut self.odds.is_own, phrase == count) {
            self.newest.push(START);
            self.phrases.take_up().map(|()| count)?
        } else {
            coder.number(&mut self.odds.phrases, phrase.into()) as u16
        };
        let text = self.phrases.get(phrase)?;
        let place = if text.contains(&b'{') {
            let earlier = self.openings.iter().map(|&it| self.slots[usize::from(it)].phrase);
            (MOST_SLOTS + earlier.filter(|&it| it == phrase).count().min(MOST_SLOTS)) as u16
        } else {
            self.openings.last().copied().unwrap_or(START)
        };
        let newest = self.newest[usize::from(phrase)];
        let mut sibling = newest;
        while sibling != START {
            match self.slots[usize::from(sibling)] {
                slot if slot.place == place => return Some(sibling),
                slot => sibling = slot.sibling,
            }
        }
        let Slot { number, number_history, .. } = self.slots[usize::from(newest)];
        let slot = Slot::new(phrase, place, Sequel::of(text));
        let index = self.slots.len() as u16;
        if self.slots.len() == self.slots.capacity() {
            // Doubling would leave thousands of bytes idle for each hero.
            self.slots.reserve_exact(SLOTS_AT_ONCE);
        }
        self.slots.push(Slot {
            sibling: newest,
            number,
            number_history: number_history | 3,
            ..slot
        });
        self.newest[usize::from(phrase)] = index;
        Some(index)
    }
}

impl Slot {
    fn new(phrase: u16, place: u16, sequel: Sequel) -> Self {
        let (next, next_history, number_history) = ([START; 2], 0, u8::MAX);
        Self {
            phrase,
            place,
            next,
            sibling: START,
            number: 0,
            step: 0,
            next_history,
            number_history,
            sequel,
        }
    }
}

impl Sequel {
    fn of(phrase: &[u8]) -> Self {
        match phrase {
            [.., b'"', b'x', b'"', b':'] => Self::X,
            [.., b'"', b'y', b'"', b':'] => Self::Y,
            _ if phrase.ends_with(BEFORE_TILES) => Self::Tiles,
            [.., b':'] => Self::Number,
            _ => Self::End,
        }
    }
}
