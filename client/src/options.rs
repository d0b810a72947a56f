//! The command line.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Parser;
use deepwarren_core::{COMPANIONS, Colour, Launch, PackChoice, THICKEST_OUTLINE, daily};
use deepwarren_sdk::protocol::{ClientMessage, Join, Practice, ReplayRequest, Watch};
use deepwarren_sdk::{Address, Invitation};

use crate::net::PACK_FILE;

const EXAMPLES: &str = "\
Examples:
  deepwarren                                                   Open the title screen
  deepwarren --seed 42 --palette gameboy                       Practise a seed, in four greens
  deepwarren --pack docs/examples/rats --seed 1                Try a mod
  deepwarren --server example.org --name Ada --dungeon friday  Play with friends
  deepwarren 'http://example.org:7777/play?dungeon=friday#…'   Take up an invitation

In the game, F1 shows the keys.";

/// A co-op roguelike that stays turn-based.
#[derive(Debug, Parser)]
#[command(name = "deepwarren", version, after_help = EXAMPLES)]
pub struct Options {
    /// An invitation link, which goes straight into its dungeon; or a server's /play, for your run there
    #[arg(value_name = "LINK", group = "remote")]
    link: Option<String>,
    /// The server to play on: host, host:port, a URL or an invitation link [default: one inside this program]
    // Both are parsed later, since clap would print a broken link with its code.
    #[arg(long, value_name = "ADDRESS", group = "remote")]
    server: Option<String>,
    /// Your hero's name, which this machine then keeps for you on that server
    #[arg(long)]
    name: Option<String>,
    /// The dungeon to join or create, without the title screen
    #[arg(long, value_name = "NAME")]
    dungeon: Option<String>,
    /// Play your one attempt at today's daily dungeon
    #[arg(long, conflicts_with_all = ["dungeon", "seed", "pack", "watch", "replay", "key", "companions"])]
    daily: bool,
    /// Start a practice dungeon from this seed; with --dungeon, others can join it by that name
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// The pack that new dungeons play; on this computer, also a pack's folder or file [default: the server's favourite]
    #[arg(long, value_name = "NAME|PATH", conflicts_with_all = ["watch", "replay"])]
    pack: Option<String>,
    /// The class of your new heroes, in a pack that has several [default: you are asked]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["watch", "replay"])]
    class: Option<String>,
    /// Watch the first hero of that dungeon
    #[arg(long, value_name = "DUNGEON", conflicts_with_all = ["dungeon", "seed", "replay"])]
    watch: Option<String>,
    /// Watch a finished run, by the id that its web page gives
    #[arg(long, value_name = "RUN", conflicts_with_all = ["dungeon", "seed"])]
    replay: Option<String>,
    /// The server's password; it is asked for if need be
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// The key of a private dungeon; a new dungeon is locked with it
    #[arg(long, value_name = "TEXT")]
    key: Option<String>,
    /// Your name's token from another machine or from the host, which replaces the kept one
    #[arg(long, value_name = "TEXT", requires = "remote")]
    token: Option<String>,
    /// How many bots follow you, in a game on this computer
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "remote")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=COMPANIONS.len() as i64))]
    companions: u8,
    /// Where Host lets friends in, and the network on which Join looks for hosts; a busy port gives way to another
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:7777")]
    pub(crate) listen: SocketAddr,
    /// grey, sepia, gameboy, contrast, colourblind, off, or a .hex, .gpl, .pal, .txt or .png file
    #[arg(long, value_name = "NAME|FILE")]
    palette: Option<PathBuf>,
    /// Fill the screen; F11 switches at any time
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// The colour of enemies' outlines, as six hex digits [default: red]
    #[arg(long, value_name = "RRGGBB")]
    outline_colour: Option<Colour>,
    /// The thickness of enemies' outlines, in pixels of the art; 0 for none [default: 1]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(THICKEST_OUTLINE)))]
    outline_thickness: Option<u8>,
    /// Turn off all animation
    #[arg(long)]
    still: bool,
}

impl Options {
    pub(crate) fn launch(&self) -> anyhow::Result<Launch> {
        self.check()?;
        let mut launch = Launch::default();
        (launch.server, launch.entry, launch.pack) = (self.server(), self.entry(), self.pack()?);
        let user = ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
        let user = user.filter(|name| name.chars().any(char::is_alphanumeric));
        launch.suggested_name = user.or(Some("Hero".into()));
        (launch.name, launch.uses_usual_name) = (self.name.clone(), self.needs_name());
        (launch.class, launch.companions) = (self.class.clone(), self.companions.into());
        (launch.password, launch.key) = (self.password.clone(), self.key.clone());
        (launch.token, launch.palette) = (self.token.clone(), self.palette.clone());
        (launch.outline_colour, launch.still) = (self.outline_colour, self.still);
        launch.outline_thickness = self.outline_thickness;
        Ok(launch)
    }

