//! Draws one playing card, face up or face down.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Card, Pos, Rect};

use crate::play::words;
use crate::scene::font::Face;
use crate::scene::{DrawList, Effect, Stamp, ink};

pub const WIDTH: i32 = 51;
pub const HEIGHT: i32 = 69;

/// For the two to the ten: the rows of the pips in each side column, and of those in the middle.
const PIPS: [(&[i32], &[i32]); 9] = [
    (&[], &[-14, 14]),
    (&[], &[-14, 0, 14]),
    (&[-14, 14], &[]),
    (&[-14, 14], &[0]),
    (&[-14, 0, 14], &[]),
    (&[-14, 0, 14], &[-7]),
    (&[-14, 0, 14], &[-7, 7]),
    (&[-15, -5, 5, 15], &[0]),
    (&[-15, -5, 5, 15], &[-10, 10]),
];

pub fn area(at: Pos) -> Rect {
    Rect::new(at.x, at.y, WIDTH, HEIGHT)
}

pub fn blank(at: Pos, list: &mut DrawList) {
    list.rounded(area(at).grown(1), ink::SHADOW);
    list.rounded(area(at), ink::CARD);
}

pub fn back(at: Pos, list: &mut DrawList) {
    blank(at, list);
    let field = area(at).grown(-3);
    list.fill(field, ink::CARD_BACK);
    let is_on_lattice = |dot: &Pos| {
        let Pos { x, y } = dot.offset(-field.centre().x, -field.centre().y);
        x % 4 == 0 && y % 4 == 0 && (x + y) % 8 == 0
    };
    for dot in field.grown(-2).cells().filter(is_on_lattice) {
        list.rounded(Rect::around(dot, 1), ink::ALLY);
    }
}

fn colour(card: Card) -> art::Rgb {
    if card.suit.is_red() { ink::CARD_RED } else { ink::SHADOW }
}

pub fn short_rank(card: Card) -> String {
    let name = words::rank(card);
    if name.len() > 2 { name[..1].to_owned() } else { name }
}

fn pip(card: Card, middle: Pos, scale: i32) -> Stamp {
    let at = middle.offset(-7 * scale / 2, -7 * scale / 2);
    let stamp = Stamp::new(art::icon(words::suit(card.suit)), at);
    Stamp { scale, ..stamp.tinted(colour(card)).with(Effect::Silhouette) }
}

/// Its rank over its suit, for a row of text.
pub fn small(card: Card, at: Pos, list: &mut DrawList) {
    list.rounded(Rect::new(at.x, at.y, 21, 27), ink::CARD);
    list.centred_text(at.offset(11, 1), Face::Title, colour(card), &short_rank(card));
    list.stamp(pip(card, at.offset(10, 20), 1));
}

/// Its rank beside its suit, for a list.
pub fn index(card: Card, area: Rect, list: &mut DrawList) {
    list.rounded(area, ink::CARD);
    list.centred_text(
        Pos::new(area.x + 5, area.y + 2),
        Face::Small,
        colour(card),
        &short_rank(card),
    );
    list.stamp(pip(card, Pos::new(area.x + area.width - 4, area.centre().y), 1));
}

pub fn face(card: Card, at: Pos, list: &mut DrawList) {
    blank(at, list);
    let (colour, index) = (colour(card), &short_rank(card));
    let pip = |middle, scale| pip(card, middle, scale);
    list.text(at.offset(3, 0), Face::Title, colour, index);
    list.right_text(at.offset(WIDTH - 2, HEIGHT - 14), Face::Title, colour, index);

    let middle = area(at).centre();
    let court = match card.rank {
        11 => art::creature("archer", 0),
        12 => art::creature("shaman", 0),
        13 => art::creature("king", 0),
        rank => {
            let Some((sides, centre)) = PIPS.get(usize::from(rank).wrapping_sub(2)) else {
                return list.stamp(pip(middle, 3));
            };
            let sides = sides.iter().flat_map(|&y| [(-11, y), (11, y)]);
            for (x, y) in sides.chain(centre.iter().map(|&y| (0, y))) {
                list.stamp(pip(middle.offset(x, y), 1));
            }
            return;
        }
    };
    list.stamp(pip(at.offset(15, 6), 1));
    list.stamp(pip(at.offset(WIDTH - 16, HEIGHT - 7), 1));
    list.stamp(Stamp { scale: 2, ..Stamp::new(court, middle.offset(-16, -16)) });
}
