//! Keeps the notes of each unfinished run in a file, so that it is taken up with its loot and its log.

use std::path::PathBuf;

use anyhow::Context;
use web_time::{Duration, Instant};

use super::App;
use crate::play::Play;

/// A crash loses at most this much of them.
const SAVE_AFTER: Duration = Duration::from_secs(2);
const FILE_BYTES: usize = 1024 * 1024;
const FOLDER: &str = "notes";

#[derive(Default)]
pub(super) struct Notebook {
    is_read: bool,
    /// The last round that the file has, or is about to.
    round: Option<u64>,
    pub due: Option<Instant>,
}

impl App {
    pub(super) fn keep_notes(&mut self, now: Instant) {
        let view = self.play.as_ref().filter(|it| it.is_live()).and_then(|it| it.game.view());
        let Some((round, file)) = view.map(|it| it.round).zip(self.notes_file()) else {
            return self.notebook.due = None;
        };
        if !std::mem::replace(&mut self.notebook.is_read, true) {
            // They are only a convenience, and the next save makes them afresh.
            let bytes = self.shell.disk.read(&file, FILE_BYTES).unwrap_or_default();
            if let Some((play, notes)) = self.play.as_mut().zip(serde_json::from_slice(&bytes).ok())
            {
                play.recall(notes, now);
            }
        }
        if self.notebook.round.replace(round) != Some(round) {
            self.notebook.due.get_or_insert(now + SAVE_AFTER);
        }
        if self.notebook.due.is_some_and(|due| due <= now) {
            self.save_notes();
        }
    }

    /// If they have changed.
    pub fn save_notes(&mut self) {
        let notes = self.notebook.due.take().and(self.play.as_ref()).and_then(Play::notes);
        let Some((notes, file)) = notes.zip(self.notes_file()) else { return };
        let bytes = serde_json::to_vec(&notes).expect("it is plain data");
        let saved = self.shell.disk.write(&file, &bytes);
        self.report(saved.with_context(|| format!("cannot save {}", file.display())));
    }

    /// Deletes those of the runs that the history no longer has.
    pub(super) fn discard_old_notes(&self) {
        // As the file has it, since another window may have added a run.
        let Ok(history) = self.history.stored() else { return };
        let kept: Vec<_> = history.runs.iter().filter_map(|it| it.notes).collect();
        for file in self.shell.disk.list(&self.shell.disk.data().join(FOLDER)) {
            let number = file.file_stem().and_then(|it| it.to_str()?.parse().ok());
            if number.is_some_and(|it| !kept.contains(&it)) {
                // One that stays is tried again next time.
                let _ = self.shell.disk.remove(&file);
            }
        }
    }

    fn notes_file(&self) -> Option<PathBuf> {
        let number = self.history.value.notes_of(&self.plan.saved_run(0)?)?;
        Some(self.shell.disk.data().join(FOLDER).join(format!("{number}.json")))
    }
}
