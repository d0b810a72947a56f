//! The engine names no monster, item, status or card. Only `compat` may, as a view of `classic`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Pack;

/// A released error, which only `compat` makes.
const RELEASED: [&str; 2] =
    ["#[error(\"the crown must be won, so `items` cannot list it\")]", "Crown,"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_engine =
        |path: &PathBuf| !["compat", "tests"].iter().any(|it| path.file_stem().unwrap() == *it);
    let files = |path: PathBuf| if path.is_dir() { sources(&path) } else { vec![path] };
    entries.filter(is_engine).flat_map(files).collect()
}

/// The kind that a line names: a monster or item in any spelling, or another id in quotes.
fn kind_named(line: &str) -> Option<String> {
    let catalog = Pack::classic().catalog().clone();
    // `MailArmour`, `MAIL_ARMOUR` and `mail armour` all become ` mail armour `.
    let mut words = String::from(" ");
    for (before, letter) in " ".chars().chain(line.chars()).zip(line.chars()) {
        words.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        words.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    words.push(' ');
    let spelt = |id: &&String| words.contains(&format!(" {} ", id.replace('_', " ")));
    let quoted = |id: &&String| line.contains(&format!("\"{id}\""));
    // Classic's cards are named for the traits that they raise, which the engine does know.
    let others = [&catalog.statuses, &catalog.grounds, &catalog.missiles];
    let mut kinds = catalog.monsters.keys().chain(catalog.items.keys());
    kinds.find(spelt).or_else(|| others.into_iter().flat_map(|it| it.keys()).find(quoted)).cloned()
}

#[test]
fn the_engine_names_no_kind() {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(files.len() > 60);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !RELEASED.contains(&line.trim())) {
            assert_eq!(kind_named(line), None, "{}: {line}", file.display());
        }
    }
}

#[test]
fn a_kind_is_found_however_code_spells_it() {
    for (line, kind) in [
        ("Item::MailArmour => 2,", Some("mail_armour")),
        ("const EEL_WATER: usize = 5;", Some("eel")),
        ("if status.name() == \"burning\" {", Some("burning")),
        ("fn is_walking(steel: bool)", None),
    ] {
        assert_eq!(kind_named(line).as_deref(), kind);
    }
}
