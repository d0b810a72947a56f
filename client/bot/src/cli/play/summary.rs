//! How games ended, in words for a person.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Ended, Outcome};

/// The normal quantile of a 95 % interval.
const Z: f64 = 1.96;

pub fn sentence(game: &Ended) -> String {
    let Ended { depth, rounds, kills, score, .. } = game;
    let outcome = match game.outcome {
        Outcome::Won => "Won".to_owned(),
        Outcome::Died => format!("Died ({})", cause(game)),
        Outcome::Truncated => "Truncated".to_owned(),
        Outcome::Abandoned => "Abandoned".to_owned(),
        _ => "Ended".to_owned(),
    };
    let seed = game.seed.as_ref().map(|seed| format!(", seed {}", printable(seed)));
    let seed = seed.unwrap_or_default();
    format!("{outcome} on floor {depth}: rounds {rounds}, kills {kills}, score {score}{seed}")
}

pub fn table(games: &[Ended]) -> String {
    let with = |outcome| games.iter().filter(move |game| game.outcome == outcome);
    let wins = with(Outcome::Won).count();
    let (low, high) = wilson(wins, games.len());
    let share = 100.0 * wins as f64 / games.len() as f64;
    let deepest = games.iter().map(|game| game.depth).max().unwrap_or(1);
    let on_floor = |depth| with(Outcome::Died).filter(|game| game.depth == depth).count();
    let floors = (1..=deepest).map(|depth| format!("{depth}: {}", on_floor(depth)));

    let mut causes = BTreeMap::<_, usize>::new();
    with(Outcome::Died).for_each(|game| *causes.entry(cause(game)).or_default() += 1);
    let mut causes = Vec::from_iter(causes);
    causes.sort_by_key(|&(_, deaths)| Reverse(deaths));

    let rows = [
        ("Games", games.len().to_string()),
        ("Won", format!("{wins} ({share:.1} %; 95 % interval {low:.1} to {high:.1} %)")),
        ("Died", with(Outcome::Died).count().to_string()),
        ("Truncated", with(Outcome::Truncated).count().to_string()),
        ("Deaths by floor", list(floors)),
        ("Causes of death", list(causes.iter().map(|(cause, deaths)| format!("{cause} {deaths}")))),
        ("Rounds, all games", spread(games.iter())),
        ("Rounds, won games", spread(with(Outcome::Won))),
    ];
    rows.map(|(label, value)| format!("{label:<19}{value}\n")).concat()
}

/// Wilson's score interval, in percent. Unlike the normal one it holds near no wins and all wins.
fn wilson(wins: usize, games: usize) -> (f64, f64) {
    let (wins, games) = (wins as f64, games as f64);
    let margin = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    let bound =
        |side: f64| (100.0 * (wins + Z * Z / 2.0 + side * margin) / (games + Z * Z)).max(0.0);
    (bound(-1.0), bound(1.0))
}

fn cause(game: &Ended) -> String {
    printable(game.cause.as_deref().unwrap_or("unknown"))
}

fn list(entries: impl Iterator<Item = String>) -> String {
    entries.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "none".to_owned())
}

fn spread<'a>(games: impl Iterator<Item = &'a Ended>) -> String {
    let mut rounds: Vec<_> = games.map(|game| game.rounds).collect();
    rounds.sort_unstable();
    match rounds.first().zip(rounds.last()) {
        Some((least, most)) => {
            format!("median {}, from {least} to {most}", rounds[rounds.len() / 2])
        }
        None => "none".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(outcome: Outcome, depth: u32, rounds: u64, cause: Option<&'static str>) -> Ended {
        let mut ended = Ended::new(outcome, depth, rounds, 0, 0);
        ended.cause = cause.map(Into::into);
        ended
    }

    #[test]
    fn the_interval_is_wilsons_even_with_no_wins() {
        let rounded = |(low, high): (f64, f64)| format!("{low:.1} {high:.1}");
        assert_eq!(rounded(wilson(50, 100)), "40.4 59.6");
        assert_eq!(rounded(wilson(0, 10)), "0.0 27.8");
        assert_eq!(rounded(wilson(10, 10)), "72.2 100.0");
    }

    #[test]
    fn the_table_counts_floors_and_puts_the_commonest_cause_first() {
        let games = [
            game(Outcome::Won, 3, 900, None),
            game(Outcome::Died, 1, 100, Some("archer")),
            game(Outcome::Died, 3, 500, Some("goblin")),
            game(Outcome::Died, 3, 600, Some("goblin")),
            game(Outcome::Truncated, 2, 1000, None),
        ];
        let expected = "\
Games              5
Won                1 (20.0 %; 95 % interval 3.6 to 62.4 %)
Died               3
Truncated          1
Deaths by floor    1: 1, 2: 0, 3: 2
Causes of death    goblin 2, archer 1
Rounds, all games  median 600, from 100 to 1000
Rounds, won games  median 900, from 900 to 900
";
        assert_eq!(table(&games), expected);
    }

    #[test]
    fn a_servers_words_cannot_steer_the_terminal() {
        let mut ended = game(Outcome::Died, 1, 1, Some("\x1b[2J"));
        ended.seed = Some("\x07".into());
        assert!(!sentence(&ended).contains(char::is_control));
    }
}
