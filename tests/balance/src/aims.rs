//! The aims, each measured and printed as a row of a table.

use std::ops::{Range, RangeBounds};
use std::sync::Arc;

use deepwarren_bot::{Skill, Strategy};
use deepwarren_sim::Pack;

use crate::batch::Batch;
use crate::game::Team;
use crate::trace::{first_few, list};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Each strategy alone
    Solo,
    /// What each skill is worth
    Skills,
    /// Parties of two, three and four
    Parties,
}

/// Every party of so many different classes.
pub fn parties(pack: &Pack, size: u32) -> Vec<Vec<String>> {
    let mut classes: Vec<_> = pack.catalog().classes.iter().collect();
    classes.sort_by_key(|(_, row)| row.index);
    classes.truncate(8);
    let party = |set: u32| {
        classes.iter().zip(0..).filter(|it| set >> it.1 & 1 == 1).map(|it| it.0.0.clone()).collect()
    };
    (0..1u32 << classes.len()).filter(|set| set.count_ones() == size).map(party).collect()
}

struct Survey<'a> {
    pack: &'a Arc<Pack>,
    seeds: Range<u64>,
    are_met: bool,
    truncated: usize,
}

/// Returns whether all are met.
pub fn measure(pack: &Arc<Pack>, seeds: Range<u64>, parts: &[Part]) -> anyhow::Result<bool> {
    let (mut survey, wants) = (Survey { pack, seeds, are_met: true, truncated: 0 }, |part| {
        parts.is_empty() || parts.contains(&part)
    });
    println!("| Measure | Aim | Measured | Met |\n|---|---|---|---|");
    if wants(Part::Solo) || wants(Part::Skills) {
        let tactician = survey.play(Strategy::Tactician, 1, &[])?;
        if wants(Part::Solo) {
            survey.solo(&tactician)?;
        }
        if wants(Part::Skills) {
            survey.skills(&tactician)?;
        }
    }
    if wants(Part::Parties) {
        survey.parties()?;
    }
    println!("\n{} games were cut short, and count as lost.", survey.truncated);
    Ok(survey.are_met)
}

impl Survey<'_> {
    fn play(&mut self, strategy: Strategy, size: u32, ignored: &[Skill]) -> anyhow::Result<Batch> {
        let team = |classes| Team { strategy, classes, ignored: ignored.to_vec() };
        let teams: Vec<_> = parties(self.pack, size).into_iter().map(team).collect();
        anyhow::ensure!(!teams.is_empty(), "this pack has fewer than {size} classes");
        // A party's game takes that much longer.
        let games = (self.seeds.end - self.seeds.start).div_ceil(u64::from(size.max(2) - 1));
        let batch = Batch::play(self.pack, self.seeds.start..self.seeds.start + games, &teams)?;
        self.truncated += batch.truncated().len();
        Ok(batch)
    }

    fn row(&mut self, measure: &str, aim: &str, measured: &str, is_met: bool) {
        self.are_met &= is_met;
        println!("| {measure} | {aim} | {measured} | {} |", if is_met { "yes" } else { "**no**" });
    }

    fn wins(&mut self, who: &str, aim: &str, within: impl RangeBounds<f64>, batch: &Batch) {
        let measured = format!("{:.1} % ± {:.1}", batch.won(), batch.margin());
        self.row(&format!("{who} wins"), aim, &measured, within.contains(&batch.won()));
    }

    fn solo(&mut self, tactician: &Batch) -> anyhow::Result<()> {
        let (fighting, mixed) = tactician.fighting();
        self.row(
            "Rounds with an enemy in sight",
            "45 % or more",
            &format!("{fighting:.1} %"),
            fighting >= 45.0,
        );
        self.row(
            "Of those, with two kinds or more",
            "half or more",
            &format!("{mixed:.1} %"),
            mixed >= 50.0,
        );
        let rounds = tactician.median_rounds_won().unwrap_or(0);
        self.row(
            "Median rounds of a won solo run",
            "1,200–1,800",
            &rounds.to_string(),
            (1200..=1800).contains(&rounds),
        );
        let (bump, novice) =
            (self.play(Strategy::Bump, 1, &[])?, self.play(Strategy::Novice, 1, &[])?);
        self.wins("`bump`", "under 3 %", ..3.0, &bump);
        self.wins("`novice`", "5–20 %", 5.0..=20.0, &novice);
        self.wins("`tactician`", "35–55 %", 35.0..=55.0, tactician);

        let classes: Vec<_> = parties(self.pack, 1)
            .concat()
            .into_iter()
            .map(|it| (tactician.of_class(&it).won(), it))
            .collect();
        let [best, worst] = [f64::max, f64::min]
            .map(|pick| classes.iter().map(|it| it.0).reduce(pick).unwrap_or(0.0));
        let each = list(classes.iter().map(|(won, class)| format!("{class} {won:.0}")));
        self.row(
            "The best class less the worst",
            "12 points at most",
            &format!("{:.1} ({each})", best - worst),
            best - worst <= 12.0,
        );
        let gear = tactician.gear();
        self.row(
            "Deep runs that end in the commonest gear",
            "under 20 %",
            &first_few(&gear, 1),
            gear.first().is_some_and(|it| it.1 < 20.0),
        );
        for (who, batch) in [("`novice`", &novice), ("`tactician`", tactician)] {
            let (rates, causes) = (batch.death_rates(), batch.causes());
            let is_gentle = rates[1..].windows(2).all(|pair| pair[1] <= 2.0 * pair[0]);
            let measured = list(rates.iter().map(|it| format!("{it:.1}")));
            self.row(
                &format!("Each floor's death rate, {who}"),
                "from floor 3, at most twice the one before",
                &format!("{measured} %"),
                is_gentle,
            );
            self.row(
                &format!("The commonest causes of death, {who}"),
                "none over a quarter",
                &first_few(&causes, 3),
                causes.iter().all(|it| it.1 <= 25.0),
            );
        }
        Ok(())
    }

    fn skills(&mut self, tactician: &Batch) -> anyhow::Result<()> {
        for &skill in Skill::ALL.iter().filter(|&&it| it != Skill::Teamwork) {
            let without = self.play(Strategy::Tactician, 1, &[skill])?;
            self.lead(&format!("Wins lost by ignoring {skill}"), 5.0, tactician, &without);
        }
        Ok(())
    }

    fn lead(&mut self, measure: &str, least: f64, with: &Batch, without: &Batch) {
        let (lead, margin) = (with.won() - without.won(), with.margin().hypot(without.margin()));
        self.row(
            measure,
            &format!("{least} points or more"),
            &format!("{lead:.1} ± {margin:.1}"),
            lead >= least,
        );
    }

    fn parties(&mut self) -> anyhow::Result<()> {
        let (pairs, apart) = (
            self.play(Strategy::Tactician, 2, &[])?,
            self.play(Strategy::Tactician, 2, &[Skill::Teamwork])?,
        );
        self.lead("Two classes, over two who never call out or combine", 10.0, &pairs, &apart);
        self.wins("A party of two", "35–65 %", 35.0..=65.0, &pairs);
        for (size, who) in [(3, "A party of three"), (4, "A party of four")] {
            let batch = self.play(Strategy::Tactician, size, &[])?;
            self.wins(who, "35–65 %", 35.0..=65.0, &batch);
        }
        Ok(())
    }
}
