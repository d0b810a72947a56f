//! What a menu is made of, and how its cursor and fields answer commands.

use std::net::SocketAddr;
use std::time::Instant;

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, limits};

use super::App;
use super::preferences::Preference;
use crate::Options;
use crate::files::{SavedRun, Settings};
use crate::input::{Binding, Command};
use crate::play::{Tone, words};

/// For an address, a password or a key.
const FIELD_CHARS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Runs,
    Host,
    Servers(Errand),
    Lobby(Errand),
    /// The server has asked for this.
    Ask(Field),
    Settings,
    Keys,
    Pause,
    Actions,
    GiveUp,
}

/// What a server is being looked at for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Join,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Address,
    Dungeon,
    Password,
    Key,
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Title => "Main menu",
            Self::Runs => "Unfinished runs",
            Self::Host => "Host a game",
            Self::Servers(Errand::Join) => "Join a game",
            Self::Servers(Errand::Watch) => "Watch a game",
            Self::Lobby(Errand::Join) => "Choose a dungeon",
            Self::Lobby(Errand::Watch) => "Choose a hero",
            Self::Ask(Field::Password) => "Password needed",
            Self::Ask(Field::Key) => "Key needed",
            Self::Ask(_) => "Choose another name",
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Pause => "Menu",
            Self::Actions => "Actions",
            Self::GiveUp => "Give up this run?",
        }
    }
}

/// The open page, as it is to be drawn.
pub struct Menu {
    pub page: Page,
    pub rows: Vec<Row>,
    pub cursor: usize,
    /// What it is waiting for, why it failed, or else what the row under the cursor does.
    pub note: (Tone, String),
}

pub struct Row {
    pub label: String,
    pub value: Value,
    pub(super) about: String,
    pub(super) deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Note(String),
    /// Left and right change it.
    Choice(String),
    Typed(String),
}

/// What taking up a row does.
#[derive(Clone)]
pub(super) enum Deed {
    Open(Page),
    Back,
    Quit,
    Leave,
    Continue(SavedRun),
    Solo,
    Host,
    StopHosting,
    Companions,
    AddCompanion,
    Edit(Field),
    PasteAddress,
    /// Look at that server, or else at this computer's.
    Browse(Option<String>),
    Enter(ClientMessage),
    Retry,
    Prefer(Preference),
    Rebind(&'static Binding),
    ResetKeys,
    /// Close the menus, and give the game this.
    Obey(Command),
    Abandon,
}

impl Row {
    pub(super) fn new(label: impl Into<String>, deed: Deed, about: impl Into<String>) -> Self {
        Self { label: label.into(), value: Value::Note(String::new()), about: about.into(), deed }
    }

    pub(super) fn with(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(super) fn noting(self, note: impl Into<String>) -> Self {
        self.with(Value::Note(note.into()))
    }
}

/// What has been typed or chosen in the menus, or given by flags in their place.
pub(super) struct Form {
    /// By [`Field`].
    texts: [String; 5],
    pub companions: usize,
    pub listen: SocketAddr,
    /// Good for the first server that takes it.
    pub token: Option<String>,
    /// The server that the password and token are for.
    confidant: Option<Address>,
}

impl Form {
    pub fn new(options: &Options, settings: &Settings) -> Self {
        let user = ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
        let user = user.filter(|name| name.chars().any(char::is_alphanumeric));
        let name = settings.name.clone().or(user.as_deref().map(words::capital));
        let address =
            options.server.as_ref().map(|it| crate::net::short(&it.to_string()).to_owned());
        let texts = [
            name.or(Some("Hero".into())),
            address,
            None,
            options.password.clone(),
            options.key.clone(),
        ];
        Self {
            texts: texts.map(Option::unwrap_or_default),
            companions: options.companions.into(),
            listen: options.listen,
            token: options.token.clone(),
            confidant: options.server.clone(),
        }
    }

