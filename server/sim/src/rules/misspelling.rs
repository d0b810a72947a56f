//! What to tell a host who has written a key that does not exist.

use toml::Table;

use super::overrides::{dotted, list_keys};

/// More of a key than this would bury the advice.
const QUOTED_CHARS: usize = 40;

/// `key` was found in `section`, which has only the keys of `allowed`.
pub(super) fn explain_unknown_key(
    key: &str,
    section: &str,
    allowed: &Table,
    all: &Table,
) -> String {
    let quoted: String = key.chars().take(QUOTED_CHARS).flat_map(char::escape_debug).collect();
    let key = key.to_lowercase();
    let advice = if let [home] = &homes(&key, "", all)[..] {
        format!("it belongs {}", place(home))
    } else if let Some(meant) = nearest(&key, allowed) {
        format!("did you mean `{meant}`?")
    } else {
        format!("the keys there are {}", list_keys(allowed))
    };
    format!("there is no key `{quoted}` {}: {advice}", place(section))
}

fn nearest<'a>(key: &str, allowed: &'a Table) -> Option<&'a String> {
    let edits = allowed.keys().map(|known| (strsim::osa_distance(key, known), known));
    edits.filter(|(edits, known)| *edits <= known.len().div_ceil(3)).min().map(|(_, known)| known)
}

/// The sections that have `key`.
fn homes(key: &str, section: &str, table: &Table) -> Vec<String> {
    let inner = table.iter().filter_map(|(name, value)| Some((name, value.as_table()?)));
    let inner = inner.flat_map(|(name, table)| homes(key, &dotted(section, name), table));
    table.contains_key(key).then(|| section.to_owned()).into_iter().chain(inner).collect()
}

fn place(section: &str) -> String {
    if section.is_empty() { "at the top of the file".to_owned() } else { format!("in [{section}]") }
}
