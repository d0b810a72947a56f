//! Measures a pack against the aims in `docs/balance.md`.

mod aims;
mod batch;
mod game;
mod trace;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::Parser;
use deepwarren_bot::{Skill, Strategy};
use deepwarren_sim::Pack;

use aims::Part;
use batch::Batch;
use game::Team;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Plays bots' games in process. The same flags always give the same figures.
#[derive(Parser)]
struct Options {
    /// Which aims to measure [default: all]
    parts: Vec<Part>,
    /// A pack's TOML, which may extend a built-in one [default: warren]
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Play that rung of the pack
    #[arg(long)]
    rung: Option<usize>,
    /// The first seed. Tune on others than the default
    #[arg(long, default_value_t = 300_001)]
    seed: u64,
    /// The games of each batch
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Describe one batch of this strategy, in place of the aims
    #[arg(long, conflicts_with = "parts")]
    strategy: Option<Strategy>,
    /// The party of that batch [default: each class alone, in turn]
    #[arg(long, requires = "strategy", value_delimiter = ',')]
    class: Vec<String>,
    /// What its bots play without
    #[arg(long, requires = "strategy", value_delimiter = ',')]
    ignore: Vec<Skill>,
    /// Print each round of that batch's first game
    #[arg(long, requires = "strategy")]
    trace: bool,
}

fn main() -> anyhow::Result<ExitCode> {
    let options = Options::parse();
    let bases = [Pack::classic(), Pack::warren()];
    let pack =
        options.pack.as_ref().map(|it| deepwarren_files::read_pack(it, &bases).map(Arc::new));
    let pack = pack.transpose()?.unwrap_or_else(Pack::warren);
    let pack = match options.rung {
        Some(rung) => {
            pack.rung(&format!("{}-{rung}", pack.name())).context("the pack has no such rung")?
        }
        None => pack,
    };
    let seeds = options.seed..options.seed.saturating_add(options.games);
    let Some(strategy) = options.strategy else {
        let are_met = aims::measure(&pack, seeds, &options.parts)?;
        return Ok(if are_met { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    };
    let team = |classes| Team { strategy, classes, ignored: options.ignore.clone() };
    let teams: Vec<_> = match options.class.is_empty() {
        true => aims::parties(&pack, 1).into_iter().map(team).collect(),
        false => vec![team(options.class.clone())],
    };
    if options.trace {
        game::play(&pack, options.seed, &teams[0], trace::print)?;
    } else {
        trace::describe(&Batch::play(&pack, seeds, &teams)?, &teams);
    }
    Ok(ExitCode::SUCCESS)
}
