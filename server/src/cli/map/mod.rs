//! The `map` command: prints, draws or checks the floors that seeds give.

mod json;
mod picture;
mod seeds;
mod sweep;
mod text;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use deepwarren_sim::{LevelType, Pack, Survey, check_floor};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::config::{packs, rules_file};

/// Fewer seeds than this are done before a progress bar could be read.
const LONG_RUN: u32 = 200;

#[derive(clap::Args)]
pub(crate) struct MapArgs {
    /// Any text [default: a random number]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seeds::parse)]
    seed: Option<String>,
    /// Which floor of the dungeon
    #[arg(long, value_name = "D", default_value_t = 1)]
    depth: u32,
    /// normal, flooded, overgrown, found, abandoned or overworld [default: what the seed draws]
    #[arg(long, value_name = "TYPE", value_parser = LevelType::from_name)]
    level: Option<LevelType>,
    /// How many seeds. A whole number counts up; other text gains -2, -3 and so on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// [default: by the ending of --out, else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Pixels across a tile of a PNG: 1, 2, 4, 8 or 16 [default: 16, or less on a contact sheet]
    #[arg(long, value_name = "PIXELS", value_parser = picture::parse_tile_size)]
    tile_size: Option<u32>,
    /// A built-in pack's name, or a pack's path; after any that it extends [default: classic]
    #[arg(long, value_name = "NAME|PATH", conflicts_with = "rules")]
    pack: Vec<PathBuf>,
    /// A TOML file that overrides some numbers of classic
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Print only unsound floors and a summary, and fail if there are any. Without --level, each
    /// seed is tried as every level type
    #[arg(long, conflicts_with_all = ["format", "tile_size"])]
    check: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Glyphs, with the hero, monsters and loot on them
    Text,
    /// One object a line
    Json,
    /// The game's art; a contact sheet for up to 100 seeds
    Png,
}

/// A survey, with what it was made from.
struct Floor {
    seed: String,
    depth: u32,
    survey: Survey,
}

impl Floor {
    fn title(&self) -> String {
        let (level, seed) = (self.survey.level().name(), self.seed.escape_debug());
        format!("{level}, floor {}, seed {seed}", self.depth)
    }
}

pub(crate) fn run(args: &MapArgs) -> anyhow::Result<()> {
    match write_floors(args) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(()),
        result => result,
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn write_floors(args: &MapArgs) -> anyhow::Result<()> {
    let (depth, format) = (args.depth, args.format());
    check_floor(depth, args.level)?;
    args.check_picture()?;
    let pack = args.pack()?;
    let mut out = BufWriter::new(args.open()?);

    let seeds = seeds::series(args.seed.clone(), args.count);
    let seeds = args.progress_bar().wrap_iter(seeds);
    if args.check {
        return sweep::run(seeds, depth, args.level, &pack, &mut out);
    }
    let mut floors = seeds.map(|seed| {
        let survey = Survey::with_pack(&seed, depth, args.level, Arc::clone(&pack));
        survey.map(|survey| Floor { seed, depth, survey })
    });
    let written = match format {
        Format::Text => floors.try_for_each(|floor| anyhow::Ok(text::write(&floor?, &mut out)?)),
        Format::Json => floors.try_for_each(|floor| anyhow::Ok(json::write(&floor?, &mut out)?)),
        Format::Png => picture::write(
            &floors.collect::<Result<Vec<_>, _>>()?,
            args.tile_size,
            pack.catalog(),
            &mut out,
        ),
    };
    written.and_then(|()| Ok(out.flush()?)).context("cannot write the map")
}

impl MapArgs {
    fn pack(&self) -> anyhow::Result<Arc<Pack>> {
        let classic = rules_file::load(self.rules.as_deref())?.pack();
        let built_in = [Arc::clone(&classic), Pack::warren()];
        let named = |it: &PathBuf| {
            built_in.iter().find(|pack| it.as_os_str().eq_ignore_ascii_case(pack.name())).cloned()
        };
        let paths: Vec<_> = self.pack.iter().filter(|it| named(it).is_none()).cloned().collect();
        let read = packs::read_all(&paths)?.pop();
        Ok(self.pack.last().and_then(named).or(read).unwrap_or(classic))
    }

    fn format(&self) -> Format {
        let ending = self.out.as_ref().and_then(|path| path.extension()?.to_str());
        let by_ending = ending.and_then(|ending| clap::ValueEnum::from_str(ending, true).ok());
        self.format.or(by_ending).filter(|_| !self.check).unwrap_or(Format::Text)
    }

    fn check_picture(&self) -> anyhow::Result<()> {
        if self.format() != Format::Png {
            ensure!(self.tile_size.is_none(), "--tile-size is only for --format png");
        } else if self.out.is_none() && io::stdout().is_terminal() {
            bail!("a PNG cannot be shown in a terminal: name a file with --out");
        } else {
            picture::check_size(self.count, self.tile_size)?;
        }
        Ok(())
    }

    fn open(&self) -> anyhow::Result<Box<dyn Write>> {
        let Some(path) = &self.out else { return Ok(Box::new(io::stdout().lock())) };
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Box::new(file))
    }

    /// It draws only on a terminal, and never among the floors themselves.
    fn progress_bar(&self) -> ProgressBar {
        let floors_on_screen = !self.check && self.out.is_none() && io::stdout().is_terminal();
        let long = self.count >= LONG_RUN;
        let target = if long && !floors_on_screen {
            ProgressDrawTarget::stderr()
        } else {
            ProgressDrawTarget::hidden()
        };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} seeds, {eta} left");
        ProgressBar::with_draw_target(Some(self.count.into()), target)
            .with_style(style.expect("the template is well formed"))
    }
}
