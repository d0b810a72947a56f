//! The palette shader against `Palette::nearest`, in every pixel of the window.

use std::collections::{HashMap, HashSet};

use deepwarren_art::Palette;
use image::RgbImage;

use crate::desktop::{Desktop, eventually};
use crate::game::Game;

fn mismatches(plain: &RgbImage, mapped: &RgbImage, palette: &Palette) -> usize {
    let mut nearest = HashMap::new();
    let pixels = plain.pixels().zip(mapped.pixels());
    pixels
        .filter(|(was, is)| *nearest.entry(was.0).or_insert_with(|| palette.nearest(was.0)) != is.0)
        .count()
}

#[test]
fn every_pixel_is_the_nearest_colour_in_each_built_in_palette_and_in_a_file_of_256() {
    let desktop = Desktop::start();
    // Dark and close together, like the dungeon, so that many pixels are near a tie or on one.
    let colour =
        |n: u32| format!("{:02x}{:02x}{:02x}\n", n % 8 * 22, n / 8 % 8 * 22, n / 64 * 44 + n % 3);
    let text: String = (0..256).map(colour).collect();
    std::fs::write(desktop.home.path().join("many.hex"), &text).unwrap();
    let mut palettes = Palette::built_in().to_vec();
    palettes.push(Palette::parse("many", &text).unwrap());

    let game = Game::start(&desktop, "--pack classic --seed 1 --still --palette many.hex");
    // Odd sides leave a margin that is not a whole pixel of the canvas.
    game.resize(1001, 703);
    game.await_title("many");
    game.press("p");
    game.await_title("floor 1");
    let plain = eventually(|| {
        let [first, second] = [(); 2].map(|()| game.screenshot());
        let colours = first.pixels().map(|pixel| pixel.0).collect::<HashSet<_>>().len();
        (first == second && colours > 256).then_some(first).ok_or(format!("{colours} colours"))
    });
    for (x, y, pixel) in plain.enumerate_pixels() {
        assert_eq!(pixel, plain.get_pixel(x & !1, y & !1), "the picture is blurred at {x}, {y}");
    }
    for palette in &palettes {
        game.press("p");
        game.await_title(palette.name());
        eventually(|| match mismatches(&plain, &game.screenshot(), palette) {
            0 => Ok(()),
            wrong => Err(format!("{wrong} pixels are wrong in {}", palette.name())),
        });
    }
}
