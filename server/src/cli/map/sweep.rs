//! `map --check`: looks for unsound floors among many seeds.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use deepwarren_sim::{LevelType, Pack, Survey, check_floor};

use super::Floor;

#[derive(Default)]
struct Tally {
    floors: u32,
    unsound: u32,
    rooms: usize,
    making: Duration,
}

pub(super) fn run(
    seeds: impl Iterator<Item = String>,
    depth: u32,
    only: Option<LevelType>,
    pack: &Arc<Pack>,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let wanted = |&level: &LevelType| {
        only.is_none_or(|only| only == level) && check_floor(depth, Some(level)).is_ok()
    };
    let levels = LevelType::ALL.iter().copied().filter(wanted);
    let mut tallies: Vec<_> = levels.map(|level| (level, Tally::default())).collect();
    let mut lines = Vec::new();
    for seed in seeds {
        for (level, tally) in &mut tallies {
            let began = Instant::now();
            let survey = Survey::with_pack(&seed, depth, Some(*level), Arc::clone(pack))?;
            tally.making += began.elapsed();
            tally.floors += 1;
            tally.rooms += survey.rooms().count();
            if let Err(flaw) = survey.check() {
                tally.unsound += 1;
                lines.push(format!(
                    "{}: {flaw}",
                    Floor { seed: seed.clone(), depth, survey }.title()
                ));
            }
        }
    }

    let unsound = lines.len();
    lines.push("level        floors  unsound  rooms  ms each".to_owned());
    for (level, Tally { floors, unsound, rooms, making }) in tallies {
        let (level, rooms) = (level.name(), rooms as f64 / f64::from(floors));
        let ms = making.as_secs_f64() * 1000.0 / f64::from(floors);
        lines.push(format!("{level:<10} {floors:>8} {unsound:>8} {rooms:>6.1} {ms:>8.3}"));
    }
    let written = writeln!(out, "{}", lines.join("\n")).and_then(|()| out.flush());
    // The verdict comes first, so that a closed pipe cannot pass for success.
    ensure!(unsound == 0, "{unsound} floors are unsound");
    Ok(written?)
}
