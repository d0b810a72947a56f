//! The game stays readable in every theme and built-in palette.
//!
//! Two looks are compared by the share of pixels that would have to change colour to turn one into
//! the other, wherever those pixels lie. Two textures of the same colours in another order score 0.
//! Run with `--nocapture` to see the closest pairs.

use std::collections::BTreeMap;

use deepwarren_art::{
    ABILITIES, CREATURES, ECHOES, ENEMY_OUTLINE, HEROES, ITEMS, LUMA, PROPS, Palette, Rgb, SIZE,
    STATUSES, Sprite, SpriteId, TRAPS, Theme, UNKNOWN, ability, creature, echo, ground, hazard,
    hero, item, remembered, status, terrain, trap,
};

const GROUNDS: [char; 4] = ['.', ',', ';', '~'];

fn colours(stack: &[SpriteId]) -> Vec<Rgb> {
    Sprite::flatten(stack).pixels().iter().map(|&[r, g, b, _]| [r, g, b]).collect()
}

/// The pixels of a run of 24 cells that hold `glyph`, with `south` below them.
fn run(theme: Theme, glyph: char, south: char) -> Vec<Rgb> {
    let glyph_at = |_, y| Some(if y > 0 { south } else { glyph });
    (0..24).flat_map(|x| colours(&terrain(theme, x, 0, 0, glyph_at))).collect()
}

fn field(theme: Theme, glyph: char) -> Vec<Rgb> {
    run(theme, glyph, glyph)
}

fn from_memory(pixels: &[Rgb]) -> Vec<Rgb> {
    pixels.iter().copied().map(remembered).collect()
}

/// The ground that most of a level is made of.
fn floor(theme: Theme) -> char {
    if theme.is_daylight() { ';' } else { '.' }
}

fn difference(palette: &Palette, a: &[Rgb], b: &[Rgb]) -> f32 {
    let mut surplus = BTreeMap::<Rgb, f32>::new();
    for (pixels, sign) in [(a, 1.0), (b, -1.0)] {
        for &pixel in pixels {
            *surplus.entry(palette.nearest(pixel)).or_default() += sign / pixels.len() as f32;
        }
    }
    surplus.values().map(|share| share.abs()).sum::<f32>() / 2.0
}

/// Checks pairs of named looks from each theme in each palette.
fn assert_distinct(least: f32, pairs: impl Fn(Theme) -> Vec<(String, Vec<Rgb>, Vec<Rgb>)>) {
    let mut failures = Vec::new();
    for palette in Palette::built_in() {
        let mut scores = Vec::new();
        for &theme in Theme::ALL {
            for (what, a, b) in pairs(theme) {
                scores.push((
                    difference(palette, &a, &b),
                    format!("{}, {}: {what}", palette.name(), theme.name()),
                ));
            }
        }
        scores.sort_by(|a, b| a.0.total_cmp(&b.0));
        println!("{:.2} {}", scores[0].0, scores[0].1);
        failures.extend(scores.into_iter().filter(|(score, _)| *score < least));
    }
    assert!(failures.is_empty(), "closer than {least}: {failures:#?}");
}

fn every_pair(looks: &[(String, Vec<Rgb>)]) -> Vec<(String, Vec<Rgb>, Vec<Rgb>)> {
    let pairs = (0..looks.len()).flat_map(|i| (0..i).map(move |j| (&looks[j], &looks[i])));
    pairs.map(|(a, b)| (format!("{} / {}", a.0, b.0), a.1.clone(), b.1.clone())).collect()
}

fn in_sight(theme: Theme) -> Vec<(String, Vec<Rgb>)> {
    vec![
        ("wall".into(), run(theme, '#', '.')),
        ("floor".into(), field(theme, floor(theme))),
        ("shallows".into(), field(theme, '~')),
        ("deeps".into(), field(theme, '=')),
    ]
}

#[test]
fn wall_floor_and_both_waters_differ_in_sight() {
    assert_distinct(0.3, |theme| every_pair(&in_sight(theme)));
}

#[test]
fn each_terrain_differs_from_its_remembered_form() {
    assert_distinct(0.18, |theme| {
        in_sight(theme)
            .into_iter()
            .map(|(name, pixels)| (name, from_memory(&pixels), pixels))
            .collect()
    });
}

/// With four greens, seven looks cannot each have a colour: the closest share one, and differ by
/// their ripples or joints.
#[test]
fn wall_floor_shallows_their_remembered_forms_and_the_void_all_differ() {
    assert_distinct(0.12, |theme| {
        let mut looks = in_sight(theme);
        looks.retain(|(name, _)| name != "deeps");
        looks.extend(
            looks
                .clone()
                .iter()
                .map(|(name, pixels)| (format!("remembered {name}"), from_memory(pixels))),
        );
        looks.push(("void".into(), vec![UNKNOWN]));
        every_pair(&looks)
    });
}

#[test]
fn no_remembered_terrain_sinks_into_the_void() {
    assert_distinct(0.09, |theme| {
        ".,;&~=:>To"
            .chars()
            .map(|glyph| (glyph.into(), from_memory(&field(theme, glyph)), vec![UNKNOWN]))
            .collect()
    });
}

