//! The pages that change keys.

use super::App;
use super::menu::{MenuAction, Page, Row};
use crate::input::{self, Binding, MOST_KEYS};
use crate::play::words;

impl App {
    pub(super) fn key_rows(&self) -> Vec<Row> {
        let (keys, catalog) = (&self.settings.value.keys, self.catalog());
        let rows = input::rebindable(&catalog).map(|(binding, label)| {
            let names: Vec<_> = keys.names(&binding.command).collect();
            let open = MenuAction::Open(Page::Binding(binding));
            Row::new(words::capital(&label), open, "Change, add or remove its keys.")
                .noting(names.join("  "))
        });
        let reset = Row::new("Reset all keys", MenuAction::ResetKeys, "Go back to the usual ones.");
        rows.chain([reset]).collect()
    }

    pub(super) fn binding_rows(&self, binding: &'static Binding) -> Vec<Row> {
        let label = words::capital(&binding.label(&self.catalog()).unwrap_or_default());
        let keys = self.settings.value.keys.names(&binding.command).enumerate();
        let mut rows: Vec<_> = keys
            .map(|(place, name)| {
                let about = "Choose it, then press the key to take its place.";
                Row::new(&label, MenuAction::Rebind(binding, place), about).noting(name)
            })
            .collect();
        if rows.len() < MOST_KEYS {
            let about = format!("{label}: one more key for it.");
            rows.push(Row::new("Add a key", MenuAction::Rebind(binding, rows.len()), about));
        }
        rows
    }
}
