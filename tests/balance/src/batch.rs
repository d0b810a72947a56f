//! Many games of one kind, and the figures that they give.

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_sdk::protocol::Outcome;
use deepwarren_sim::{FLOORS, Pack};
use rayon::prelude::*;

use crate::game::{self, Record, Team};

/// A run that reaches this floor is a deep one.
const DEEP: u32 = 4;

pub struct Batch(pub Vec<Record>);

/// Of all, in percent.
fn share(part: usize, all: usize) -> f64 {
    100.0 * part as f64 / all.max(1) as f64
}

impl Batch {
    /// The teams take the seeds in turn.
    pub fn play(
        pack: &Arc<Pack>,
        seeds: std::ops::Range<u64>,
        teams: &[Team],
    ) -> anyhow::Result<Self> {
        let first = seeds.start;
        let play =
            |seed| game::play(pack, seed, &teams[(seed - first) as usize % teams.len()], |_, _| {});
        seeds.into_par_iter().map(play).collect::<Result<_, _>>().map(Self)
    }

    pub fn of_class(&self, class: &str) -> Self {
        Self(self.0.iter().filter(|it| it.team.classes[0] == class).cloned().collect())
    }

    fn count(&self, test: impl Fn(&Record) -> bool) -> usize {
        self.0.iter().filter(|it| test(it)).count()
    }

    pub fn won(&self) -> f64 {
        share(self.count(Record::is_won), self.0.len())
    }

    /// Half the width of the 95 % interval of [`Batch::won`], in points.
    pub fn margin(&self) -> f64 {
        1.96 * (self.won() * (100.0 - self.won()) / self.0.len() as f64).sqrt()
    }

    pub fn truncated(&self) -> Vec<&str> {
        let cut = self.0.iter().filter(|it| it.ended.outcome == Outcome::Truncated);
        cut.filter_map(|it| it.ended.seed.as_deref()).collect()
    }

    /// The percent of rounds with an enemy in sight, and of those with two kinds or more.
    pub fn fighting(&self) -> (f64, f64) {
        let sum = |of: fn(&Record) -> u64| self.0.iter().map(of).sum::<u64>() as usize;
        (
            share(sum(|it| it.fighting), sum(|it| it.ended.rounds)),
            share(sum(|it| it.mixed), sum(|it| it.fighting)),
        )
    }

    pub fn median_rounds_won(&self) -> Option<u64> {
        let mut rounds: Vec<_> =
            self.0.iter().filter(|it| it.is_won()).map(|it| it.ended.rounds).collect();
        rounds.sort_unstable();
        rounds.get(rounds.len() / 2).copied()
    }

    /// For each floor, the percent of those who reached it that died there.
    pub fn death_rates(&self) -> Vec<f64> {
        let died =
            |depth| self.count(|it| it.ended.outcome == Outcome::Died && it.ended.depth == depth);
        (1..=FLOORS)
            .map(|depth| share(died(depth), self.count(|it| it.ended.depth >= depth)))
            .collect()
    }

    /// For each floor, the mean health lost and rounds spent by those who got past it.
    pub fn toll(&self) -> Vec<(f64, f64)> {
        let on_floor = |nth: usize| {
            let passed = self.0.iter().filter(|it| it.is_won() || it.floors.len() > nth + 1);
            let passed: Vec<_> = passed.filter_map(|it| it.floors.get(nth)).collect();
            let mean = |sum: f64| sum / passed.len().max(1) as f64;
            (
                mean(passed.iter().map(|it| f64::from(it.0)).sum()),
                mean(passed.iter().map(|it| it.1 as f64).sum()),
            )
        };
        (0..FLOORS as usize).map(on_floor).collect()
    }

    /// Each with its percent of all deaths, the commonest first.
    pub fn causes(&self) -> Vec<(String, f64)> {
        let died = self.0.iter().filter(|it| it.ended.outcome == Outcome::Died);
        ranked(died.map(|it| it.ended.cause.as_deref().unwrap_or("unknown").to_owned()))
    }

    /// Likewise, of the weapon and armour that deep runs ended in.
    pub fn gear(&self) -> Vec<(String, f64)> {
        ranked(self.0.iter().filter(|it| it.ended.depth >= DEEP).map(|it| it.gear.join(" and ")))
    }
}

fn ranked(names: impl Iterator<Item = String>) -> Vec<(String, f64)> {
    let mut counts = BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let all = counts.values().sum();
    let mut ranked: Vec<_> =
        counts.into_iter().map(|(name, count)| (name, share(count, all))).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    ranked
}

#[cfg(test)]
mod tests {
    use deepwarren_bot::Strategy;

    use super::*;

    fn batch(strategy: Strategy, classes: &[&str]) -> Batch {
        let classes = classes.iter().map(|it| it.to_string()).collect();
        Batch::play(&Pack::warren(), 1..5, &[Team { strategy, classes, ignored: vec![] }]).unwrap()
    }

    #[test]
    fn a_partys_games_repeat_exactly() {
        let endings = || {
            let games = batch(Strategy::Novice, &["knight", "ranger"]).0;
            games.into_iter().map(|it| it.ended).collect::<Vec<_>>()
        };
        assert_eq!(endings(), endings());
    }

    #[test]
    fn a_floors_death_rate_is_of_those_who_reached_it() {
        let mut batch = batch(Strategy::Bump, &["knight"]);
        let endings =
            [(Outcome::Died, 2), (Outcome::Died, 2), (Outcome::Died, 4), (Outcome::Won, 6)];
        for (record, (outcome, depth)) in batch.0.iter_mut().zip(endings) {
            (record.ended.outcome, record.ended.depth) = (outcome, depth);
        }
        assert_eq!(
            (batch.won(), batch.death_rates()),
            (25.0, vec![0.0, 50.0, 0.0, 50.0, 0.0, 0.0])
        );
    }
}
