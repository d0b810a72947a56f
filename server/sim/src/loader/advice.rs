//! Turns a fault into the line that its author should look at, and what to do there.

use deepwarren_protocol::limits::is_unprintable;

use super::PackError;
use super::extend::Removed;
use super::source::{Source, dotted};
use crate::content::conflicts::Conflict;
use crate::content::ids::missing;
use crate::content::labels::LABELLED;
use crate::content::names::{nearest, quoted};
use crate::content::pack::{Fault, TOP_LABELS};

/// A message quotes the file at fault, but not at any length.
const CAUSE_CHARS: usize = 500;

pub(super) fn explain(fault: Fault, source: &Source) -> PackError {
    let (line, cause) = match fault {
        Fault::Conflict(Conflict { keys, cause }) => {
            let around = || keys.iter().map(|key| source.line_of(key)).max();
            (source.last_line_among(&keys).or_else(around).unwrap_or(1), cause)
        }
        Fault::Value { key, cause } => (source.line_of(&key), reword(&key, &cause)),
    };
    let cause = cause.chars().filter(|&c| !is_unprintable(c)).take(CAUSE_CHARS).collect();
    PackError { line, cause }
}

/// What still names a removed row is mostly inherited, so it is the removal that has a line.
pub(super) fn explain_removal(
    fault: &Fault,
    removed: &[Removed],
    source: &Source,
) -> Option<PackError> {
    let Fault::Value { key, cause } = fault else { return None };
    let (section, id) = removed.iter().find(|(it, id)| cause.starts_with(&missing(it, id)))?;
    let row = dotted(section, id);
    let cause =
        format!("`{row}` is removed, but `{key}` still names it: change or remove that too");
    Some(PackError { line: source.line_of(&row), cause })
}

/// Says what serde has said in the words of a pack.
fn reword(key: &str, cause: &str) -> String {
    // Serde puts the word at fault and then each that it expected between backticks.
    let mut words = cause.split('`').skip(1).step_by(2);
    let word = words.next().unwrap_or_default();
    let parent = key.strip_suffix(word).map_or(key, |parent| parent.trim_end_matches('.'));
    if cause.starts_with("unknown field") {
        let known: Vec<_> = words.chain(unlisted_keys(parent)).collect();
        format!("there is no key `{}` {}: {}", quoted(word), place(parent), advise(word, &known))
    } else if cause.starts_with("unknown variant") {
        let advice = advise(word, &words.collect::<Vec<_>>());
        format!("`{parent}` cannot be `{}`: {advice}", quoted(word))
    } else if cause.starts_with("missing field") {
        let remedy = match key.split('.').count() {
            _ if key.is_empty() => ", unless the pack `extends` another",
            2 => ", unless the row is `like` another",
            _ => "",
        };
        format!("`{word}` is needed {}{remedy}", place(key))
    } else if cause.contains("unit variant, expected") {
        format!("`{key}` needs its details: write it as a table, such as {{ strike = {{}} }}")
    } else {
        let cause = cause.replace("i64", "a whole number").replace("a sequence", "a list");
        let table =
            cause.split_once("expected struct ").map(|it| format!("{}expected a table", it.0));
        format!("`{key}`: {}", table.unwrap_or(cause))
    }
}

fn advise(word: &str, known: &[&str]) -> String {
    match nearest(&word.to_lowercase(), known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the choices are {}", known.join(", ")),
    }
}

/// The keys of a table that are taken out before serde reads it.
fn unlisted_keys(table: &str) -> Vec<&'static str> {
    match table.split('.').collect::<Vec<_>>()[..] {
        [""] => TOP_LABELS.into_iter().filter(|&it| it != "rung_of").chain(["extends"]).collect(),
        ["hero"] => vec!["name", "about"],
        [section, _] => LABELLED
            .iter()
            .find(|it| it.0 == section)
            .map_or(Vec::new(), |it| [&["like", "remove", "name", "about"], it.1].concat()),
        [_, _, "rules", _] => vec!["remove"],
        _ => Vec::new(),
    }
}

pub(crate) fn place(section: &str) -> String {
    if section.is_empty() { "at the top of the file".to_owned() } else { format!("in [{section}]") }
}