    /// Refuses a server or a link that cannot be used.
    fn check(&self) -> anyhow::Result<()> {
        if let Some(link) = &self.link {
            self.play_page().map_or_else(|| link.parse::<Invitation>().map(drop), |_| Ok(()))?;
        }
        if self.invitation().is_some() || self.play_page().is_some() {
            let others = [&self.dungeon, &self.seed, &self.watch, &self.replay];
            ensure!(
                !self.daily && others.iter().all(|it| it.is_none()),
                "an invitation link names its dungeon; leave out --dungeon, --daily, --seed, --watch and --replay"
            );
        } else if let Some(server) = &self.server {
            server.parse::<Address>()?;
        }
        Ok(())
    }

    fn server(&self) -> Option<Address> {
        let linked = self.invitation().map(|it| it.address).or_else(|| self.play_page());
        linked.or_else(|| self.server.as_ref()?.parse().ok())
    }

    /// The server of a link that names no dungeon, as its front page gives.
    fn play_page(&self) -> Option<Address> {
        self.link.as_ref()?.trim().strip_suffix("/play")?.parse().ok()
    }

    fn invitation(&self) -> Option<Invitation> {
        self.link.as_ref().or(self.server.as_ref())?.parse().ok()
    }

    /// Whether the player's usual name is wanted where none is given. A token brings its own.
    fn needs_name(&self) -> bool {
        self.token.is_none()
            && (self.daily
                || self.link.is_some()
                || self.invitation().is_some()
                || self.server().is_none())
    }

    /// A bare word is a name, unless there is a pack at that path for this computer to play.
    fn pack(&self) -> anyhow::Result<Option<PackChoice>> {
        let Some(given) = &self.pack else { return Ok(None) };
        let is_path = given.contains(['/', '\\', '.']);
        ensure!(
            !is_path || self.server().is_none(),
            "with --server, --pack takes the name of a pack that it offers, and {given} is a path\n\
             Leave out --server to play it on this computer, or give it to deepwarren-server --pack."
        );
        let is_here = self.server().is_none() && Path::new(given).join(PACK_FILE).is_file();
        Ok(Some(if is_path || is_here {
            PackChoice::Path(given.into())
        } else {
            PackChoice::Name(given.clone())
        }))
    }

    /// The message that goes straight into a game, if one is named.
    fn entry(&self) -> Option<ClientMessage> {
        if let Some(invitation) = self.invitation() {
            return Some(ClientMessage::Join(invitation.join()));
        }
        if self.play_page().is_some() {
            return Some(ClientMessage::Join(Join::new(None)));
        }
        if self.daily {
            return Some(daily());
        }
        if self.seed.is_some() {
            let mut practice = Practice::default();
            (practice.seed, practice.dungeon) = (self.seed.clone(), self.dungeon.clone());
            return Some(ClientMessage::Practice(practice));
        }
        let join = self.dungeon.clone().map(|it| ClientMessage::Join(Join::new(Some(it))));
        let watch = self.watch.as_ref().map(|it| ClientMessage::Watch(Watch::new(it)));
        join.or(watch)
            .or(self.replay.as_ref().map(|it| ClientMessage::Replay(ReplayRequest::new(it))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(flags: &str) -> Option<ClientMessage> {
        Options::parse_from(format!("deepwarren {flags}").split_whitespace()).entry()
    }

    #[test]
    fn a_seed_starts_a_practice_dungeon_and_a_name_alone_joins_one() {
        assert_eq!(entry(""), None);
        assert_eq!(entry("--dungeon a"), Some(ClientMessage::Join(Join::new(Some("a".into())))));
        let Some(ClientMessage::Practice(named)) = entry("--seed -7 --dungeon a") else { panic!() };
        assert_eq!((named.seed.as_deref(), named.dungeon.as_deref()), (Some("-7"), Some("a")));
    }

    #[test]
    fn a_link_alone_or_as_the_server_joins_its_dungeon_with_its_code() {
        let link = "http://x.test/play?dungeon=a#invite=c0de";
        for flags in [link.to_owned(), format!("--server {link} --token t")] {
            let Some(ClientMessage::Join(join)) = entry(&flags) else { panic!("{flags}") };
            assert_eq!(
                (join.dungeon.as_deref(), join.invite.as_deref()),
                (Some("a"), Some("c0de"))
            );
        }
        assert_eq!((entry("--server x.test"), entry("--daily")), (None, Some(daily())));
    }

    #[test]
    fn a_link_that_cannot_be_used_is_refused_without_its_code() {
        for (flags, cause) in [
            ("x.test:seven/play?dungeon=a#invite=c0de", "invalid port"),
            ("--server x.test:seven/play?dungeon=a#invite=c0de", "invalid port"),
            ("x.test/play#invite=c0de", "names no dungeon"),
            ("x.test/play?dungeon=a#invite=c0de --seed 1", "leave out"),
        ] {
            let options = Options::parse_from(format!("deepwarren {flags}").split_whitespace());
            let error = options.check().unwrap_err().to_string();
            assert!(error.contains(cause) && !error.contains("c0de"), "{error}");
        }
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
