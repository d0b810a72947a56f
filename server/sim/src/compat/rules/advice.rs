//! What to tell a host who has written a key that does not exist, or the wrong kind of value.

use toml::{Table, Value};

use crate::content::names::{nearest, quoted};
use crate::loader::advice::place;
use crate::loader::source::dotted;

/// `key` was found in `section`, which has only the keys of `allowed`.
pub(super) fn unknown_key(key: &str, section: &str, allowed: &Table, all: &Table) -> String {
    let (quoted, key) = (quoted(key), key.to_lowercase());
    let advice = if let [home] = &homes(&key, "", all)[..] {
        format!("it belongs {}", place(home))
    } else if let Some(meant) = nearest(&key, allowed.keys().map(String::as_str)) {
        format!("did you mean `{meant}`?")
    } else {
        format!("the keys there are {}", list_keys(allowed))
    };
    format!("there is no key `{quoted}` {}: {advice}", place(section))
}

pub(super) fn wrong_kind(key: &str, model: &Value) -> String {
    let kind = match model {
        Value::Table(table) => format!("a table, with any of the keys {}", list_keys(table)),
        Value::Integer(_) => format!("a whole number, such as {model}"),
        _ => format!("a list, such as {model}"),
    };
    format!("`{key}` takes {kind}")
}

/// The sections that have `key`.
fn homes(key: &str, section: &str, table: &Table) -> Vec<String> {
    let inner = table.iter().filter_map(|(name, value)| Some((name, value.as_table()?)));
    let inner = inner.flat_map(|(name, table)| homes(key, &dotted(section, name), table));
    table.contains_key(key).then(|| section.to_owned()).into_iter().chain(inner).collect()
}

fn list_keys(table: &Table) -> String {
    let mut keys: Vec<_> = table.keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys.join(", ")
}
