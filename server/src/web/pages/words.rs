//! How the pages put numbers, times, endings and links.

use deepwarren_art::HEROES;
use deepwarren_protocol::{Ended, Finish, Outcome};

use crate::storage;

/// `1 round` or `2 rounds`.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn ago(time: i64) -> String {
    let minutes = (storage::now() - time).max(0) as u64 / 60;
    let span = match minutes {
        0 => return "just now".to_owned(),
        1..60 => count(minutes, "minute"),
        60..1440 => count(minutes / 60, "hour"),
        _ => count(minutes / 1440, "day"),
    };
    format!("{span} ago")
}

/// What became of one hero.
pub(super) fn fate(ending: &Ended) -> String {
    let cause = ending.cause.as_ref().map(|kind| kind.replace('_', " "));
    match (ending.outcome, cause.as_deref()) {
        (Outcome::Won, _) => "Won the crown".to_owned(),
        (Outcome::Abandoned, _) => "Gave up".to_owned(),
        (_, Some("fire")) => "Burned".to_owned(),
        (_, Some("king")) => "Slain by the Goblin King".to_owned(),
        (_, Some(foe)) if foe.starts_with(['a', 'e', 'i', 'o', 'u']) => {
            format!("Slain by an {foe}")
        }
        (_, Some(foe)) => format!("Slain by a {foe}"),
        (_, None) => "Lost with the party".to_owned(),
    }
}

/// The hero's picture, from the front page. It is the one that the game draws for that id.
pub(super) fn portrait(finish: &Finish) -> String {
    format!("assets/art/heroes/{}.png", finish.hero.0.wrapping_sub(1) as usize % HEROES.len())
}

pub(super) fn link(page: &str, query: [(&str, &str); 2]) -> String {
    format!(
        "{page}?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish()
    )
}
