//! A reel gives back the text that it was given, and stored ones still open.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn write(lines: &[String]) -> Vec<u8> {
    let mut reel = ReelWriter::new();
    lines.iter().for_each(|line| reel.push(line.as_bytes()));
    let (count, bytes) = reel.finish();
    assert_eq!(count, lines.len());
    bytes
}

fn read(bytes: &[u8], count: usize) -> Option<Vec<String>> {
    let mut reel = ReelReader::open(bytes)?;
    (0..count).map(|_| reel.message()).collect()
}

/// Like views, but with what no sim sends: odd numbers, odd glyphs, and tiles that fit no window.
fn odd_lines(seed: u64, count: usize) -> Vec<String> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let numbers = ["0", "7", "-3", "0.50", "999999999", "18446744073709551615", r#""a:007""#];
    let (mut x, mut y) = (9_i32, 9_i32);
    let line = |_| {
        let stride = *[1, 1, 1, 5, 60].choose(&mut rng).unwrap();
        (x, y) =
            ((x + rng.random_range(-stride..=stride)).abs(), (y + rng.random_range(-1..=1)).abs());
        let (left, top) = (x - rng.random_range(0..10), y - rng.random_range(0..10));
        let (width, glyphs) =
            (rng.random_range(0..19), ["....... #", "#. ", ".é!"].choose(&mut rng).unwrap());
        let glyphs: Vec<_> = glyphs.chars().collect();
        let rows: Vec<String> = (0..rng.random_range(0..19))
            .map(|_| (0..width).map(|_| glyphs.choose(&mut rng).unwrap()).collect())
            .collect();
        let rows = serde_json::to_string(&rows).unwrap();
        let tiles = format!(r#"{{"x":{left},"y":{top},"rows":{rows}}}"#);
        let tiles = *[&*tiles, &tiles, &tiles, "5", "null"].choose(&mut rng).unwrap();
        let field =
            |_| format!(r#","{}":{}"#, rng.random_range(0..900), numbers.choose(&mut rng).unwrap());
        let fields: String = (0..4).map(field).collect();
        format!(r#"{{"you":{{"x":{x},"y":{y}}},"tiles":{tiles}{fields}}}"#)
    };
    (0..count).map(line).collect()
}

#[test]
fn any_json_comes_back_letter_for_letter() {
    for seed in 0..20 {
        // The longer ones fill the model, which then starts afresh.
        let lines = odd_lines(seed, 60 * seed as usize);
        assert_eq!(read(&write(&lines), lines.len()), Some(lines), "seed {seed}");
    }
}

#[test]
fn reels_that_a_release_wrote_still_open() {
    let pinned: [(&[u8], usize, &str); 3] = [
        (include_bytes!("samples/classic.reel"), 549, "f1cf568cca7fb37e"),
        (include_bytes!("samples/warren.reel"), 692, "af3f9dc7de932ac7"),
        (include_bytes!("samples/odd.reel"), 330, "d11e192d085c0286"),
    ];
    for (bytes, count, hash) in pinned {
        let text = read(bytes, count).unwrap().join("\n");
        assert_eq!(&blake3::hash(text.as_bytes()).to_hex()[..16], hash);
    }
}

#[test]
fn a_game_takes_under_a_sixtieth_of_its_text() {
    let lines = read(include_bytes!("samples/classic.reel"), 549).unwrap();
    assert!(write(&lines).len() * 60 < lines.concat().len());
}

#[test]
fn the_first_releases_lines_still_open() {
    let bytes = zstd::bulk::compress(b"{\"a\":1}\n{}\n", 3).unwrap();
    assert_eq!(read(&bytes, 2).unwrap(), [r#"{"a":1}"#, "{}"]);
    assert_eq!(read(&bytes, 3), None);
}

#[test]
fn damage_and_a_later_format_are_noticed() {
    let bytes = write(&odd_lines(1, 3));
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        assert_eq!((read(&flipped, 3), read(&bytes[..at], 3)), (None, None), "byte {at}");
    }
}
