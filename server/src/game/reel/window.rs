//! A view's `tiles` as the glyphs around its hero, to and from their JSON.

use std::io::Write;

use super::rays::RADIUS;
use super::text::leading_number;

pub(super) const UNSEEN: u8 = b' ';
const SIDE: usize = 2 * RADIUS as usize + 1;
/// From one row to the next. It is the width of the map, so that a window is one slice of that.
pub(super) const STRIDE: usize = 32;
pub(super) const CELLS: usize = (SIDE - 1) * STRIDE + SIDE;
pub(super) const HERO: usize = CELLS / 2;

#[derive(PartialEq, Eq)]
pub(super) struct Window(pub [u8; CELLS]);

impl Window {
    pub const EMPTY: Self = Self([UNSEEN; CELLS]);

    pub fn places() -> impl Iterator<Item = usize> {
        (0..SIDE).flat_map(|y| y * STRIDE..y * STRIDE + SIDE)
    }

    /// From the start of `json`, with the rest of that. None unless `write` gives the same bytes back.
    pub fn read(json: &[u8], hero: [u32; 2]) -> Option<(Self, &[u8])> {
        let (x, rest) = leading_number(json.strip_prefix(br#"{"x":"#)?)?;
        let (y, rest) = leading_number(rest.strip_prefix(br#","y":"#)?)?;
        let mut rest = rest.strip_prefix(br#","rows":[""#)?;
        let inside = |at: u32, hero: u32| Some((at + RADIUS as u32).checked_sub(hero)? as usize);
        let (left, top) = (inside(x, hero[0])?, inside(y, hero[1])?);
        let (width, mut window) = (rest.iter().position(|&it| it == b'"')?, Self::EMPTY);
        for (height, row) in (1..).zip(window.0.chunks_mut(STRIDE).skip(top)) {
            let (glyphs, after) = rest.split_at_checked(width)?;
            row[..SIDE].get_mut(left..left + width)?.copy_from_slice(glyphs);
            if let Some(after) = after.strip_prefix(br#""]}"#) {
                let is_tight = window.bounds() == Some([left, top, width, height]);
                return is_tight.then_some((window, after));
            }
            rest = after.strip_prefix(br#"",""#)?;
        }
        None
    }

    pub fn write(&self, hero: [u32; 2], json: &mut Vec<u8>) {
        let [left, top, width, height] = self.bounds().unwrap_or_default();
        let outside = |at: usize, hero: u32| i64::from(hero) + at as i64 - i64::from(RADIUS);
        let (x, y) = (outside(left, hero[0]), outside(top, hero[1]));
        write!(json, r#"{{"x":{x},"y":{y},"rows":[""#).expect("it is in memory");
        for (nth, row) in self.0.chunks(STRIDE).skip(top).take(height).enumerate() {
            json.extend_from_slice(if nth > 0 { br#"",""# } else { b"" });
            json.extend_from_slice(&row[left..left + width]);
        }
        json.extend_from_slice(br#""]}"#);
    }

    /// The left, top, width and height of what is seen.
    fn bounds(&self) -> Option<[usize; 4]> {
        let (mut columns, mut rows) = ([0; SIDE], [0; SIDE]);
        for (seen, row) in rows.iter_mut().zip(self.0.chunks(STRIDE)) {
            let row: &[u8; SIDE] = row.first_chunk()?;
            (0..SIDE).for_each(|x| columns[x] |= row[x] ^ UNSEEN);
            *seen = u8::from(*row != [UNSEEN; SIDE]);
        }
        let ends = |line: [u8; SIDE]| {
            Some((line.iter().position(|&it| it != 0)?, line.iter().rposition(|&it| it != 0)?))
        };
        let ((left, right), (top, bottom)) = (ends(columns)?, ends(rows)?);
        Some([left, top, right + 1 - left, bottom + 1 - top])
    }
}
