//! Every named sprite exists, is well formed and can be told from the rest.

use std::collections::BTreeSet;

use deepwarren_art::*;

const STRANGER: &str = "something from a newer server";

type Lookup = fn(&str) -> Option<SpriteId>;

const SYMBOLS: [(&str, &[&str], Lookup); 4] = [
    ("status", STATUSES, status),
    ("ability", ABILITIES, ability),
    ("echo", ECHOES, echo),
    ("trap", TRAPS, trap),
];

fn drawn(ids: &[&'static str], lookup: Lookup) -> Vec<(&'static str, SpriteId)> {
    ids.iter().map(|&id| (id, lookup(id).unwrap_or_else(|| panic!("{id} is not drawn")))).collect()
}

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
    let grounds = drawn(GROUNDS, |id| ground(id, 0)).into_iter().filter(|(id, _)| *id != "fire");
    all.extend(grounds.map(|(id, sprite)| (format!("ground {id}"), sprite)));
    for (family, ids, lookup) in SYMBOLS {
        all.extend(drawn(ids, lookup).into_iter().map(|(id, it)| (format!("{family} {id}"), it)));
    }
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
    for &id in GROUNDS {
        let length = match id {
            "ice" | "shards" | "pitch" | "keg" | "plate" | "bedroll" => 1,
            "brazier" | "stove" | "altar" | "fountain" => 2,
            _ if PROPS.contains(&id) => 1,
            "fire" => 4,
            _ => 2,
        };
        assert_cycle(id, length, &|frame| ground(id, frame).unwrap());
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
fn status_badges_keep_to_the_top_left_box() {
    for (id, badge) in drawn(STATUSES, status) {
        let b = badge.sprite().bounds();
        assert!(b.x + b.width <= 7 && b.y + b.height <= 7, "{id}: {b:?}");
    }
}

#[test]
fn a_stranger_has_no_ground_trap_or_symbol() {
    for id in [STRANGER, "unknown"] {
        assert_eq!([ground(id, 0), trap(id), status(id), ability(id), echo(id)], [None; 5]);
    }
}

#[test]
fn each_class_has_the_hero_of_its_name() {
    for &id in CLASSES {
        assert_eq!(class_hero(id).map(|variant| HEROES[variant]), Some(id));
    }
    assert_eq!([class_hero("bard"), class_hero(STRANGER)], [None; 2]);
}

#[test]
fn burning_ground_is_the_fire_hazard() {
    assert!((0..4).all(|frame| ground("fire", frame) == Some(hazard("fire", frame))));
}

#[test]
fn a_pool_joins_its_neighbours_on_every_side() {
    for (id, pool) in drawn(&["water", "oil", "ice", "pitch"], |id| ground(id, 0)) {
        let wet = |x, y| pool.sprite().pixel(x, y)[3] > 0;
        let across = (0..SIZE).filter(|&y| wet(0, y) && wet(SIZE - 1, y)).count();
        let down = (0..SIZE).filter(|&x| wet(x, 0) && wet(x, SIZE - 1)).count();
        assert!(across.min(down) >= 6, "{id} joins by {across} and {down} pixels");
    }
}

#[test]
fn every_prop_is_a_ground_and_none_is_a_cloud() {
    assert!(PROPS.iter().all(|id| GROUNDS.contains(id) && !CLOUDS.contains(id)));
}

#[test]
fn bars_join_in_a_row_and_a_column_and_can_be_seen_through() {
    let bars = ground("bars", 0).unwrap().sprite();
    assert!((0..SIZE).all(|n| bars.pixel(n, 0) == bars.pixel(n, SIZE - 1)));
    assert!((0..SIZE).all(|n| bars.pixel(0, n) == bars.pixel(SIZE - 1, n)));
    assert!(bars.pixels().iter().filter(|pixel| pixel[3] == 0).count() >= SIZE * SIZE / 4);
}

#[test]
fn a_plate_and_a_bedroll_stop_short_of_their_neighbours() {
    for (id, surface) in drawn(&["plate", "bedroll"], |id| ground(id, 0)) {
        let b = surface.sprite().bounds();
        assert!(b.x > 0 && b.y > 0 && b.x + b.width < SIZE && b.y + b.height < SIZE, "{id}: {b:?}");
    }
}

#[test]
fn most_of_any_actor_shows_through_a_cloud() {
    let actors = heroes().map(|n| (HEROES[n as usize], hero(n, 0)));
    for (name, actor) in actors.chain(CREATURES.iter().map(|&kind| (kind, creature(kind, 0)))) {
        for (id, frame) in CLOUDS.iter().flat_map(|id| [(id, 0), (id, 1)]) {
            let cloud = ground(id, frame).unwrap().sprite();
            let pairs = actor.sprite().pixels().iter().zip(cloud.pixels());
            let (shown, hidden): (Vec<_>, Vec<_>) =
                pairs.filter(|(body, _)| body[3] > 0).partition(|(_, cloud)| cloud[3] == 0);
            assert!(
                shown.len() >= 2 * hidden.len(),
                "{id} hides {} pixels of {name}",
                hidden.len()
            );
        }
    }
}

#[test]
fn the_sprites_fit_a_2048_pixel_texture_even_when_padded_to_twice_their_size() {
    assert!(sprites().len() <= (2048 / (2 * SIZE)).pow(2), "{} sprites", sprites().len());
}
