//! Every named sprite exists, is well formed and can be told from the rest.

use std::collections::BTreeSet;

use deepwarren_art::*;

const STRANGER: &str = "something from a newer server";

fn heroes() -> impl Iterator<Item = u32> {
    0..HEROES.len() as u32
}

fn everything() -> Vec<(String, SpriteId)> {
    let mut all = Vec::new();
    let mut add = |family: &str, names: &[&str], sprite: fn(&str) -> SpriteId| {
        all.extend(
            names.iter().chain([&STRANGER]).map(|name| (format!("{family} {name}"), sprite(name))),
        );
    };
    add("creature", CREATURES, |kind| creature(kind, 0));
    add("item", ITEMS, item);
    add("hazard", HAZARDS, |kind| hazard(kind, 0));
    add("icon", ICONS, icon);
    all.extend(heroes().map(|n| (format!("hero {n}"), hero(n, 0))));
    all.extend(heroes().map(|n| (format!("downed hero {n}"), downed_hero(n))));
    all
}

fn assert_shapes_differ(shapes: &[(&str, SpriteId)], least: usize, inside: impl Fn(Rgba) -> bool) {
    for (i, (a_name, a)) in shapes.iter().enumerate() {
        for (b_name, b) in &shapes[..i] {
            let pairs = a.sprite().pixels().iter().zip(b.sprite().pixels());
            let differing = pairs.filter(|&(&a, &b)| inside(a) != inside(b)).count();
            assert!(differing >= least, "{a_name} and {b_name} differ in only {differing} pixels");
        }
    }
}

#[test]
fn every_name_has_a_sprite_of_its_own_and_so_does_a_stranger() {
    let mut seen = BTreeSet::new();
    for (name, id) in everything() {
        assert!(id.sprite().bounds().width >= 3, "{name} is blank");
        assert!(seen.insert(id.sprite().bytes()), "{name} repeats another sprite");
    }
}

#[test]
fn all_but_hazards_are_opaque_or_clear_so_that_outlines_are_sharp() {
    for (name, id) in everything().into_iter().filter(|(name, _)| !name.starts_with("hazard")) {
        assert!(id.sprite().pixels().iter().all(|pixel| matches!(pixel[3], 0 | 255)), "{name}");
    }
}

#[test]
fn heroes_and_creatures_differ_in_silhouette() {
    let heroes = heroes().map(|n| (HEROES[n as usize], hero(n, 0)));
    let actors: Vec<_> =
        heroes.chain(CREATURES.iter().map(|&kind| (kind, creature(kind, 0)))).collect();
    assert_shapes_differ(&actors, 16, |pixel| pixel[3] > 0);
}

#[test]
fn marks_differ_in_pattern() {
    let marks =
        ["smash", "charge", "bomb", "cave_in", STRANGER].map(|kind| (kind, hazard(kind, 0)));
    assert_shapes_differ(&marks, 64, |pixel| pixel[1] > 128);
}

#[test]
fn frames_differ_and_then_wrap() {
    let assert_cycle = |name: &str, length: u32, frame: &dyn Fn(u32) -> SpriteId| {
        assert_eq!(
            (0..length).map(frame).collect::<BTreeSet<_>>().len(),
            length as usize,
            "{name}"
        );
        assert_eq!(frame(length), frame(0), "{name}");
        assert_eq!(frame(u32::MAX), frame(length - 1), "{name}");
    };
    for kind in CREATURES.iter().chain([&STRANGER]) {
        assert_cycle(kind, 2, &|frame| creature(kind, frame));
    }
    for kind in HAZARDS {
        assert_cycle(kind, if kind.ends_with("fire") { 4 } else { 2 }, &|frame| {
            hazard(kind, frame)
        });
    }
    for n in heroes() {
        assert_cycle(HEROES[n as usize], 2, &|frame| hero(n, frame));
    }
    assert_cycle("heroes", 8, &|variant| hero(variant, 0));
    assert_cycle("downed heroes", 8, &downed_hero);
}

#[test]
fn icons_keep_to_their_documented_boxes() {
    for name in ICONS.iter().copied().chain([STRANGER]) {
        let (x, y, width, height) = match name {
            "shield" | "clubs" | "diamonds" | "hearts" | "spades" => (0, 0, 7, 7),
            "burning" | "friendly_fire" => (0, 9, 7, 7),
            "heart" => (0, 0, 9, 8),
            "attack" | "defense" | "dodge" | "crit" | "healing" | "throwing" => (2, 2, 12, 12),
            "arrow" => (1, 5, 14, 5),
            "cursor" => (0, 0, 16, 16),
            _ => (9, 0, 7, 7),
        };
        let b = icon(name).sprite().bounds();
        assert!(
            b.x >= x && b.y >= y && b.x + b.width <= x + width && b.y + b.height <= y + height,
            "{name}: {b:?}"
        );
    }
}

#[test]
fn the_sprites_fit_a_2048_pixel_texture_even_when_padded_to_twice_their_size() {
    assert!(sprites().len() <= (2048 / (2 * SIZE)).pow(2), "{} sprites", sprites().len());
}
