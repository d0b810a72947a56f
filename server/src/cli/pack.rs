//! The `pack` command: checks packs, and writes a built-in one out.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Subcommand;
use deepwarren_art::{CREATURES, ITEMS, Sprite, creature, item};
use deepwarren_files::PACK_FILE;
use deepwarren_protocol::{Catalog, Entries};
use deepwarren_sim::Pack;

use crate::config::packs;

#[derive(Subcommand)]
pub(super) enum PackCommand {
    /// Say what is wrong with a pack, or else what is in it
    Check {
        /// A TOML file, or a folder with a pack.toml. One that extends another comes after it
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Write a built-in pack and its sprites out, as a start for your own
    Export {
        /// Which pack: warren or classic
        name: String,
        /// The folder to write; nothing in it is overwritten
        dir: PathBuf,
    },
}

/// Returns what to tell the author.
pub(super) fn run(command: &PackCommand) -> anyhow::Result<String> {
    match command {
        PackCommand::Check { paths } => {
            Ok(packs::read_all(paths)?.iter().map(|pack| describe(pack)).collect())
        }
        PackCommand::Export { name, dir } => export(name, dir),
    }
}

fn sections(catalog: &Catalog) -> [(&'static str, &Entries); 9] {
    let Catalog { monsters, items, cards, statuses, grounds, marks, missiles, .. } = catalog;
    [
        ("classes", &catalog.classes),
        ("abilities", &catalog.abilities),
        ("monsters", monsters),
        ("items", items),
        ("cards", cards),
        ("statuses", statuses),
        ("grounds", grounds),
        ("marks", marks),
        ("missiles", missiles),
    ]
}

fn describe(pack: &Pack) -> String {
    let mut text = format!("The pack {} is sound. Its hash is {}.\n", pack.name(), pack.hash());
    for (section, entries) in sections(pack.catalog()) {
        let mut rows: Vec<_> = entries.iter().collect();
        rows.sort_by_key(|(_, entry)| entry.index);
        let ids: Vec<_> = rows.into_iter().map(|(id, _)| id.as_str()).collect();
        let _ = writeln!(text, "{:>4} {section:<9} {}", ids.len(), ids.join(", "));
    }
    if Pack::BUILT_IN.iter().any(|(name, _)| *name == pack.name()) {
        text += "A built-in pack has that name, so change its `name` before you host it.\n";
    }
    text
}

fn export(name: &str, dir: &Path) -> anyhow::Result<String> {
    let built_in = Pack::BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (_, toml) = built_in.with_context(|| {
        let names: Vec<_> = Pack::BUILT_IN.iter().map(|(name, _)| *name).collect();
        format!("no built-in pack is named {name:?}: choose from {}", names.join(", "))
    })?;
    let creatures = CREATURES.iter().map(|kind| (kind, vec![creature(kind, 0), creature(kind, 1)]));
    let drawings = creatures.chain(ITEMS.iter().map(|kind| (kind, vec![item(kind)])));
    let mut files = vec![(dir.join(PACK_FILE), toml.as_bytes().to_vec())];
    files.extend(drawings.map(|(kind, frames)| {
        let frames: Vec<_> = frames.into_iter().map(|id| id.sprite().clone()).collect();
        (dir.join("sprites").join(format!("{kind}.png")), Sprite::write_png(&frames))
    }));
    for (file, _) in &files {
        ensure!(
            !file.exists(),
            "{} exists already, and an export overwrites nothing",
            file.display()
        );
    }
    for (file, bytes) in &files {
        let write = || {
            fs::create_dir_all(file.with_file_name(""))?;
            fs::File::create_new(file)?.write_all(bytes)
        };
        write().with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(format!(
        "Wrote {}, and {} sprites. A row takes one with `sprite = \"sprites/NAME.png\"`.\n\
         Change the pack's `name`, and host it with --pack.\n",
        files[0].0.display(),
        files.len() - 1
    ))
}
