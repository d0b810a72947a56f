//! A host's TOML as a table with its keys in lower case and in their order, and the line of each.

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};

use super::PackError;
use crate::content::names::quoted;

/// Where each value of one file was written.
#[derive(Debug, Default)]
pub(crate) struct Source {
    /// Each comes after the one that holds it.
    places: Vec<Place>,
}

#[derive(Debug)]
struct Place {
    /// Dotted, with numbers for the places in lists.
    key: String,
    /// The last part of the key, as it was typed.
    spelling: String,
    line: usize,
}

impl Source {
    pub fn parse(text: &str) -> Result<(Table, Self), PackError> {
        // Text pasted from a web page has no-break spaces, which nobody can see to mend.
        let text = text.replace('\u{a0}', " ");
        let breaks = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut reader = Reader { breaks, source: Self::default() };
        let written = DeTable::parse(&text).map_err(|error| PackError {
            line: reader.line_at(error.span().map_or(0, |span| span.start)),
            cause: format!("this is not TOML: {}", error.message()),
        })?;
        let mut table = Table::new();
        reader.fill(&mut table, written.into_inner(), "")?;
        Ok((table, reader.source))
    }

    /// The line of `key`, or else of the nearest table around it that the file has.
    pub fn line_of(&self, key: &str) -> usize {
        self.places.iter().rfind(|place| is_within(key, &place.key)).map_or(1, |place| place.line)
    }

    pub fn spelling_of(&self, key: &str) -> Option<&str> {
        self.places.iter().find(|place| place.key == key).map(|place| place.spelling.as_str())
    }

    /// The last line that sets one of these keys, or anything inside one.
    pub fn last_line_among(&self, keys: &[String]) -> Option<usize> {
        let is_blamed = |place: &&Place| keys.iter().any(|key| is_within(&place.key, key));
        self.places.iter().filter(is_blamed).map(|place| place.line).max()
    }
}

/// Whether `key` is `outer`, or is inside it.
pub(crate) fn is_within(key: &str, outer: &str) -> bool {
    key.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub(crate) fn dotted(section: &str, key: &str) -> String {
    if section.is_empty() { key.to_owned() } else { format!("{section}.{key}") }
}

struct Reader {
    /// The offset of each line's end.
    breaks: Vec<usize>,
    source: Source,
}

impl Reader {
    fn fill(
        &mut self,
        table: &mut Table,
        written: DeTable,
        section: &str,
    ) -> Result<(), PackError> {
        let mut entries: Vec<_> = written.into_iter().collect();
        entries.sort_by_key(|(typed, _)| typed.span().start);
        for (typed, value) in entries {
            let (line, name) = (self.line_at(typed.span().start), typed.get_ref().to_lowercase());
            let key = dotted(section, &name);
            // TOML itself joins tables and refuses a repeated key, but not if the letter case differs.
            match (table.get_mut(&name), value.get_ref()) {
                (Some(Value::Table(earlier)), DeValue::Table(more)) => {
                    self.fill(earlier, more.clone(), &key)?;
                }
                (Some(_), _) => {
                    let other = self.source.line_of(&key);
                    let cause = format!("`{}` is also set on line {other}", quoted(&key));
                    return Err(PackError { line, cause });
                }
                (None, _) => {
                    let place = Place { key, spelling: typed.into_inner().into_owned(), line };
                    table.insert(name, self.value(value, place)?);
                }
            }
        }
        Ok(())
    }

    fn value(&mut self, value: Spanned<DeValue>, place: Place) -> Result<Value, PackError> {
        let (key, span) = (place.key.clone(), value.span());
        self.source.places.push(place);
        Ok(match value.into_inner() {
            DeValue::Table(written) => {
                let mut table = Table::new();
                self.fill(&mut table, written, &key)?;
                table.into()
            }
            DeValue::Array(items) => {
                let read = |(item, nth): (Spanned<DeValue>, usize)| {
                    let (key, line) = (format!("{key}.{nth}"), self.line_at(item.span().start));
                    self.value(item, Place { key, spelling: String::new(), line })
                };
                Value::Array(items.into_iter().zip(0..).map(read).collect::<Result<_, _>>()?)
            }
            // Only a number can fail, by being too large. Whoever wants a whole one then refuses it.
            plain => Value::deserialize(ValueDeserializer::from(Spanned::new(span, plain)))
                .unwrap_or(Value::Float(f64::INFINITY)),
        })
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.breaks.partition_point(|&end| end < offset)
    }
}
