//! Sprites in the kinds of PNG that paint programs save.

use std::io::Cursor;

use deepwarren_art::{Sprite, creature};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

fn saved(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn frames_come_back_from_a_catalog_as_they_were() {
    let frames = [0, 1].map(|frame| creature("goblin", frame).sprite().clone());
    assert_eq!(Sprite::from_base64(&Sprite::to_base64(&frames)).unwrap(), frames);
}

#[test]
fn any_depth_of_colour_is_read_and_soft_edges_become_hard() {
    let picture =
        RgbaImage::from_fn(16, 16, |x, _| Rgba([90, 90, 90, [255, 200, 40, 0][x as usize % 4]]));
    let picture = DynamicImage::from(picture);
    for bytes in [saved(picture.to_rgba16()), saved(picture.to_luma_alpha8()), saved(picture)] {
        let [sprite] = &Sprite::read_png(&bytes).unwrap()[..] else { panic!("not one frame") };
        let grey = [90, 90, 90, 255];
        assert_eq!(sprite.pixels()[..4], [grey, grey, [0; 4], [0; 4]]);
    }
}

#[test]
fn a_picture_of_another_size_or_kind_is_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Sprite::read_png(bytes).unwrap_err().to_string();
    for (width, height) in [(32, 32), (8, 16), (24, 16), (80, 16)] {
        let expected = format!("it is {width} by {height} pixels, and a sprite is 16 by 16");
        assert!(refusal(&saved(RgbaImage::new(width, height))).starts_with(&expected));
    }
    assert!(refusal(b"GIF89a, and so on").contains("PNG signature"));
}
