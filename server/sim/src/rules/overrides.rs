//! Reads a host's TOML as a list of single values. The built-in file alone says what keys there are
//! and what kind of value each takes.

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};

use super::RulesError;
use super::misspelling::explain_unknown_key;

/// One value that a host has set, not yet checked for range.
pub(super) struct Override {
    /// Dotted, and spelt as in the built-in file.
    pub key: String,
    pub line: usize,
    value: Value,
}

impl Override {
    pub fn apply(&self, rules: &mut Value) {
        *self.key.split('.').fold(rules, |table, name| &mut table[name]) = self.value.clone();
    }

    /// Whether it sets `key`, or something inside it.
    pub fn is_within(&self, key: &str) -> bool {
        self.key.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

pub(super) fn read(text: &str, built_in: &Table) -> Result<Vec<Override>, RulesError> {
    let mut reader = Reader { text, built_in, found: Vec::new() };
    let host = DeTable::parse(text).map_err(|error| RulesError {
        line: reader.line_at(error.span().map_or(0, |span| span.start)),
        cause: format!("this is not TOML: {}", error.message()),
    })?;
    reader.read_section(host.into_inner(), "", built_in)?;
    Ok(reader.found)
}

struct Reader<'a> {
    text: &'a str,
    built_in: &'a Table,
    found: Vec<Override>,
}

impl Reader<'_> {
    fn read_section(
        &mut self,
        host: DeTable,
        section: &str,
        allowed: &Table,
    ) -> Result<(), RulesError> {
        let mut entries: Vec<_> = host.into_iter().collect();
        entries.sort_by_key(|(typed, _)| typed.span().start);
        for (typed, value) in entries {
            let (line, name) = (self.line_at(typed.span().start), typed.get_ref().to_lowercase());
            let (key, span) = (dotted(section, &name), value.span());
            match (allowed.get(&name), value.into_inner()) {
                (None, _) => {
                    let cause =
                        explain_unknown_key(typed.get_ref(), section, allowed, self.built_in);
                    return Err(RulesError { line, cause });
                }
                (Some(Value::Table(allowed)), DeValue::Table(host)) => {
                    self.read_section(host, &key, allowed)?;
                }
                (Some(model), value) => {
                    let value = self.read_value(&key, Spanned::new(span, value), model);
                    let value = value.map_err(|cause| RulesError { line, cause })?;
                    self.found.push(Override { key, line, value });
                }
            }
        }
        Ok(())
    }

    fn read_value(
        &self,
        key: &str,
        value: Spanned<DeValue>,
        model: &Value,
    ) -> Result<Value, String> {
        // TOML itself refuses a repeated key, but not one that differs in letter case.
        if let Some(other) = self.found.iter().find(|other| other.key == key) {
            return Err(format!("`{key}` is also set on line {}", other.line));
        }
        let value = Value::deserialize(ValueDeserializer::from(value)).ok();
        value
            .filter(|value| is_like(value, model))
            .ok_or_else(|| format!("`{key}` takes {}", describe(model)))
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

pub(super) fn dotted(section: &str, key: &str) -> String {
    if section.is_empty() { key.to_owned() } else { format!("{section}.{key}") }
}

fn is_like(value: &Value, model: &Value) -> bool {
    match (value, model) {
        (Value::Array(values), Value::Array(models)) => {
            models.first().is_none_or(|model| values.iter().all(|value| is_like(value, model)))
        }
        _ => value.same_type(model),
    }
}

fn describe(model: &Value) -> String {
    match model {
        Value::Table(table) => format!("a table, with any of the keys {}", list_keys(table)),
        Value::Integer(_) => format!("a whole number, such as {model}"),
        Value::Array(_) => format!("a list, such as {model}"),
        _ => format!("a {}, such as {model}", model.type_str()),
    }
}

pub(super) fn list_keys(table: &Table) -> String {
    table.keys().map(String::as_str).collect::<Vec<_>>().join(", ")
}
