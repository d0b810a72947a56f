//! How a cell's look follows from its glyph, its neighbours and its theme.

use std::collections::{BTreeSet, HashSet};

use deepwarren_art::{SIZE, Sprite, Theme, terrain};

const GLYPHS: &str = "#T.,;&~=:+/>o";

/// The middle cell of a three-by-three map, in which a space is unknown.
fn middle(theme: Theme, rows: [&str; 3]) -> Sprite {
    Sprite::flatten(&terrain(theme, 1, 1, 0, |x, y| rows[y as usize].chars().nth(x as usize)))
}

fn on_floor(theme: Theme, glyph: char) -> Sprite {
    middle(theme, ["...", &format!(".{glyph}."), "..."])
}

fn brightness(
    sprite: &Sprite,
    columns: std::ops::Range<usize>,
    rows: std::ops::Range<usize>,
) -> usize {
    let count = columns.len() * rows.len();
    let pixels = rows.flat_map(|y| columns.clone().map(move |x| sprite.pixel(x, y)));
    pixels.map(|pixel| usize::from(pixel[1])).sum::<usize>() / count
}

#[test]
fn a_cell_is_covered_whatever_surrounds_it() {
    let choices: Vec<char> = GLYPHS.chars().chain(" ?".chars()).collect();
    let mut state = 1u64;
    for &theme in Theme::ALL {
        for _ in 0..3000 {
            let cells: [char; 9] = std::array::from_fn(|_| {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                choices[(state >> 33) as usize % choices.len()]
            });
            let rows: Vec<String> = cells.chunks(3).map(String::from_iter).collect();
            let alpha = if cells[4] == ' ' { 0 } else { 255 };
            let sprite = middle(theme, [&rows[0], &rows[1], &rows[2]]);
            assert!(sprite.pixels().iter().all(|pixel| pixel[3] == alpha), "{theme:?} {rows:?}");
        }
    }
}

#[test]
fn the_ends_of_the_number_range_are_ordinary_positions() {
    for (x, y) in [(i32::MIN, i32::MAX), (i32::MAX, i32::MIN), (-1, -1)] {
        for glyph in GLYPHS.chars() {
            assert!(!terrain(Theme::Normal, x, y, u32::MAX, |_, _| Some(glyph)).is_empty());
        }
    }
}

#[test]
fn every_glyph_has_its_own_look_and_so_does_a_stranger() {
    for &theme in Theme::ALL {
        let looks: HashSet<_> =
            GLYPHS.chars().chain(['é']).map(|glyph| on_floor(theme, glyph)).collect();
        assert_eq!(looks.len(), GLYPHS.len() + 1, "{theme:?}");
    }
}

#[test]
fn each_theme_draws_its_own_floor_and_wall_rather_than_recolouring() {
    // Where a pixel matches its neighbour is the same under any change of inks.
    let pattern = |sprite: Sprite| {
        sprite.pixels().windows(2).map(|pair| pair[0] == pair[1]).collect::<Vec<_>>()
    };
    for rows in [["...", "...", "..."], ["###", "###", "..."]] {
        let patterns: BTreeSet<_> =
            Theme::ALL.iter().map(|&theme| pattern(middle(theme, rows))).collect();
        assert_eq!(patterns.len(), Theme::ALL.len(), "{rows:?}");
    }
}

#[test]
fn a_level_type_finds_its_theme_and_an_unknown_one_looks_normal() {
    for (n, &theme) in Theme::ALL.iter().enumerate() {
        assert_eq!(Theme::for_level(&theme.name().to_uppercase()), theme);
        assert_eq!(theme as usize, n, "tilesets are indexed in this order");
    }
    assert_eq!(Theme::for_level("volcano"), Theme::Normal);
}

#[test]
fn solid_rock_is_dark_and_a_wall_is_bright_towards_open_ground() {
    for &theme in Theme::ALL.iter().filter(|theme| !theme.is_daylight()) {
        assert!(
            brightness(&middle(theme, ["###", "###", "###"]), 0..SIZE, 0..SIZE) < 40,
            "{theme:?}"
        );
        let west_wall = middle(theme, ["##.", "##.", "##."]);
        assert!(
            brightness(&west_wall, 11..15, 0..SIZE) > 3 * brightness(&west_wall, 0..8, 0..SIZE),
            "{theme:?}"
        );
        assert!(
            brightness(&middle(theme, ["###", "###", "..."]), 0..SIZE, 6..15) > 60,
            "{theme:?}"
        );
    }
}

#[test]
fn a_wall_shades_the_floor_below_it() {
    for &theme in Theme::ALL {
        let top = |north| brightness(&middle(theme, [north, "...", "..."]), 0..SIZE, 0..2);
        assert!(top("###") < top("..."), "{theme:?}");
    }
}

#[test]
fn the_edge_of_sight_grows_no_shore_and_no_wall_face() {
    for &theme in Theme::ALL {
        for glyph in ".,;~=".chars() {
            let row = glyph.to_string().repeat(3);
            assert_eq!(
                middle(theme, ["   ", &format!(" {glyph} "), "   "]),
                middle(theme, [&row, &row, &row])
            );
        }
        assert_eq!(middle(theme, ["...", "###", "   "]), middle(theme, ["...", "###", "###"]));
    }
}

#[test]
fn a_pillar_looks_the_same_before_its_far_side_is_seen() {
    assert_eq!(middle(Theme::Normal, [".  ", ".# ", "..."]), on_floor(Theme::Normal, '#'));
}

#[test]
fn a_footing_is_a_low_plinth_on_the_ground_around_it() {
    for &theme in Theme::ALL {
        for ground in [".", ",", ";"] {
            let row = ground.repeat(3);
            let footing = middle(theme, [&row, &format!("{ground}o{ground}"), &row]);
            let bare = middle(theme, [&row, &row, &row]);
            assert!(
                (0..SIZE).all(|x| footing.pixel(x, 0) == bare.pixel(x, 0)),
                "{theme:?} {ground}"
            );
            assert_ne!(footing.pixel(8, 11), bare.pixel(8, 11), "{theme:?} {ground}");
        }
    }
}

#[test]
fn a_lone_pool_is_round() {
    let (pool, lake) = (on_floor(Theme::Normal, '~'), middle(Theme::Normal, ["~~~"; 3]));
    assert_eq!(pool.pixel(8, 8), lake.pixel(8, 8));
    assert_eq!(pool.pixel(0, 0), on_floor(Theme::Normal, '.').pixel(0, 0));
}

#[test]
fn water_ripples_and_floors_vary() {
    for &theme in Theme::ALL {
        for glyph in ['~', '='] {
            let frames: BTreeSet<_> =
                (0..8).map(|frame| terrain(theme, 0, 0, frame, |_, _| Some(glyph))).collect();
            assert_eq!(frames.len(), 4, "{theme:?} {glyph}");
        }
        let floors: BTreeSet<_> =
            (0..100).map(|x| terrain(theme, x, 0, 0, |_, _| Some('.'))).collect();
        assert!(floors.len() >= 6, "{theme:?}");
    }
}

#[test]
fn a_door_lies_along_its_wall_even_when_the_wall_is_unseen() {
    let door = |rows: [&str; 3]| {
        terrain(Theme::Normal, 1, 1, 0, |x, y| rows[y as usize].chars().nth(x as usize)).pop()
    };
    let (across, along) = (door(["...", "#+#", "..."]), door([".#.", ".+.", ".#."]));
    assert_ne!(across, along);
    assert_eq!(door(["   ", " + ", " . "]), across);
    assert_eq!(door(["   ", ".+ ", "   "]), along);
}
