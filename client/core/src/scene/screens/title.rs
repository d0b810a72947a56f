//! The title screen: a party and the king's court face each other across the main menu.

use deepwarren_art::{self as art, Theme};
use deepwarren_sdk::protocol::{Pos, Rect};

use crate::app::Menu;
use crate::input::Command;
use crate::play::Tone;
use crate::scene::font::{Face, LINE};
use crate::scene::layout::CELL;
use crate::scene::{Clock, DrawList, Effect, Layout, Outline, Stamp, ink};

const HALL: [&str; 13] = [
    "#########################",
    "#########################",
    "#########################",
    "#########################",
    "#########################",
    "###,;;...............:###",
    "##;;&;...............:.##",
    "#~~;;...................#",
    "#~~~~..................,#",
    "#==~~~..............:.,,#",
    "#===~~~............,,;;;#",
    "##===~~~..........,;;&&##",
    "#########################",
];
/// The cell that lies in the middle of the window.
const MIDDLE: Pos = Pos::new(12, 6);
const HEROES: [(u32, i32, i32); 4] = [(0, 9, 7), (1, 7, 6), (2, 8, 8), (3, 7, 9)];
const COURT: [(&str, i32, i32); 6] = [
    ("goblin", 15, 6),
    ("brute", 15, 8),
    ("king", 17, 7),
    ("archer", 17, 5),
    ("shaman", 17, 9),
    ("goblin", 20, 7),
];
const LOGO: [&str; 8] = [
    "#####  ##### ##### #####  ##   ##  ####  #####  #####  ##### ##   ##",
    "##  ## ##    ##    ##  ## ##   ## ##  ## ##  ## ##  ## ##    ###  ##",
    "##  ## ##    ##    ##  ## ##   ## ##  ## ##  ## ##  ## ##    #### ##",
    "##  ## ####  ####  ##  ## ## # ## ##  ## ##  ## ##  ## ####  #######",
    "##  ## ##    ##    #####  ####### ###### #####  #####  ##    ## ####",
    "##  ## ##    ##    ##     ####### ##  ## ## ##  ## ##  ##    ##  ###",
    "##  ## ##    ##    ##     ### ### ##  ## ##  ## ##  ## ##    ##   ##",
    "#####  ##### ##### ##     ##   ## ##  ## ##  ## ##  ## ##### ##   ##",
];
const ROW: i32 = 15;
const BUTTON_WIDTH: i32 = 104;

fn zoom(layout: &Layout) -> i32 {
    (layout.canvas.height / 180).max(if layout.is_floor_only { 1 } else { 2 })
}

/// The logo alone, where the menu is elsewhere.
pub fn crest(layout: &Layout, list: &mut DrawList) {
    let (canvas, middle) = (layout.canvas, layout.canvas.centre());
    let scale = ((canvas.width - 8) / LOGO[0].len() as i32).clamp(1, 6);
    logo(Pos::new(middle.x, middle.y - 3 * CELL * zoom(layout) - 8 * scale), scale, list);
}

pub fn backdrop(layout: &Layout, clock: &Clock, list: &mut DrawList) {
    let zoom = zoom(layout);
    let centre = layout.canvas.centre();
    let corner = |x: i32, y: i32| {
        Pos::new(
            centre.x / zoom - CELL / 2 + (x - MIDDLE.x) * CELL,
            centre.y / zoom - CELL / 2 + (y - MIDDLE.y) * CELL,
        )
    };
    let glyph =
        |x: i32, y: i32| HALL.get(usize::try_from(y).ok()?)?.chars().nth(usize::try_from(x).ok()?);
    let light = |x: i32, y: i32| {
        (1.45 - ((x as f32 - 12.5) / 9.5).hypot((y as f32 - 7.0) / 5.0)).clamp(0.0, 1.2)
    };
    let (first, beat) = (list.draws.len(), clock.beat());
    for Pos { x, y } in Rect::new(0, 0, HALL[0].len() as i32, HALL.len() as i32).cells() {
        let lit = Effect::Lit([light(x, y), light(x + 1, y), light(x, y + 1), light(x + 1, y + 1)]);
        for sprite in art::terrain(Theme::Normal, x, y, beat, glyph) {
            list.stamp(Stamp::new(sprite, corner(x, y)).tinted(Theme::Normal.light()).with(lit));
        }
    }
    for (variant, x, y) in HEROES {
        list.sprite(art::hero(variant, (beat + variant) / 2), corner(x, y));
    }
    for (kind, x, y) in COURT {
        let stamp = Stamp {
            mirrored: true,
            ..Stamp::new(art::creature(kind, (beat + x as u32) / 2), corner(x, y))
        };
        list.stamp(stamp.outline(Outline { colour: art::ENEMY_OUTLINE, thickness: 1 }));
        list.stamp(stamp);
    }
    for (x, y) in [(19, 9), (19, 10), (20, 9)] {
        list.sprite(art::hazard("fire", beat + x as u32), corner(x, y));
    }
    list.magnify(first, zoom);
}

