use super::*;

/// Seed, depth, the level type that it draws, and a hash of the level.
const CATALOGUE: [(&str, u32, &str, &str); 12] = [
    ("0", 1, "normal", "6f082e7ec896f713"),
    ("29", 1, "overworld", "5ebc274c48accaf1"),
    ("33", 2, "flooded", "08b25fbfdf689507"),
    ("27", 2, "overworld", "053fae66c1a3a9be"),
    ("15", 3, "overgrown", "02138ee6653e9139"),
    ("4", 3, "found", "324b2edecd9901f5"),
    ("8", 4, "abandoned", "377178031b82a91a"),
    ("4", 5, "flooded", "502b2c5e1c708dc6"),
    ("17", 5, "overgrown", "fe07d4850b034b6b"),
    ("10", 6, "found", "06357f2e31c70481"),
    ("2", 6, "abandoned", "a5dbc99ce0d56c0a"),
    ("Grüße, 地下", 4, "flooded", "f42116470f538806"),
];

fn hash(level: &Level) -> String {
    let mut text = draw(level, level.tiles.bounds());
    for Room { kind, bounds: Rect { x, y, width, height }, .. } in &level.rooms {
        text += &format!("\n{} {x} {y} {width} {height}", kind.name());
    }
    for Pos { x, y } in [level.start, level.goal] {
        text += &format!("\n{x} {y}");
    }
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}

/// If this fails, shared seeds and saved dungeons no longer give the floors that they did. Pin new
/// hashes only for a change that is meant to do that.
#[test]
fn the_catalogue_of_seeds_gives_the_same_levels_on_every_platform() {
    let pack = Pack::classic();
    let made = CATALOGUE.map(|(seed, depth, ..)| {
        let level = generate(&Seed::new(seed), depth, None, &pack.content);
        (seed, depth, level.kind.name(), hash(&level))
    });
    assert_eq!(
        made,
        CATALOGUE.map(|(seed, depth, kind, hash)| (seed, depth, kind, hash.to_owned()))
    );
}
