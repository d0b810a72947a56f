//! What the game is asked to do as it starts, by a command line or by a link.

use std::path::PathBuf;

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, Join};

use crate::files::{Colour, Settings};

/// All of it is optional. What overrules a setting holds until the game ends, and is not saved.
#[derive(Default)]
#[non_exhaustive]
pub struct Launch {
    /// The server to play on.
    pub server: Option<Address>,
    /// The request that goes straight into a game, without the title screen.
    pub entry: Option<ClientMessage>,
    /// For a replay, the round to open it at, paused.
    pub round: Option<u64>,
    /// The hero's name.
    pub name: Option<String>,
    /// What to suggest to a player who has never given one.
    pub suggested_name: Option<String>,
    /// Whether `entry` is made under the player's usual name where `name` is absent, and not as a guest.
    pub uses_usual_name: bool,
    /// The pack of new dungeons.
    pub pack: Option<PackChoice>,
    /// The class of new heroes.
    pub class: Option<String>,
    /// The server's password.
    pub password: Option<String>,
    /// The key of a private dungeon.
    pub key: Option<String>,
    /// A token, which replaces the kept one.
    pub token: Option<String>,
    /// How many bots follow the hero, on this computer's server.
    pub companions: usize,
    /// A palette's name, or its file.
    pub palette: Option<PathBuf>,
    /// Of enemies' outlines.
    pub outline_colour: Option<Colour>,
    /// Likewise, in pixels of the art.
    pub outline_thickness: Option<u8>,
    /// Whether to turn off all animation.
    pub still: bool,
}

/// How a pack is given.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackChoice {
    /// One that the server offers.
    Name(String),
    /// A folder or a file, for this computer's server to read.
    Path(PathBuf),
}

impl Launch {
    pub(super) fn overrule(&self, settings: &mut Settings) {
        settings.name = self.name.clone().or(settings.name.take());
        settings.outline_colour = self.outline_colour.unwrap_or(settings.outline_colour);
        settings.outline_thickness =
            self.outline_thickness.map_or(settings.outline_thickness, i32::from);
        settings.reduced_motion |= self.still;
    }
}

/// The request for today's daily dungeon.
pub fn daily() -> ClientMessage {
    let mut join = Join::new(None);
    join.daily = true;
    ClientMessage::Join(join)
}
