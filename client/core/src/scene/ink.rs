//! The colours of the interface. They differ in brightness, so that four shades keep them apart.

use deepwarren_art::Rgb;

use crate::play::Tone;

pub const PANEL: Rgb = [16, 14, 24];
pub const WELL: Rgb = [30, 27, 43];
pub const SHADOW: Rgb = [6, 5, 10];
pub const RULE: Rgb = [72, 66, 96];
pub const CHOSEN: Rgb = [62, 60, 100];
pub const WHITE: Rgb = [255; 3];
pub const TEXT: Rgb = [236, 230, 214];
pub const DIM: Rgb = [146, 142, 166];
pub const GOLD: Rgb = [252, 208, 88];
pub const GOOD: Rgb = [150, 224, 112];
pub const BAD: Rgb = [255, 128, 108];
pub const ALLY: Rgb = [150, 214, 252];
pub const HEALTH: Rgb = [212, 58, 58];
pub const EMBER: Rgb = [168, 88, 36];
pub const DEEP: Rgb = [22, 36, 84];
pub const FELT: Rgb = [14, 50, 38];
pub const CARD: Rgb = [250, 246, 232];
pub const CARD_BACK: Rgb = [44, 72, 148];
pub const CARD_RED: Rgb = [188, 28, 40];

pub fn of_tone(tone: Tone) -> Rgb {
    match tone {
        Tone::Plain => TEXT,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Notable => GOLD,
    }
}

#[cfg(test)]
mod tests {
    use deepwarren_art::Palette;

    use super::*;

    #[test]
    fn no_built_in_palette_merges_an_ink_with_what_it_is_written_on() {
        let on_dark = [TEXT, DIM, GOLD, GOOD, BAD, ALLY, HEALTH]
            .into_iter()
            .flat_map(|ink| [PANEL, WELL, CHOSEN, FELT].map(|ground| (ink, ground)));
        let others = [(RULE, PANEL), (CHOSEN, PANEL), (CARD_RED, CARD), (CARD_RED, SHADOW)];
        for (ink, ground) in on_dark.chain(others) {
            for palette in Palette::built_in() {
                let name = palette.name();
                assert_ne!(palette.nearest(ink), palette.nearest(ground), "{ink:?} {name}");
            }
        }
    }
}
