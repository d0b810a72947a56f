//! Writes each finished run into the chronicle, and lists it.

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Catalog, Ended, Outcome};
use web_time::SystemTime;

use super::App;
use super::menu::{MenuAction, Row};
use crate::files::{PastRun, Tally};
use crate::play::{Tone, words};

const DAY: u32 = 24 * 60 * 60;

impl App {
    /// A practice counts for nothing, since its seed may be known.
    pub(super) fn record_run(&mut self, ended: &Ended) {
        let Some(play) = self.play.as_mut().filter(|it| it.playback.is_none()) else { return };
        let (catalog, Some(hero)) = (play.game.catalog(), play.game.hero()) else { return };
        let class = hero.class.as_deref().unwrap_or("hero");
        let before = self.chronicle.value.tally(catalog.base(), class);
        let run = PastRun {
            pack: printable(catalog.base()),
            class: printable(class),
            rung: catalog.rung(),
            won: ended.outcome == Outcome::Won,
            depth: ended.depth,
            rounds: ended.rounds.try_into().unwrap_or(u32::MAX),
            kills: ended.kills,
            score: ended.score,
            fate: printable(&match (ended.outcome, &ended.cause) {
                (Outcome::Won, _) => "won".to_owned(),
                (Outcome::Died, Some(cause)) => format!("felled {}", words::cause(catalog, cause)),
                (Outcome::Died, None) => "fell with the party".to_owned(),
                _ => "given up".to_owned(),
            }),
            ended: today(),
        };
        if ended.run.is_none() || ended.undone || ended.rounds == 0 {
            return play.recap.standing =
                best(&before).map(|it| (Tone::Plain, it)).into_iter().collect();
        }
        let saved = self.chronicle.change(|chronicle| chronicle.record(&run));
        play.recap.standing =
            standing(&run, &before, &self.chronicle.value.tally(&run.pack, &run.class), catalog);
        self.report(saved);
    }

    pub(super) fn chronicle_rows(&self) -> Vec<Row> {
        let chronicle = &self.chronicle.value;
        let title =
            |class: &str, pack: &str| printable(&format!("{}, {pack}", words::capital(class)));
        let tallies = chronicle.classes.iter().map(|it| {
            let rung =
                (it.open_rung > 1).then(|| format!(" It has won on rung {}.", it.open_rung - 1));
            let about = best(it).unwrap_or_default() + &rung.unwrap_or_default();
            let note = format!("{} won of {}", it.wins, it.runs);
            Row::new(title(&it.class, &it.pack), MenuAction::None, about).noting(note)
        });
        let runs = chronicle.runs.iter().map(|it| {
            let rung = if it.rung > 0 { format!(", rung {}", it.rung) } else { String::new() };
            let when = match today().saturating_sub(it.ended) / DAY {
                0 => "In the last day".to_owned(),
                days => format!("{} ago", words::quantity("day", days)),
            };
            let about = format!(
                "{when}, in {}{rung}: {} on floor {}, after {} and {}.",
                it.pack,
                it.fate,
                it.depth,
                words::quantity("round", it.rounds),
                words::quantity("kill", it.kills)
            );
            let label = printable(&format!("· {}, {}", words::capital(&it.class), it.fate));
            Row::new(label, MenuAction::None, printable(&about))
                .noting(format!("floor {} · {}", it.depth, it.score))
        });
        tallies.chain(runs).collect()
    }
}

fn today() -> u32 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().try_into().unwrap_or(u32::MAX)
}

fn best(tally: &Tally) -> Option<String> {
    let Tally { class, best_score, deepest, runs, .. } = tally;
    (*runs > 0).then(|| {
        printable(&format!(
            "Your best as {} {class}: score {best_score}, floor {deepest}.",
            words::article(class)
        ))
    })
}

fn standing(
    run: &PastRun,
    before: &Tally,
    after: &Tally,
    catalog: &Catalog,
) -> Vec<(Tone, String)> {
    let class = format!("{} {}", words::article(&run.class), run.class);
    let record = match best(before) {
        None => (Tone::Plain, format!("Your first run as {class}.")),
        Some(_) if run.score > before.best_score => {
            (Tone::Good, format!("Your best yet as {class}! It was {}.", before.best_score))
        }
        Some(best) => (Tone::Plain, best),
    };
    let opened = catalog.rungs.get(before.open_rung).filter(|_| after.open_rung > before.open_rung);
    let opened = opened.map(|it| {
        (
            Tone::Notable,
            printable(&format!(
                "Rung {} is open to the {}: {}.",
                after.open_rung, run.class, it.name
            )),
        )
    });
    [record].into_iter().chain(opened).collect()
}
