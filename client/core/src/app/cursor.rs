//! How the open menu answers commands: pages open and close, the cursor moves, a field is typed in.

use deepwarren_sdk::protocol::Dir;
use web_time::Instant;

use super::App;
use super::menu::{Field, Menu, MenuAction, Page, Value};
use crate::input::{Command, wrapped};
use crate::play::Tone;

impl App {
    pub fn menu(&self) -> Option<Menu> {
        let &(page, cursor) = self.pages.last()?;
        let rows = self.rows(page);
        let cursor = cursor.min(rows.len() - 1);
        let note = match self.rebinding {
            Some(_) => (
                Tone::Notable,
                "Press the new key, Backspace for none, or Esc to change nothing.".to_owned(),
            ),
            None => {
                self.status.clone().unwrap_or_else(|| (Tone::Plain, rows[cursor].about.clone()))
            }
        };
        Some(Menu { page, rows, cursor, note })
    }

    /// The field under the cursor.
    pub(super) fn field(&self) -> Option<Field> {
        let menu = self.menu()?;
        if let MenuAction::Edit(field) = menu.rows[menu.cursor].action { Some(field) } else { None }
    }

    pub(super) fn open(&mut self, page: Page) {
        if let Some(play) = &mut self.play {
            play.release();
            play.interrupt();
        }
        self.status = None;
        self.pages.push((page, 0));
    }

    pub(super) fn close_page(&mut self) {
        (self.status, self.form.refusals) = (None, 0);
        if self.play.is_none() {
            if std::mem::take(&mut self.plan.adopts_name) {
                self.form.token = None;
            }
            (self.connection, self.next_poll, self.held_entry) = (None, None, None);
        }
        if let Some((Page::Ask(field @ (Field::Key | Field::Password)), _)) =
            self.pages.pop_if(|(page, _)| *page != Page::Title)
        {
            self.form.text(field).clear();
            // It would only ask again.
            self.pages
                .pop_if(|(page, _)| field == Field::Password && matches!(page, Page::Lobby(_)));
        }
        if let Some((Page::Lobby(_), _)) = self.pages.last() {
            self.browse(self.plan.server.clone());
        }
    }

    pub(super) fn menu_command(&mut self, command: Command, now: Instant) {
        let Some(Menu { page, rows, cursor, .. }) = self.menu() else { return };
        if matches!(command, Command::Move(_) | Command::Confirm | Command::Choose { .. }) {
            self.noises.cue("menu");
        }

        match command {
            Command::Point(_) => {}
            _ if self.rebinding.take().is_some() => {}
            Command::Back | Command::Menu => self.close_page(),
            Command::Party if page == Page::Party => self.close_page(),
            Command::Move(dir @ (Dir::N | Dir::S))
                if page == Page::Classes
                    && self
                        .class_offer
                        .as_mut()
                        .is_some_and(|it| it.climb(cursor, -dir.delta().1)) => {}
            Command::Scroll(step) => {
                self.point_at(cursor.saturating_add_signed(step as isize).min(rows.len() - 1))
            }
            Command::Select(row) if row < rows.len() => self.point_at(row),
            Command::Move(dir) => match (dir.delta(), &rows[cursor].value) {
                ((0, step), _) => self.point_at(wrapped(cursor, step, rows.len())),
                ((step, 0), _) if page == Page::Classes => {
                    self.point_at(wrapped(cursor, step, rows.len()))
                }
                ((step, 0), Value::Choice(_)) => {
                    self.perform(rows[cursor].action.clone(), step, now)
                }
                _ => {}
            },
            Command::Confirm => match rows[cursor].action {
                // What follows a field is its button, or the next thing to fill in.
                MenuAction::Edit(field) => {
                    self.point_at(cursor + 1);
                    if !matches!(field, Field::Name)
                        || matches!(rows[cursor + 1].action, MenuAction::Retry)
                    {
                        self.menu_command(Command::Confirm, now);
                    }
                }
                ref action => self.perform(action.clone(), 1, now),
            },
            Command::Choose { row, step } if row < rows.len() => {
                self.point_at(row);
                self.perform(rows[row].action.clone(), step, now);
            }
            Command::Type(_) | Command::Erase | Command::Clear => self.edit(&command),
            _ => {}
        }
    }

    pub(super) fn point_at(&mut self, row: usize) {
        // In a game, no menu waits for anything.
        self.status.take_if(|(tone, _)| *tone == Tone::Bad || self.play.is_some());
        if let Some((_, cursor)) = self.pages.last_mut() {
            *cursor = row;
        }
    }

    fn edit(&mut self, command: &Command) {
        let Some(field) = self.field() else { return };
        self.form.edit(field, command);
        // Where it is asked for, it is kept only once it is whole.
        if field == Field::Name && !matches!(self.pages.last(), Some((Page::Ask(_), _))) {
            self.keep_name();
        }
    }
}
