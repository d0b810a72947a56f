//! The palette files that pixel artists share, and the palette for colour-blind players.

use std::io::Cursor;

use deepwarren_art::{Palette, Rgb};
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};

const COLOURS: [Rgb; 2] = [[15, 56, 15], [255, 172, 0]];

fn read(bytes: &[u8]) -> Result<Vec<Rgb>, String> {
    Palette::read("test", bytes).map(|it| it.colours().to_vec()).map_err(|error| error.to_string())
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn every_text_format_reads_the_same_however_it_was_saved() {
    for text in [
        "0f380f\nffac00\n",
        "GIMP Palette\nName: Two\nColumns: 2\n#ace\n 15  56  15\tmoss: dark\n255 172   0\tffac00\n",
        "JASC-PAL\n0100\n2\n15 56 15\n255 172 0\n",
        ";paint.net Palette File\n;Colors: 2\nFF0f380f\nFFffac00\n",
    ] {
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        assert_eq!(read(&utf16.collect::<Vec<_>>()).unwrap(), COLOURS);
        for saved in [
            text.to_lowercase(),
            text.to_uppercase(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("\n# From a friend\n{}", text.replace('\n', "\n\n; so far\n")),
        ] {
            assert_eq!(read(saved.as_bytes()).unwrap(), COLOURS, "{saved:?}");
        }
    }
}

#[test]
fn a_transparent_entry_is_left_out_and_a_translucent_one_counts_as_its_colour() {
    for text in [
        "; paint.net Palette File\r\n; Colors are written as aarrggbb\r\nFF0F380F\r\n00FFFFFF\r\n80FFAC00\r\n",
        "GIMP Palette\nChannels: RGBA\n#\n  0   0   0   0\tClear\n 15  56  15 255\tMoss\n255 172   0 128\tGold\n",
        "JASC-PAL\n0100\n3\n0 0 0 0\n15 56 15 255\n255 172 0 128\n",
        // With three channels, a 0 is the colour's name.
        "GIMP Palette\n15 56 15 0\n255 172 0 1\n",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap(), COLOURS, "{text}");
    }
}

#[test]
fn a_strip_gives_its_colours_in_order_at_any_scale_and_leaves_out_the_transparent() {
    let strip = RgbImage::from_fn(64, 32, |x, _| COLOURS[x as usize / 32].into());
    assert_eq!(read(&png(strip.clone())).unwrap(), COLOURS);
    assert_eq!(read(&png(DynamicImage::from(strip.clone()).to_rgb16())).unwrap(), COLOURS);
    assert_eq!(read(&png(DynamicImage::from(strip).to_luma8())).unwrap().len(), 2);
    let padded = RgbaImage::from_fn(2, 1, |x, _| [9, 9, x as u8, 255 * x as u8].into());
    assert_eq!(read(&png(padded)).unwrap(), [[9, 9, 1]]);
}

#[test]
fn a_bad_file_is_refused_with_its_line_or_its_cause() {
    let photo = png(RgbImage::from_fn(20, 20, |x, y| [x as u8, y as u8, 0].into()));
    for (bytes, cause) in [
        (&b"GIMP Palette\n#\n1 2 3\n1 2 300\n"[..], "line 4: \"1 2 300\""),
        (
            b"JASC-PAL\n0100\n3\n1 2 3\n",
            "line 3: this must be the number of colours, and the file has 1",
        ),
        (b"FF0f380f\n0f380fFF\n", "line 2"),
        (b"RIFF\x10\0\0\0PAL data", "not a hex, GIMP"),
        (&photo, "more than 256 colours"),
        (&photo[..60], "the picture is not a palette"),
        (&vec![b' '; Palette::MAX_FILE_BYTES + 1], "larger than"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_two_colourblind_colours_merge_without_red_or_green_cones() {
    // Viénot, Brettel and Mollon's shares of red in the one channel that red and green become.
    for red in [0.112, 0.293] {
        let seen = |rgb: &Rgb| {
            let [r, g, b] = rgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
            [red * r + (1.0 - red) * g, b].map(|light| light.powf(1.0 / 2.2) * 255.0)
        };
        let colours: Vec<_> =
            Palette::named("colourblind").unwrap().colours().iter().map(seen).collect();
        for (nth, one) in colours.iter().enumerate() {
            for other in &colours[..nth] {
                assert!((one[0] - other[0]).hypot(one[1] - other[1]) > 35.0, "{one:?} {other:?}");
            }
        }
    }
}
