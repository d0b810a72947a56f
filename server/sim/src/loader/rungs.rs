//! Makes a pack's rungs: each is a whole pack, with one change more than the one below.

use std::sync::Arc;

use toml::Value;

use super::source::{Source, dotted};
use super::{NoArt, advice, extend};
use crate::content::limits::RUNGS;
use crate::content::pack::{Fault, Pack};

/// What a rung's `change` cannot set.
const FIXED: [&str; 4] = ["name", "extends", "rungs", "rung_of"];

impl Pack {
    /// That one of its rungs whose `pack` the catalog gives as `name`.
    pub fn rung(&self, name: &str) -> Option<Arc<Self>> {
        let index =
            self.catalog().rungs.iter().position(|it| it.pack.eq_ignore_ascii_case(name))?;
        self.rungs.get_or_init(|| self.make_rungs().unwrap_or_default()).get(index).cloned()
    }

    pub(super) fn make_rungs(&self) -> Result<Vec<Arc<Self>>, Fault> {
        let rows = self.document.get("rungs").and_then(Value::as_table);
        let rows = rows.filter(|_| self.catalog().rung_of.is_none()).into_iter().flatten();
        let (mut document, mut rungs) = (self.document.clone(), Vec::new());
        document.insert("rung_of".to_owned(), self.name().into());
        for ((id, row), rung) in rows.zip(&self.catalog().rungs) {
            let key = format!("rungs.{id}.change");
            let change = row.get("change").and_then(Value::as_table).cloned().unwrap_or_default();
            let blame = |fault| match fault {
                Fault::Value { key: inner, cause } => {
                    Fault::Value { key: dotted(&key, &inner), cause }
                }
                conflict => Fault::Value {
                    key: key.clone(),
                    cause: advice::explain(conflict, &Source::default()).cause,
                },
            };
            if rungs.len() == RUNGS {
                return Err(Fault::Value { key, cause: format!("a pack can have {RUNGS} rungs") });
            }
            if let Some(fixed) = FIXED.into_iter().find(|it| change.contains_key(*it)) {
                return Err(blame(Fault::Value {
                    key: fixed.into(),
                    cause: "a rung cannot change it".into(),
                }));
            }
            extend::lay_keys(&mut document, change, &NoArt).map_err(blame)?;
            document.insert("name".to_owned(), rung.pack.clone().into());
            rungs.push(Arc::new(Self::from_document(document.clone()).map_err(blame)?));
        }
        Ok(rungs)
    }
}
