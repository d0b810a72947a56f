//! Lays a pack's own keys over those of the pack that it `extends`, and each row's over the one
//! that it is `like`. The result needs no other pack or file.

use std::sync::Arc;

use deepwarren_protocol::DEFAULT_PACK;
use toml::{Table, Value};

use super::PackArt;
use super::source::dotted;
use crate::content::ids::missing;
use crate::content::labels::LABELLED;
use crate::content::names::quoted;
use crate::content::pack::{Fault, Pack};

/// A row that a pack removes: its section and its id.
pub(super) type Removed = (&'static str, String);

/// What a row says of itself alone, and so does not pass on to one that is like it.
const OWN_KEYS: [&str; 3] = ["name", "article", "plural"];

fn refuse<T>(key: impl Into<String>, cause: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Value { key: key.into(), cause: cause.into() })
}

pub(super) fn resolve(
    mut own: Table,
    bases: &[Arc<Pack>],
    art: &dyn PackArt,
) -> Result<(Table, Vec<Removed>), Fault> {
    if !own.contains_key("name") {
        return refuse("name", "a pack needs one, as in name = \"rats\"");
    }
    let mut document = match own.remove("extends") {
        Some(name) => base(&name, bases)?,
        None => Table::new(),
    };
    if own.contains_key("rung_of") {
        return refuse("rung_of", "only the game sets it");
    }
    // Rungs may name what this pack removes.
    document.retain(|key, _| !["about", "rungs"].contains(&key));
    let is_classic = own["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(DEFAULT_PACK));
    if !is_classic {
        let usual = toml::toml! { courtesy = true stride = 3 share_maps = true };
        document.entry("party").or_insert(usual.into());
    }
    let removed = lay_keys(&mut document, own, art)?;
    Ok((document, removed))
}

pub(super) fn lay_keys(
    document: &mut Table,
    own: Table,
    art: &dyn PackArt,
) -> Result<Vec<Removed>, Fault> {
    let mut removed = Vec::new();
    for (key, value) in own {
        match (LABELLED.iter().find(|(section, _)| *section == key), value) {
            (Some(&(section, _)), Value::Table(rows)) => {
                let into = table_at(document, section);
                removed.extend(
                    lay_rows(into, rows, section, art)?.into_iter().map(|it| (section, it)),
                );
            }
            (_, value) => lay(document, key, value),
        }
    }
    Ok(removed)
}

fn base(name: &Value, bases: &[Arc<Pack>]) -> Result<Table, Fault> {
    let name = name.as_str().unwrap_or_default();
    let Some(base) = bases.iter().find(|base| base.name().eq_ignore_ascii_case(name)) else {
        let known: Vec<_> = bases.iter().map(|base| base.name()).collect();
        let cause = format!(
            "it must name a pack that is built in or given before this one ({})",
            known.join(", ")
        );
        return refuse("extends", cause);
    };
    Ok(base.document.clone())
}

/// Returns the ids of the rows that were removed.
fn lay_rows(
    rows: &mut Table,
    own: Table,
    section: &str,
    art: &dyn PackArt,
) -> Result<Vec<String>, Fault> {
    let mut removed = Vec::new();
    for (id, row) in own {
        let key = dotted(section, &id);
        let Value::Table(mut row) = row else { return refuse(key, "a row is a table of keys") };
        if is_removal(&mut row, &key, rows.contains_key(&id))? {
            removed.push(id);
            continue;
        }
        if let Some(model) = row.remove("like") {
            let copy = copy_of(rows, &model, section);
            rows.insert(id.clone(), copy.or_else(|cause| refuse(dotted(&key, "like"), cause))?);
        }
        bring_art(&mut row, section, &key, art)?;
        lay_row(table_at(rows, &id), row, &key)?;
    }
    // Last, so that a row can be like one that it replaces.
    rows.retain(|id, _| !removed.iter().any(|gone| gone == id));
    Ok(removed)
}

/// Takes the key `remove` out of a row or a rule.
fn is_removal(own: &mut Table, key: &str, exists: bool) -> Result<bool, Fault> {
    match own.remove("remove") {
        None | Some(Value::Boolean(false)) => Ok(false),
        Some(Value::Boolean(true)) if !exists => refuse(key, "there is none of that id to remove"),
        Some(Value::Boolean(true)) if own.is_empty() => Ok(true),
        Some(Value::Boolean(true)) => refuse(key, "what is removed can have no other key"),
        Some(_) => refuse(dotted(key, "remove"), "it must be true or false"),
    }
}

fn copy_of(rows: &Table, model: &Value, section: &str) -> Result<Value, String> {
    let id = model.as_str().ok_or("it must be the id of another row")?.to_lowercase();
    let row = rows.get(&id).and_then(Value::as_table);
    let advice = if rows.is_empty() { ", and the pack `extends` none that has it" } else { "" };
    let mut row = row.cloned().ok_or_else(|| missing(section, &id) + " above this row" + advice)?;
    row.retain(|key, _| !OWN_KEYS.contains(&key));
    if LABELLED.iter().any(|(it, keys)| *it == section && keys.contains(&"look")) {
        row.entry("look").or_insert(id.into());
    }
    Ok(row.into())
}

/// Puts the picture in place of a sprite's path.
fn bring_art(row: &mut Table, section: &str, key: &str, art: &dyn PackArt) -> Result<(), Fault> {
    if let Some(Value::String(look)) = row.get("look") {
        let checked = art.check_look(section, &look.to_lowercase());
        checked.or_else(|cause| refuse(dotted(key, "look"), cause))?;
    }
    if let Some(Value::String(path)) = row.get_mut("sprite") {
        let cause = |cause| format!("cannot use \"{}\": {cause}", quoted(path));
        *path = art.sprite(path).or_else(|it| refuse(dotted(key, "sprite"), cause(it)))?;
    }
    Ok(())
}

fn lay_row(row: &mut Table, own: Table, key: &str) -> Result<(), Fault> {
    if own.contains_key("look") {
        row.remove("sprite");
    }
    for (name, value) in own {
        match value {
            Value::Table(rules) if name == "rules" => {
                lay_rules(table_at(row, "rules"), rules, &dotted(key, "rules"))?;
            }
            value => lay(row, name, value),
        }
    }
    Ok(())
}

/// New rules go ahead of the inherited, whose last mostly applies whatever the case.
fn lay_rules(rules: &mut Table, own: Table, key: &str) -> Result<(), Fault> {
    let mut new = Table::new();
    for (id, mut rule) in own {
        let is_inherited = rules.contains_key(&id);
        if let Value::Table(rule) = &mut rule
            && is_removal(rule, &dotted(key, &id), is_inherited)?
        {
            rules.remove(&id);
        } else {
            lay(if is_inherited { rules } else { &mut new }, id, rule);
        }
    }
    new.extend(std::mem::take(rules));
    *rules = new;
    Ok(())
}

/// A table is laid over another key by key. Anything else is replaced whole, and so is a shape.
fn lay(into: &mut Table, key: String, value: Value) {
    match (into.get_mut(&key), value) {
        (Some(Value::Table(under)), Value::Table(over)) if key != "shape" => {
            over.into_iter().for_each(|(key, value)| lay(under, key, value));
        }
        (_, value) => drop(into.insert(key, value)),
    }
}

/// The table at `key`, in place of anything else that is there.
fn table_at<'a>(parent: &'a mut Table, key: &str) -> &'a mut Table {
    let value = parent.entry(key).or_insert(Table::new().into());
    if !value.is_table() {
        *value = Table::new().into();
    }
    value.as_table_mut().expect("it has just been made one")
}
