//! Codes the tiles of a view against the map so far. Nearly all of them follow from what the hero has
//! seen and from where the shadows fall, so only new cells cost much.

use std::hint::select_unpredictable;

use super::coder::{Coder, Lengths, Odds};
use super::rays::{RADIUS, ROWS, Rays};
use super::window::{CELLS, HERO, STRIDE, UNSEEN, Window};

const UNKNOWN: u8 = UNSEEN;
/// The likeliest first. Any other is coded by its value.
const GLYPHS: &[u8; 9] = b".#,;~&=T+";
/// For each quadrant, a step ahead and a step sideways.
const STEPS: [(isize, isize); 4] = {
    let down = STRIDE as isize;
    [(-down, 1), (down, 1), (-1, down), (1, down)]
};
/// All rays for a glyph that stops them, and else none.
static STOPS: [i8; 256] = {
    let mut stops = [0; 256];
    (stops[b'#' as usize], stops[b'&' as usize]) = (-1, -1);
    (stops[b'+' as usize], stops[b'T' as usize]) = (-1, -1);
    stops
};

/// A square of the floor, which follows the hero about.
type Map = [u8; STRIDE * STRIDE];

pub(super) struct TileModel {
    map: Map,
    /// Where the map starts on the floor.
    corner: [i64; 2],
    odds: TileOdds,
}

#[derive(Default)]
struct TileOdds {
    has_change: [Odds; 2],
    change_places: Lengths,
    unseen: [Odds; 16],
    alike: [[Odds; 18]; 2],
    glyphs: [[Odds; GLYPHS.len()]; 3],
    other_glyphs: Lengths,
    has_errors: Odds,
    errors: [Odds; 32],
}

fn is_opaque(glyph: u8) -> bool {
    STOPS[usize::from(glyph)] != 0
}

fn sort_of(glyph: u8) -> usize {
    usize::from(glyph == b'#') + 2 * usize::from(glyph == b'.')
}

/// One bit for each.
fn context<const N: usize>(facts: [bool; N]) -> usize {
    facts.into_iter().fold(0, |bits, fact| bits << 1 | usize::from(fact))
}

impl TileModel {
    pub fn new() -> Self {
        Self { map: [UNKNOWN; _], corner: [0; 2], odds: TileOdds::default() }
    }

    #[inline(never)]
    pub fn code(&mut self, coder: &mut impl Coder, hero: [u32; 2], truth: &Window) -> Window {
        let start = self.follow(hero);
        let known = self.map[start..].first_chunk_mut().expect("the window is on the map");
        self.odds.changes(coder, known, truth);
        let mut window = self.odds.look(coder, known, truth);
        if coder.bit(&mut self.odds.has_errors, window != *truth) {
            self.odds.errors(coder, known, &mut window, truth);
        }
        window
    }

    /// Moves the map if the hero's window is not on it. Returns where that starts.
    fn follow(&mut self, hero: [u32; 2]) -> usize {
        let (side, radius) = (STRIDE as i64, i64::from(RADIUS));
        let start = |corner: [i64; 2]| [0, 1].map(|it| i64::from(hero[it]) - radius - corner[it]);
        if !start(self.corner).iter().all(|it| (0..side - 2 * radius).contains(it)) {
            let (old, corner) = (self.map, hero.map(|it| i64::from(it) - side / 2));
            let [dx, dy] = [0, 1].map(|it| (corner[it] - self.corner[it]).clamp(-side, side));
            (self.map, self.corner) = ([UNKNOWN; _], corner);
            let width = (side - dx.abs()) as usize;
            for y in (-dy).max(0)..side - dy.max(0) {
                let (to, from) = (y * side + (-dx).max(0), (y + dy) * side + dx.max(0));
                self.map[to as usize..][..width].copy_from_slice(&old[from as usize..][..width]);
            }
        }
        let [x, y] = start(self.corner);
        (y * side + x) as usize
    }
}