pub fn draw(menu: &Menu, layout: &Layout, list: &mut DrawList) {
    let (canvas, middle) = (layout.canvas, layout.canvas.centre());
    // Above the hall's north wall.
    let foot = middle.y - (2 * CELL + CELL / 2) * zoom(layout) - 14;
    let scale = if canvas.width >= 560 { 6 } else { 4 };
    logo(Pos::new(middle.x, foot - 9 * scale - 2), scale, list);
    list.label(
        Pos::new(middle.x, foot + 1),
        Face::Body,
        ink::TEXT,
        "Six floors down, a goblin wears the crown.",
    );

    let height = menu.rows.len() as i32 * ROW;
    let area =
        Rect::new(middle.x - BUTTON_WIDTH / 2, middle.y + 40 - height / 2, BUTTON_WIDTH, height);
    list.rounded(area.grown(6), ink::SHADOW);
    list.plate(area.grown(5), ink::DIM, ink::PANEL);
    for (index, row) in menu.rows.iter().enumerate() {
        let button = Rect { y: area.y + index as i32 * ROW, height: ROW, ..area };
        let is_chosen = index == menu.cursor;
        list.row(button, Command::Choose { row: index, step: 1 }, is_chosen);
        if is_chosen {
            list.arrow(Pos::new(button.x + 5, button.centre().y), 1, ink::GOLD);
        }
        let colour = if is_chosen { ink::GOLD } else { ink::TEXT };
        list.centred_text(Pos::new(middle.x, button.y + 3), Face::Body, colour, &row.label);
    }
    let (tone, note) = &menu.note;
    let lines = Face::Body.wrap(note, canvas.width - 16, 0);
    for (line, row) in lines.iter().take(2).zip(0..) {
        let colour = if *tone == Tone::Plain { ink::TEXT } else { ink::of_tone(*tone) };
        list.label(Pos::new(middle.x, area.y + height + 14 + row * LINE), Face::Body, colour, line);
    }
    let version = concat!("v", env!("CARGO_PKG_VERSION"));
    list.right_text(Pos::new(canvas.width - 4, canvas.height - 11), Face::Body, ink::DIM, version);
}

fn logo(top: Pos, scale: i32, list: &mut DrawList) {
    let at = top.offset(-(LOGO[0].len() as i32) * scale / 2, 0);
    let inked = LOGO
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i32, y)));
    let blocks: Vec<_> = inked
        .map(|(x, y)| (y, Rect::new(at.x + x * scale, at.y + y * scale, scale, scale)))
        .collect();
    for &(_, block) in &blocks {
        list.fill(Rect { y: block.y + 1, height: scale + scale / 2, ..block }, ink::EMBER);
    }
    for &(_, block) in &blocks {
        list.fill(Rect { y: block.y - 1, height: 1, ..block }, ink::WHITE);
    }
    for (row, block) in blocks {
        let [r, g, b] = ink::GOLD;
        list.fill(block, [r, g + 20 - 9 * row as u8, b + 30 - 12 * row as u8]);
    }
    let crown = at.offset(3 * scale - CELL / 2, -CELL + 1);
    list.sprite(art::item("crown"), crown);
}