    /// None if it is blank. A secret keeps its spaces.
    pub fn get(&self, field: Field) -> Option<String> {
        let text = &self.texts[field as usize];
        let text = if matches!(field, Field::Password | Field::Key) { text } else { text.trim() };
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// One server's secrets are not shown to the next.
    pub fn turn_to(&mut self, server: &Address) {
        if self.confidant.replace(server.clone()).is_some_and(|last| last != *server) {
            self.text(Field::Password).clear();
            self.text(Field::Key).clear();
            self.token = None;
        }
    }

    pub fn text(&mut self, field: Field) -> &mut String {
        &mut self.texts[field as usize]
    }

    pub fn row(&self, field: Field, about: &str) -> Row {
        let text = &self.texts[field as usize];
        let (label, shown) = match field {
            Field::Name => ("Your name", text.clone()),
            Field::Address => ("Address", text.clone()),
            Field::Dungeon => ("Dungeon name", text.clone()),
            Field::Password => ("Password", "*".repeat(text.chars().count())),
            Field::Key => ("Key", "*".repeat(text.chars().count())),
        };
        Row::new(label, Deed::Edit(field), about).with(Value::Typed(shown))
    }
}

impl App {
    pub fn menu(&self) -> Option<Menu> {
        let &(page, cursor) = self.pages.last()?;
        let rows = self.rows(page);
        let cursor = cursor.min(rows.len() - 1);
        let note = match self.rebinding {
            Some(binding) => (
                Tone::Notable,
                format!("Press the key for \"{}\", or Esc to keep it.", binding.label),
            ),
            None => {
                self.status.clone().unwrap_or_else(|| (Tone::Plain, rows[cursor].about.clone()))
            }
        };
        Some(Menu { page, rows, cursor, note })
    }

    pub fn set_companions(&mut self, count: usize) {
        self.form.companions = count;
    }

    /// The field under the cursor.
    pub(super) fn field(&self) -> Option<Field> {
        let menu = self.menu()?;
        if let Deed::Edit(field) = menu.rows[menu.cursor].deed { Some(field) } else { None }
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
        self.status = None;
        if self.play.is_none() {
            (self.line, self.chore) = (None, None);
        }
        if let Some((Page::Ask(field @ (Field::Key | Field::Password)), _)) =
            self.pages.pop_if(|(page, _)| *page != Page::Title)
        {
            self.form.text(field).clear();
        }
        if let Some((Page::Lobby(_), _)) = self.pages.last() {
            self.browse(self.plan.server.clone());
        }
    }

    pub(super) fn in_menu(&mut self, command: Command, now: Instant) {
        let Some(Menu { rows, cursor, .. }) = self.menu() else { return };
        let (count, at) = (rows.len() as i32, cursor as i32);
        match command {
            Command::Point(_) => {}
            _ if self.rebinding.take().is_some() => {}
            Command::Back | Command::Menu => self.close_page(),
            Command::Scroll(step) => self.point_at((at + step).clamp(0, count - 1) as usize),
            Command::Move(dir) => match (dir.delta(), &rows[cursor].value) {
                ((0, step), _) => self.point_at((at + step).rem_euclid(count) as usize),
                ((step, 0), Value::Choice(_)) => self.perform(rows[cursor].deed.clone(), step, now),
                _ => {}
            },
            Command::Confirm => match rows[cursor].deed {
                // What follows a field is its button, or the next thing to fill in.
                Deed::Edit(field) => {
                    self.point_at(cursor + 1);
                    if !matches!(field, Field::Name) || matches!(rows[cursor + 1].deed, Deed::Retry)
                    {
                        self.in_menu(Command::Confirm, now);
                    }
                }
                ref deed => self.perform(deed.clone(), 1, now),
            },
            Command::Choose { row, step } if row < rows.len() => {
                self.point_at(row);
                self.perform(rows[row].deed.clone(), step, now);
            }
            Command::Type(_) | Command::Erase | Command::Clear => self.edit(&command),
            _ => {}
        }
    }

    pub(super) fn point_at(&mut self, row: usize) {
        self.status.take_if(|(tone, _)| *tone == Tone::Bad);
        if let Some((_, cursor)) = self.pages.last_mut() {
            *cursor = row;
        }
    }

    fn edit(&mut self, command: &Command) {
        let Some(field) = self.field() else { return };
        let most = if matches!(field, Field::Name | Field::Dungeon) {
            limits::NAME_CHARS
        } else {
            FIELD_CHARS
        };
        let text = self.form.text(field);
        match command {
            Command::Type(more) => {
                let room = most.saturating_sub(text.chars().count());
                text.extend(more.chars().filter(|&c| !limits::is_unprintable(c)).take(room));
            }
            Command::Erase => _ = text.pop(),
            _ => text.clear(),
        }
        if field == Field::Name {
            let name = self.form.get(field);
            self.change_settings(|settings| settings.name.clone_from(&name));
        }
    }
}
