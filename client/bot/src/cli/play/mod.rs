//! `play`: runs games side by side, and reports how they ended.

mod options;
mod picture;
mod screen;
mod summary;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use deepwarren_bot::Run;
use deepwarren_sdk::protocol::Ended;
use futures_util::future::{try_join, try_join_all};
use indicatif::{ProgressBar, ProgressStyle};

use super::INTERRUPTED;
pub use options::{EXAMPLES, Options};

/// Enough to keep a server busy, and few enough for its limit on connections from one address.
const BOTS_AT_ONCE: u32 = 12;

pub async fn run(options: &Options) -> anyhow::Result<ExitCode> {
    options.check()?;
    let progress = match options.games {
        1 => ProgressBar::hidden(),
        games => ProgressBar::new(games.into())
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?),
    };
    let batch = Batch { options, progress, started: Cell::new(0), results: RefCell::default() };
    // A token is one name's, and a name plays one game at a time.
    let bots = if options.token.is_some() { 1 } else { BOTS_AT_ONCE };
    let lanes = (bots / options.party).clamp(1, options.games);
    let code = tokio::select! {
        biased;
        _ = tokio::signal::ctrl_c() => Ok(ExitCode::from(INTERRUPTED)),
        played = try_join_all((0..lanes).map(|lane| batch.play_lane(lane))) => {
            played.map(|_| ExitCode::SUCCESS)
        }
    };
    batch.progress.finish_and_clear();
    let games = batch.results.into_inner().in_order;
    let reported = match &games[..] {
        _ if options.json => Ok(()),
        [] => Ok(()),
        [game] if options.games == 1 => writeln!(io::stdout(), "{}", summary::sentence(game)),
        games => write!(io::stdout(), "{}", summary::table(games)),
    };
    match reported.map_err(anyhow::Error::from).and(code) {
        // The reader, such as `head`, has all that it wants.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            Ok(ExitCode::SUCCESS)
        }
        other => other,
    }
}

struct Batch<'a> {
    options: &'a Options,
    progress: ProgressBar,
    started: Cell<u32>,
    results: RefCell<Results>,
}

/// Games are reported in the order of their seeds, so that the output repeats as the games do.
#[derive(Default)]
struct Results {
    in_order: Vec<Ended>,
    early: BTreeMap<usize, Ended>,
}

impl Batch<'_> {
    /// Plays one game after another, under names that no other lane uses.
    async fn play_lane(&self, lane: u32) -> anyhow::Result<()> {
        let mut tokens = vec![self.options.token.clone(); self.options.party as usize];
        while self.started.get() < self.options.games {
            let game = self.started.replace(self.started.get() + 1);
            let ended = self.play_game(lane, game, &mut tokens).await?;
            self.progress.inc(1);
            let Results { in_order, early } = &mut *self.results.borrow_mut();
            early.insert(game as usize, ended);
            while let Some(next) = early.remove(&in_order.len()) {
                if self.options.json {
                    let line = serde_json::to_string(&next)?;
                    self.progress.suspend(|| writeln!(io::stdout(), "{line}"))?;
                }
                in_order.push(next);
            }
        }
        Ok(())
    }

    /// The ending of the bot that lasted longest.
    async fn play_game(
        &self,
        lane: u32,
        game: u32,
        tokens: &mut [Option<String>],
    ) -> anyhow::Result<Ended> {
        let options = self.options;
        let entries = options.entries(game);
        // All are in before any moves, so that every monster has grown for the whole party.
        let mut others = Vec::new();
        for (token, seat) in tokens.iter_mut().zip(0..) {
            let name = options.name(lane * options.party + seat);
            let connection = options.login.connect(name, token.take()).await?;
            options.check_server(connection.welcome())?;
            *token = Some(connection.welcome().token.clone());
            let entry = &entries[seat as usize];
            others.push(Run::enter(connection, entry, options.bot()).await?);
        }
        let first = others.remove(0);
        let first = async {
            if options.show { screen::watch(first).await } else { Ok(first.finish().await?) }
        };
        let others = async { Ok(try_join_all(others.into_iter().map(Run::finish)).await?) };
        let (first, others) = try_join(first, others).await?;
        let endings = others.into_iter().chain([first]);
        endings.max_by_key(|ended| (ended.depth, ended.rounds)).context("nobody played")
    }
}
