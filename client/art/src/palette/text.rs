//! Palettes as text: hex lists, and the formats of GIMP, Paint Shop Pro (JASC) and Paint.NET.

use super::PaletteError;
use crate::Rgb;

/// How much of a bad line an error repeats.
const QUOTED_CHARS: usize = 40;

type Line<'a> = (usize, &'a str);

/// Each colour, with its line.
pub(super) fn colours(text: &str) -> Result<Vec<(usize, Rgb)>, PaletteError> {
    let text = text.replace("\r\n", "\n");
    let trimmed = text
        .split(['\n', '\r'])
        .map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let lines: Vec<Line> = (1..).zip(trimmed).filter(|(_, text)| !text.is_empty()).collect();
    // Where colours are decimal, a `#` can only start a comment.
    let plain: Vec<Line> =
        lines.iter().copied().filter(|(_, it)| !it.starts_with('#') && !is_remark(it)).collect();
    match &plain[..] {
        [(_, header), rest @ ..] if header.eq_ignore_ascii_case("GIMP Palette") => {
            let is_setting = |text: &str| {
                let key = text.split_once(':').map(|(key, _)| key.to_ascii_lowercase());
                matches!(key.as_deref(), Some("name" | "columns" | "channels"))
            };
            // Without this setting, as Aseprite writes it, a fourth number is part of a name.
            let has_alpha = rest.iter().any(|(_, it)| {
                it.split_whitespace().collect::<String>().eq_ignore_ascii_case("channels:rgba")
            });
            let colours = rest.iter().filter(|(_, text)| !is_setting(text));
            colours.filter(|it| !(has_alpha && is_clear(it))).map(channels).collect()
        }
        [(_, header), _version, (line, count), rest @ ..]
            if header.eq_ignore_ascii_case("JASC-PAL") =>
        {
            let shown = rest.iter().filter(|it| !is_clear(it));
            let (colours, found) = (shown.map(channels).collect::<Result<_, _>>()?, rest.len());
            if count.parse() == Ok(found) {
                Ok(colours)
            } else {
                Err(PaletteError::WrongCount { line: *line, found })
            }
        }
        _ => {
            let is_paint_net = |(_, it): &Line| it.to_ascii_lowercase().contains("paint.net");
            let has_alpha = lines.iter().filter(|it| is_remark(it.1)).any(is_paint_net);
            let colours = lines.iter().filter(|(_, text)| !is_remark(text));
            colours.filter_map(|line| hex(line, has_alpha).transpose()).collect()
        }
    }
}

fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}

/// Whether a line's fourth number, its alpha, is 0.
fn is_clear((_, text): &Line) -> bool {
    text.split_whitespace().nth(3).map(str::parse) == Some(Ok(0_u8))
}

/// Three numbers, and then perhaps an alpha or a name.
fn channels(&(line, text): &Line) -> Result<(usize, Rgb), PaletteError> {
    match text.split_whitespace().take(3).map(str::parse).collect::<Result<Vec<u8>, _>>().as_deref()
    {
        Ok(&[r, g, b]) => Ok((line, [r, g, b])),
        _ => Err(PaletteError::BadChannels { line, text: quoted(text) }),
    }
}

/// None for a colour that is fully transparent.
///
/// Paint.NET puts an alpha first. In a file that does not name that program only `ff` is taken for
/// one, since eight digits could as well end in it; and after a `#`, as on the web, they do.
fn hex(&(line, text): &Line, has_alpha: bool) -> Result<Option<(usize, Rgb)>, PaletteError> {
    let with_alpha = || {
        let (alpha, rest) = text.split_at_checked(2).filter(|it| !it.1.starts_with('#'))?;
        let alpha = u8::from_str_radix(alpha, 16).ok().filter(|&it| has_alpha || it == 255)?;
        Some((alpha, colour(rest)?))
    };
    let read = colour(text).map(|it| (255, it)).or_else(with_alpha);
    read.map(|(alpha, colour)| (alpha > 0).then_some((line, colour)))
        .ok_or_else(|| PaletteError::BadColour { line, text: quoted(text) })
}

/// Whether the text is blank or a comment.
fn is_remark(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        return text.is_empty() || text.starts_with(';') || text.starts_with("//");
    };
    let rest = rest.trim_start_matches('#');
    let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let digits = word.chars().filter(char::is_ascii_hexdigit).count();
    let others = word.chars().count() - digits;
    let mistyped = (digits >= 3 && others == 0) || (digits >= 4 && others <= 2);
    let spaced = rest.trim().len() == 6 && starts_with_colour(rest.trim());
    !mistyped && !spaced
}

fn colour(text: &str) -> Option<Rgb> {
    let (digits, rest) = text.strip_prefix('#').unwrap_or(text).split_at_checked(6)?;
    // A second colour after `;` is a list, not a comment.
    let listed = rest
        .trim_start()
        .strip_prefix(';')
        .is_some_and(|next| starts_with_colour(next.trim_start()));
    if !digits.bytes().all(|b| b.is_ascii_hexdigit()) || !is_remark(rest.trim_start()) || listed {
        return None;
    }
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b])
}

fn starts_with_colour(text: &str) -> bool {
    text.trim_start_matches('#').bytes().take_while(u8::is_ascii_hexdigit).count() == 6
}
