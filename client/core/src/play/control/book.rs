//! The rule book: the catalog's sections in reading order, and the reader's place in them.

use std::sync::LazyLock;

use deepwarren_sdk::protocol::{Catalog, Entries, Entry};

use crate::input::{Command, wrapped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Rules,
    Classes,
    Abilities,
    Statuses,
    Ground,
    Cards,
    Items,
    Monsters,
    Marks,
    Missiles,
    Traps,
    Rooms,
    Levels,
    Story,
}

/// The row of the story, whose text is among the catalog's phrases.
static PROLOGUE: LazyLock<Entry> = LazyLock::new(|| {
    let mut entry = Entry::default();
    entry.name = "prologue".into();
    entry
});

pub type Rows<'a> = Vec<(&'a str, &'a Entry)>;

/// As the pack lists them.
pub fn in_order(entries: &Entries) -> Rows<'_> {
    let mut rows: Rows = entries.iter().map(|(id, entry)| (id.as_str(), entry)).collect();
    rows.sort_by_key(|(_, entry)| entry.index);
    rows
}

/// Those that have any rows.
pub fn sections(catalog: &Catalog) -> Vec<(Section, Rows<'_>)> {
    let all = [
        (Section::Rules, &catalog.topics),
        (Section::Classes, &catalog.classes),
        (Section::Abilities, &catalog.abilities),
        (Section::Statuses, &catalog.statuses),
        (Section::Ground, &catalog.grounds),
        (Section::Cards, &catalog.cards),
        (Section::Items, &catalog.items),
        (Section::Monsters, &catalog.monsters),
        (Section::Marks, &catalog.marks),
        (Section::Missiles, &catalog.missiles),
        (Section::Traps, &catalog.traps),
        (Section::Rooms, &catalog.rooms),
        (Section::Levels, &catalog.levels),
    ];
    let filled = all.into_iter().filter(|(_, entries)| !entries.is_empty());
    let has_story = !catalog.phrases.prologue.is_empty();
    let story = has_story.then(|| (Section::Story, vec![("prologue", &*PROLOGUE)]));
    filled.map(|(section, entries)| (section, in_order(entries))).chain(story).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    pub section: usize,
    pub row: usize,
}

impl Bookmark {
    pub(in crate::play) fn on_command(&mut self, command: &Command, catalog: &Catalog) {
        let sections = sections(catalog);
        let rows = sections.get(self.section).map_or(0, |(_, rows)| rows.len());

        match *command {
            Command::Move(dir) => match dir.delta() {
                (0, step) => self.row = wrapped(self.row, step, rows),
                (step, _) => {
                    *self = Self { section: wrapped(self.section, step, sections.len()), row: 0 }
                }
            },
            Command::Scroll(step) => {
                self.row = self.row.saturating_add_signed(step as isize).min(rows.saturating_sub(1))
            }
            Command::Select(row) => self.row = row,
            Command::Section(section) => *self = Self { section, row: 0 },
            _ => {}
        }
    }
}
