//! The flags of `play`, and what they ask of each game.

use anyhow::ensure;
use clap::{ArgGroup, value_parser};
use deepwarren_bot::{Bot, Skill, Strategy};
use deepwarren_sdk::protocol::{ClientMessage, DEFAULT_PACK, Join, Practice, Welcome, limits};

use crate::cli::login::Login;

pub const EXAMPLES: &str = "\
Examples:
  Watch a game:       deepwarren-bot play --show
  Repeat one exactly: deepwarren-bot play --strategy bump --seed 42
  Try a mod:          deepwarren-bot play --pack rats --seed 1 --games 20
  Measure a party:    deepwarren-bot play --seed 1 --games 100 --party 3
  Help a friend:      deepwarren-bot play --server INVITATION_LINK --strategy companion
  Play today's daily: deepwarren-bot play --name Robin --daily";

/// Several times the length of a won run. While calm, each hero's step is a round of its own.
const ROUNDS_PER_HERO: u64 = 15_000;

#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("unranked").args(["practice", "seed"]).multiple(true)))]
pub struct Options {
    #[command(flatten)]
    pub login: Login,
    /// How to play: bump (attacks what it meets), novice (drinks and dodges, but plans nothing),
    /// tactician (plays to win) or companion (follows and helps a person)
    #[arg(long, value_name = "NAME", default_value = "tactician")]
    pub strategy: Strategy,
    /// What a tactician or companion plays without, in a pack with classes: light, noise, ground,
    /// abilities, cards or teamwork
    #[arg(long, value_name = "SKILL[,SKILL...]", value_delimiter = ',')]
    ignore: Vec<Skill>,
    /// The name to play under, numbered if several bots play at once [default: a guest]
    #[arg(long)]
    name: Option<String>,
    /// The token of a name that was claimed elsewhere, or that a host has reset. It is kept
    #[arg(long, env = "DEEPWARREN_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// The dungeon to join or create; with --practice, the name by which others can join
    #[arg(long, value_name = "NAME")]
    dungeon: Option<String>,
    /// Play this name's one attempt at today's daily dungeon
    #[arg(long, conflicts_with_all = ["dungeon", "pack", "unranked", "games", "party"])]
    daily: bool,
    /// The pack to play, if the bot creates the dungeon [default: classic]
    #[arg(long, value_name = "NAME")]
    pack: Option<String>,
    /// The bot's class; a party takes those of a list in turn [default: the pack's first]
    #[arg(long, value_name = "NAME[,NAME...]", value_delimiter = ',')]
    class: Vec<String>,
    /// The hero whom a companion follows [default: the first to have joined]
    #[arg(long, value_name = "NAME")]
    follow: Option<String>,
    /// Play unpaced, unranked and unsaved
    #[arg(long)]
    practice: bool,
    /// Practise on this seed; over several games, a whole number counts up
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// How many games to play, side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub games: u32,
    /// How many bots play each game together
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=limits::HEROES as i64))]
    pub party: u32,
    /// End a practice game as truncated after this many rounds [default: 15000 for each bot]
    #[arg(long, value_name = "N", requires = "unranked", value_parser = value_parser!(u64).range(1..))]
    max_rounds: Option<u64>,
    /// Draw the bot's view in the terminal
    #[arg(long, conflicts_with = "json")]
    pub show: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// Refuses flags that conflict only for some values.
    pub fn check(&self) -> anyhow::Result<()> {
        let is_companion = self.strategy == Strategy::Companion;
        let is_invited = self.login.invitation().is_some();
        let makes_its_own = self.daily || self.practice || self.seed.is_some() || self.games > 1;
        ensure!(
            !is_invited || self.dungeon.is_none() && !makes_its_own,
            "an invitation link names one dungeon; leave out --dungeon, --daily, --practice, --seed and --games"
        );
        ensure!(
            !self.daily || self.name.is_some() || self.token.is_some(),
            "the daily dungeon is one attempt for each name; give --name"
        );
        ensure!(
            self.class.len() <= self.party as usize,
            "--class lists more classes than there are bots; give --party {}",
            self.class.len()
        );
        ensure!(!self.show || self.games == 1, "--show draws one game; leave out --games");
        ensure!(
            self.dungeon.is_none() || self.games == 1,
            "--dungeon names one game; leave out --games, or use --party for more bots in it"
        );
        ensure!(
            !is_companion || is_invited || self.dungeon.is_some(),
            "a companion needs somebody to follow; name their dungeon with --dungeon, or give their invitation link to --server"
        );
        ensure!(self.token.is_none() || self.party == 1, "--token is one bot's; leave out --party");
        ensure!(
            self.ignore.is_empty() || is_companion || self.strategy == Strategy::Tactician,
            "--ignore needs --strategy tactician or companion"
        );
        ensure!(is_companion || self.follow.is_none(), "--follow needs --strategy companion");
        Ok(())
    }

    /// An older server would ignore `--pack` or `--daily`, and start an ordinary game of `classic`.
    pub fn check_server(&self, welcome: &Welcome) -> anyhow::Result<()> {
        ensure!(
            !self.daily || welcome.features.iter().any(|it| it == "daily"),
            "this server has no daily dungeon; leave out --daily, or ask its host to upgrade"
        );
        let other = self.pack.as_ref().filter(|pack| !pack.eq_ignore_ascii_case(DEFAULT_PACK));
        ensure!(
            other.is_none() || !welcome.packs.is_empty(),
            "this server is from before there were packs, and plays only {DEFAULT_PACK}"
        );
        ensure!(
            self.class.is_empty() || !welcome.packs.is_empty(),
            "this server is from before there were classes; leave out --class"
        );
        Ok(())
    }

    pub fn bot(&self) -> Bot {
        let bot = self.ignore.iter().copied().fold(Bot::new(self.strategy), Bot::ignoring);
        match &self.follow {
            Some(name) => bot.following(name),
            None => bot,
        }
    }

    /// The name of the `nth` bot, from 0, of those that play at once.
    pub fn name(&self, nth: u32) -> Option<String> {
        let name = self.name.as_ref()?;
        Some(if nth == 0 { name.clone() } else { format!("{name} {}", nth + 1) })
    }

    /// How each bot of a game enters it.
    pub fn entries(&self, game: u32) -> Vec<ClientMessage> {
        let unguessable = || format!("bots-{:016x}", rand::random::<u64>());
        let dungeon = self.dungeon.clone().or_else(|| (self.party > 1).then(unguessable));
        let invited = self.login.invitation().map(|invitation| invitation.join());
        let mut join = invited.unwrap_or_else(|| Join::new(dungeon.clone()));
        join.daily = self.daily;
        join.pack.clone_from(&self.pack);
        let mut classes = self.class.iter().cycle().cloned();
        let mut entries = Vec::new();
        for _ in 0..self.party {
            join.class = classes.next();
            entries.push(ClientMessage::Join(join.clone()));
        }
        if !self.practice && self.seed.is_none() {
            return entries;
        }
        let mut practice = Practice::default();
        (practice.seed, practice.dungeon) = (self.seed(game), dungeon);
        practice.pack.clone_from(&self.pack);
        practice.max_rounds = self.max_rounds.or(Some(ROUNDS_PER_HERO * u64::from(self.party)));
        practice.class = self.class.first().cloned();
        entries[0] = ClientMessage::Practice(practice);
        entries
    }

    fn seed(&self, game: u32) -> Option<String> {
        let seed = self.seed.as_ref()?;
        Some(match seed.parse::<i128>().ok().and_then(|first| first.checked_add(game.into())) {
            _ if game == 0 => seed.clone(),
            Some(number) => number.to_string(),
            None => format!("{seed}-{}", game + 1),
        })
    }
}