impl TileOdds {
    /// Brings up to date the known cells that are seen to have changed.
    fn changes(&mut self, coder: &mut impl Coder, known: &mut [u8; CELLS], truth: &Window) {
        let differs = |(&old, &new): (&u8, &u8)| (old != UNKNOWN) & (new != UNSEEN) & (old != new);
        for nth in 0..CELLS {
            let has_change = known.iter().zip(&truth.0).fold(false, |any, it| any | differs(it));
            if !coder.bit(&mut self.has_change[nth.min(1)], has_change) {
                break;
            }
            let place = known.iter().zip(&truth.0).position(differs).unwrap_or(0) ^ HERO;
            let place =
                (coder.number(&mut self.change_places, place as u32) as usize ^ HERO) % CELLS;
            known[place] = self.any_glyph(coder, 0, &[known[place]], truth.0[place]);
        }
    }

    /// Casts the rays, and codes each unknown cell that they meet.
    fn look(&mut self, coder: &mut impl Coder, known: &mut [u8; CELLS], truth: &Window) -> Window {
        let mut window = Window::EMPTY;
        window.0[HERO] = known[HERO];
        for (ahead, aside) in STEPS {
            let mut lit = Rays::MAX >> 1;
            for (row, depth) in ROWS.iter().zip(1..) {
                let (arriving, first) = (lit, depth * ahead - row.len() as isize / 2 * aside);
                let mut at = HERO.wrapping_add_signed(first);
                for cell in row {
                    if known[at] == UNKNOWN && arriving & cell.whole != 0 {
                        let [inner, beside] = [ahead, aside].map(|it| at.wrapping_add_signed(-it));
                        let facts = [arriving & cell.middle != 0, window.0[inner] == UNSEEN];
                        let around = [known[inner], known[beside]];
                        known[at] = self.new_cell(coder, around, facts, truth.0[at]);
                    }
                    let stopped = cell.whole & STOPS[usize::from(known[at])] as Rays;
                    let is_shown = arriving & (stopped | cell.middle) != 0;
                    window.0[at] = select_unpredictable(is_shown, known[at], window.0[at]);
                    lit &= !stopped;
                    at = at.wrapping_add_signed(aside);
                }
                if lit == 0 {
                    break;
                }
            }
        }
        window
    }

    /// Codes the cells that are shown or hidden against the rays, as in the dark.
    #[cold]
    fn errors(
        &mut self,
        coder: &mut impl Coder,
        known: &mut [u8; CELLS],
        window: &mut Window,
        truth: &Window,
    ) {
        let mut errors = [false; STRIDE + CELLS];
        for at in Window::places() {
            let (is_shown, is_known) = (window.0[at] != UNSEEN, known[at] != UNKNOWN);
            let (left, above) = (errors[STRIDE + at - 1], errors[at]);
            let facts = [is_shown, is_known, left, above, at == HERO || is_opaque(known[at])];
            if coder.bit(&mut self.errors[context(facts)], window.0[at] != truth.0[at]) {
                if !is_known {
                    known[at] = self.any_glyph(coder, 0, &[], truth.0[at]);
                }
                window.0[at] = if is_shown { UNSEEN } else { known[at] };
                errors[STRIDE + at] = true;
            }
        }
    }

    #[inline(never)]
    fn new_cell(
        &mut self,
        coder: &mut impl Coder,
        [inner, beside]: [u8; 2],
        [is_lit, is_behind_unseen]: [bool; 2],
        truth: u8,
    ) -> u8 {
        let facts = [is_lit, is_behind_unseen, is_opaque(inner), is_opaque(beside)];
        if coder.bit(&mut self.unseen[context(facts)], truth == UNSEEN) {
            return UNSEEN;
        }
        let around = (sort_of(inner) * 3 + sort_of(beside)) * 2 + usize::from(is_lit);
        if beside != UNKNOWN && coder.bit(&mut self.alike[0][around], truth == beside) {
            return beside;
        }
        if ![UNKNOWN, beside].contains(&inner)
            && coder.bit(&mut self.alike[1][around], truth == inner)
        {
            return inner;
        }
        let sort = if is_lit { sort_of(inner).min(1) } else { 2 };
        self.any_glyph(coder, sort, &[inner, beside], truth)
    }

    fn any_glyph(&mut self, coder: &mut impl Coder, sort: usize, not: &[u8], truth: u8) -> u8 {
        for (glyph, odds) in GLYPHS.iter().zip(&mut self.glyphs[sort]) {
            if !not.contains(glyph) && coder.bit(odds, truth == *glyph) {
                return *glyph;
            }
        }
        coder.number(&mut self.other_glyphs, truth.into()) as u8
    }
}