#[test]
fn cover_and_stairs_stand_out_from_the_ground() {
    assert_distinct(0.25, |theme| {
        let features = [('&', ';'), ('T', ';'), (':', '.'), ('>', '.'), ('+', '.')];
        features
            .map(|(glyph, ground)| (glyph.into(), field(theme, glyph), field(theme, ground)))
            .into()
    });
}

#[test]
fn an_enemys_outline_differs_from_every_ground() {
    assert_distinct(0.75, |theme| {
        ".,;~="
            .chars()
            .map(|glyph| (glyph.into(), field(theme, glyph), vec![ENEMY_OUTLINE]))
            .collect()
    });
}

#[test]
fn every_hero_stands_out_from_every_ground() {
    assert_distinct(0.5, |theme| {
        let heroes = (0..).zip(HEROES).map(|(variant, name)| {
            let opaque = hero(variant, 0).sprite().pixels().iter().filter(|pixel| pixel[3] == 255);
            (name, opaque.map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>())
        });
        let grounds = GROUNDS.map(|glyph| (glyph, field(theme, glyph)));
        let pairs = heroes.flat_map(|(name, hero)| {
            grounds
                .clone()
                .map(|(glyph, ground)| (format!("{name} on {glyph}"), hero.clone(), ground))
        });
        pairs.collect()
    });
}

#[test]
fn a_mark_shows_brightly_around_any_hero_standing_on_it() {
    let luma = |rgb: Rgb| {
        rgb.iter().zip(LUMA).map(|(&channel, weight)| f32::from(channel) * weight).sum::<f32>()
    };
    let ground = terrain(Theme::Normal, 0, 0, 0, |_, _| Some('.'))[0];
    for kind in ["smash", "charge", "bomb", "cave_in"] {
        for (variant, name) in (0..).zip(HEROES) {
            let plain = colours(&[ground, hero(variant, 0)]);
            let marked = colours(&[ground, hazard(kind, 0), hero(variant, 0)]);
            let lit =
                plain.iter().zip(&marked).filter(|&(&a, &b)| luma(b) - luma(a) > 80.0).count();
            assert!(lit >= SIZE, "only {lit} pixels of {kind} show around the {name}");
        }
    }
}

/// Each group of drawings, with the number of pixels by which its members must differ.
fn groups() -> [(usize, Vec<(&'static str, SpriteId)>); 8] {
    let drawn = |ids: &[&'static str], lookup: fn(&str) -> Option<SpriteId>| {
        ids.iter().map(|&id| (id, lookup(id).unwrap())).collect()
    };
    [
        (40, drawn(ITEMS, |kind| Some(item(kind)))),
        (10, drawn(STATUSES, status)),
        (40, drawn(ABILITIES, ability)),
        (40, drawn(ECHOES, echo)),
        (40, drawn(deepwarren_art::GROUNDS, |id| ground(id, 0))),
        (40, drawn(PROPS, |id| ground(id, 0))),
        (60, drawn(TRAPS, trap)),
        (60, drawn(CREATURES, |kind| Some(creature(kind, 0)))),
    ]
}

/// How many pixels differ in a palette. Unlike [`difference`] this heeds position, since small
/// drawings are told apart by shape.
fn pixels_apart(palette: &Palette, a: &[Rgb], b: &[Rgb]) -> usize {
    a.iter().zip(b).filter(|&(&a, &b)| a != b && palette.nearest(a) != palette.nearest(b)).count()
}

#[test]
fn figures_and_symbols_differ_from_their_fellows() {
    let floor = terrain(Theme::Normal, 0, 0, 0, |_, _| Some('.'))[0];
    for (least, group) in groups() {
        let looks: Vec<_> =
            group.iter().map(|&(id, sprite)| (id.to_owned(), colours(&[floor, sprite]))).collect();
        let pairs = every_pair(&looks);
        for palette in Palette::built_in() {
            let scores = pairs.iter().map(|(what, a, b)| (pixels_apart(palette, a, b), what));
            let (apart, what) = scores.min().unwrap();
            println!("{apart} {}: {what}", palette.name());
            assert!(apart >= least, "{}: {what} differ in {apart} pixels", palette.name());
        }
    }
}

#[test]
fn figures_and_symbols_show_on_every_floor() {
    for (least, group) in groups() {
        for palette in Palette::built_in() {
            let scores = Theme::ALL.iter().flat_map(|&theme| {
                let bare = terrain(theme, 0, 0, 0, |_, _| Some(floor(theme)));
                group.iter().map(move |&(id, sprite)| {
                    let covered = colours(&[&bare[..], &[sprite]].concat());
                    let apart = pixels_apart(palette, &colours(&bare), &covered);
                    (apart, format!("{}, {}: {id}", palette.name(), theme.name()))
                })
            });
            let (apart, what) = scores.min().unwrap();
            println!("{apart} {what}");
            assert!(apart >= least, "{what} shows in {apart} pixels");
        }
    }
}

#[test]
fn an_echo_shows_on_the_void() {
    for palette in Palette::built_in() {
        for kind in ECHOES {
            let pixels = echo(kind).unwrap().sprite().pixels().iter();
            let shown = pixels.filter(|&&[r, g, b, alpha]| {
                alpha > 0 && palette.nearest([r, g, b]) != palette.nearest(UNKNOWN)
            });
            assert!(shown.count() >= 2 * SIZE, "{}: {kind}", palette.name());
        }
    }
}
