//! Reading palettes, and finding the nearest colour.

use deepwarren_art::{Palette, PaletteError};

fn parse(text: &str) -> Result<Vec<[u8; 3]>, PaletteError> {
    Palette::parse("test", text).map(|palette| palette.colours().to_vec())
}

#[test]
fn built_in_palettes_are_found_in_any_letter_case() {
    for name in ["grey", "sepia", "gameboy"] {
        assert_eq!(Palette::named(&name.to_uppercase()).map(Palette::name), Some(name));
    }
    assert_eq!(Palette::named("plaid"), None);
}

#[test]
fn the_nearest_colour_is_by_squared_distance_and_the_first_wins_a_tie() {
    let nearest = |text, rgb| Palette::parse("test", text).unwrap().nearest(rgb);
    assert_eq!(nearest("1e0000\n101010", [0, 0, 0]), [16, 16, 16]);
    assert_eq!(nearest("000000\n020202", [1, 1, 1]), [0, 0, 0]);
    assert_eq!(nearest("020202\n000000", [1, 1, 1]), [2, 2, 2]);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for text in [
        "0f380f\nabcdef",
        "\u{feff}0f380f\r\nabcdef\r\n",
        "0f380f\rabcdef\r",
        "\n\n  #0F380F\t\n\n#ABCDEF\u{a0}\n\n",
        "; one\n// two\n# three\n#\n#Palette Name: faded\n####\n#0f380f\nabcdef",
        "0f380f ; dark\nabcdef # light",
        "0f380f// dark\n#abcdef;light",
    ] {
        assert_eq!(parse(text), Ok(vec![[0x0f, 0x38, 0x0f], [0xab, 0xcd, 0xef]]), "{text:?}");
    }
}

#[test]
fn a_mistyped_colour_is_refused_with_its_line_and_never_taken_for_a_comment() {
    for bad in [
        "12345",
        "#12345",
        "#fff",
        "#1234567",
        "#ff123456",
        "#12345g",
        "#ffffgf",
        "#OO00ff",
        "# 123456",
        "##123456",
        "+12345",
        "red",
        "ééééé",
        "123456 654321",
        "#123456 #654321",
        "123456;654321",
        "#123456 red",
    ] {
        let error = PaletteError::BadColour { line: 3, text: bad.to_owned() };
        assert_eq!(parse(&format!("000000\r\n\r\n{bad}\r\n")), Err(error));
    }
}

#[test]
fn an_error_escapes_and_shortens_what_it_quotes() {
    let message = parse(&format!("\u{1b}[2J{}", "x".repeat(5000))).unwrap_err().to_string();
    assert!(message.starts_with(r#"line 1: "\u{1b}[2Jxxx"#) && message.len() < 200, "{message}");
}

#[test]
fn a_palette_holds_from_one_to_256_colours() {
    assert_eq!(parse("; nothing\n"), Err(PaletteError::Empty));
    assert_eq!(parse(&"123456\n".repeat(256)).map(|colours| colours.len()), Ok(256));
    assert_eq!(parse(&"123456\n".repeat(300)), Err(PaletteError::TooMany { line: 257 }));
    assert_eq!(Palette::new("test", Vec::new()), None);
    assert_eq!(Palette::new("test", vec![[0; 3]; 257]), None);
}
