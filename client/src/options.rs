//! The command line.

use std::path::PathBuf;

use clap::Parser;
use deepwarren_art::{ENEMY_OUTLINE, Rgb};
use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, Join, Practice};

use crate::scene::{Outline, Style};

const EXAMPLES: &str = "\
Examples:
  deepwarren                                                   Play alone
  deepwarren --seed 42 --palette gameboy                       Practise a known dungeon, in four greens
  deepwarren --server example.org --name Ada --dungeon friday  Play with friends

In the game, F1 shows the keys.";

/// A co-op roguelike that stays turn-based.
#[derive(Debug, Parser)]
#[command(name = "deepwarren", version, after_help = EXAMPLES)]
pub struct Options {
    /// The server to play on: host, host:port or a URL [default: one inside this program]
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) server: Option<Address>,
    /// Your hero's name, which this machine then keeps for you on that server [default: a guest]
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// The dungeon to join or create [default: your unfinished run, else a private one]
    #[arg(long, value_name = "NAME")]
    dungeon: Option<String>,
    /// Start a practice dungeon from this seed; with --dungeon, others can join it by that name
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// grey, sepia, gameboy, off, or a file of hex colours, one a line
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) palette: Option<PathBuf>,
    /// Fill the screen; F11 switches at any time
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// The colour of enemies' outlines, as six hex digits [default: red]
    #[arg(long, value_name = "RRGGBB", value_parser = colour)]
    outline_colour: Option<Rgb>,
    /// The thickness of enemies' outlines, in pixels of the art; 0 for none
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Outline::THICKEST)))]
    outline_thickness: u8,
    /// Turn off all animation
    #[arg(long)]
    still: bool,
}

impl Options {
    /// The message that starts a run.
    pub(crate) fn entry(&self) -> ClientMessage {
        let dungeon = self.dungeon.clone();
        if self.seed.is_none() {
            return ClientMessage::Join(Join::new(dungeon));
        }
        let mut practice = Practice::default();
        (practice.seed, practice.dungeon) = (self.seed.clone(), dungeon);
        ClientMessage::Practice(practice)
    }

    pub(crate) fn style(&self) -> Style {
        let colour = self.outline_colour.unwrap_or(ENEMY_OUTLINE);
        Style { outline: Outline { colour, thickness: self.outline_thickness }, still: self.still }
    }
}

fn colour(text: &str) -> Result<Rgb, &'static str> {
    match deepwarren_art::Palette::parse("", text).as_ref().map(|parsed| parsed.colours()) {
        Ok(&[colour]) => Ok(colour),
        _ => Err("write six hex digits, such as ff5240"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(flags: &str) -> ClientMessage {
        Options::parse_from(format!("deepwarren {flags}").split_whitespace()).entry()
    }

    #[test]
    fn a_seed_starts_a_practice_dungeon_and_a_name_alone_joins_one() {
        assert_eq!(entry(""), ClientMessage::Join(Join::new(None)));
        assert_eq!(entry("--dungeon a"), ClientMessage::Join(Join::new(Some("a".into()))));
        let ClientMessage::Practice(named) = entry("--seed -7 --dungeon a") else { panic!() };
        assert_eq!((named.seed.as_deref(), named.dungeon.as_deref()), (Some("-7"), Some("a")));
    }

    #[test]
    fn an_outline_that_cannot_be_drawn_is_refused_with_the_cause() {
        for (flag, cause) in
            [("--outline-colour=red", "six hex digits"), ("--outline-thickness=9", "0..=8")]
        {
            let error = Options::try_parse_from(["deepwarren", flag]).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
