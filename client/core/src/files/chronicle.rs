//! The player's finished runs, and for each class its wins and its best. The file only grows.

use serde::{Deserialize, Serialize};

const RUNS: usize = 100;
/// Of a class in a pack. One more forgets the one played longest ago.
const TALLIES: usize = 60;
/// Of what a server names, so that the file stays within its limit.
const WORD_BYTES: usize = 64;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Chronicle {
    /// The latest played first.
    pub classes: Vec<Tally>,
    /// The latest first.
    pub runs: Vec<PastRun>,
    #[serde(flatten)]
    newer: toml::Table,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PastRun {
    /// For a rung, the pack that it is made from.
    pub pack: String,
    pub class: String,
    pub rung: usize,
    pub won: bool,
    pub depth: u32,
    pub rounds: u32,
    pub kills: u32,
    pub score: u32,
    /// How it ended, such as `felled by a goblin`.
    pub fate: String,
    /// Seconds since 1970.
    pub ended: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub pack: String,
    pub class: String,
    pub runs: u32,
    pub wins: u32,
    pub best_score: u32,
    pub deepest: u32,
    /// The highest that it may play: one above the highest that it has won.
    pub open_rung: usize,
}

impl Chronicle {
    pub fn tally(&self, pack: &str, class: &str) -> Tally {
        let found = self.classes.iter().find(|it| it.pack == pack && it.class == class);
        found.cloned().unwrap_or(Tally {
            pack: pack.into(),
            class: class.into(),
            ..Tally::default()
        })
    }

    /// A win on a friend's higher rung opens one more, and not all below it.
    pub fn record(&mut self, run: &PastRun) {
        let mut run = run.clone();
        for word in [&mut run.pack, &mut run.class, &mut run.fate] {
            word.truncate(word.floor_char_boundary(WORD_BYTES));
        }
        let mut tally = self.tally(&run.pack, &run.class);
        self.classes.retain(|it| *it != tally);
        tally.runs = tally.runs.saturating_add(1);
        tally.wins = tally.wins.saturating_add(run.won.into());
        (tally.best_score, tally.deepest) =
            (tally.best_score.max(run.score), tally.deepest.max(run.depth));
        tally.open_rung += usize::from(run.won && run.rung >= tally.open_rung);
        self.classes.insert(0, tally);
        self.classes.truncate(TALLIES);
        self.runs.insert(0, run);
        self.runs.truncate(RUNS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{TomlFile, memory};

    fn run(class: &str, rung: usize, won: bool, score: u32) -> PastRun {
        PastRun {
            pack: "warren".into(),
            class: class.into(),
            rung,
            won,
            score,
            ..PastRun::default()
        }
    }

    #[test]
    fn a_win_on_the_highest_open_rung_opens_one_more_for_that_class_alone() {
        let mut chronicle = Chronicle::default();
        let mut after = |run: PastRun| {
            chronicle.record(&run);
            ["knight", "dwarf"].map(|class| chronicle.tally("warren", class).open_rung)
        };
        assert_eq!(after(run("knight", 0, false, 300)), [0, 0]);
        assert_eq!(after(run("knight", 0, true, 2000)), [1, 0]);
        assert_eq!(after(run("knight", 0, true, 1900)), [1, 0]);
        assert_eq!(after(run("dwarf", 5, true, 1900)), [1, 1]);
        let Tally { runs, wins, best_score, .. } = chronicle.tally("warren", "knight");
        assert_eq!((runs, wins, best_score), (3, 2, 2000));
    }

    #[test]
    fn a_full_chronicle_of_the_longest_words_can_still_be_read() {
        let (disk, mut complaints) = (memory::disk(), Vec::new());
        let mut file = TomlFile::<Chronicle>::open(disk.clone(), "c.toml".into(), &mut complaints);
        let fill = |chronicle: &mut Chronicle| {
            for nth in 0..300 {
                let word = format!("{nth}{}", "龍".repeat(99));
                let long = PastRun {
                    pack: word.clone(),
                    fate: word.clone(),
                    ..run(&word, 0, true, u32::MAX)
                };
                chronicle.record(&long);
            }
        };
        file.change(fill).unwrap();
        assert!(disk.read("c.toml".as_ref(), usize::MAX).unwrap().len() < 64 * 1024);
        let read = TomlFile::<Chronicle>::open(disk, "c.toml".into(), &mut complaints).value;
        assert_eq!((read.runs.len(), read.classes.len(), complaints.len()), (RUNS, TALLIES, 0));
    }
}
