//! How the pages put numbers, times, endings and links.

use deepwarren_art::{HEROES, class_hero};
use deepwarren_protocol::{Catalog, DEFAULT_PACK, Ended, Finish, HazardKind, Outcome};
use maud::{Markup, html};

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
pub(super) fn fate(ending: &Ended, catalog: &Catalog) -> String {
    let cause = match (ending.outcome, ending.cause.as_deref()) {
        (Outcome::Won, _) => return catalog.phrases.won.clone(),
        (Outcome::Abandoned, _) => return "Gave up".to_owned(),
        (_, None) => return "Lost with the party".to_owned(),
        (_, Some(cause)) if cause == HazardKind::Fire.name() => return "Burned".to_owned(),
        (_, Some(cause)) => cause,
    };
    let other = || [&catalog.items, &catalog.statuses].into_iter().find_map(|it| it.get(cause));
    match (catalog.monsters.get(cause), other()) {
        (Some(monster), _) => format!("Slain by {}", monster.counted(1)),
        (_, other) => format!("Died: {}", other.map_or(cause, |it| &it.name)),
    }
}

/// A tag for any pack but the one that needs no asking for.
pub(super) fn pack_tag(pack: &str) -> Markup {
    html! { @if !pack.is_empty() && pack != DEFAULT_PACK { " " span.tag { (pack) } } }
}

/// The hero's picture, from the front page. As in the game, it goes by its class, or else its id.
pub(super) fn portrait(finish: &Finish) -> String {
    let by_id = finish.hero.0.wrapping_sub(1) as usize % HEROES.len();
    let by_class = finish.ending.class.as_deref().and_then(class_hero);
    format!("assets/art/heroes/{}.png", by_class.unwrap_or(by_id))
}

pub(super) fn link<const N: usize>(page: &str, query: [(&str, &str); N]) -> String {
    format!(
        "{page}?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish()
    )
}
