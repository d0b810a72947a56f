//! The fields of the menus, which outlast the pages that show them.

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::limits;

use super::Launch;
use super::menu::{Field, MenuAction, Row, Value};
use crate::files::Settings;
use crate::input::Command;
use crate::play::words;

/// For an address, a link, a password or a key.
const FIELD_CHARS: usize = 1024;

impl Field {
    fn most_chars(self) -> usize {
        if matches!(self, Self::Name | Self::Dungeon) { limits::NAME_CHARS } else { FIELD_CHARS }
    }
}

/// For a player who has given none.
const STOCK_NAME: &str = "Hero";

/// What has been typed or chosen in the menus, or given by flags in their place.
pub struct Form {
    /// By [`Field`].
    texts: [String; 6],
    pub companions: usize,
    /// The name of the pack for new dungeons.
    pub pack: Option<String>,
    /// The id of the class for new heroes.
    pub class: Option<String>,
    /// How many answers in a row the server has refused.
    pub refusals: u32,
    /// Good for the first server that takes it.
    pub token: Option<String>,
    /// The server that the password and token are for.
    secrets_for: Option<Address>,
}

impl Form {
    pub fn new(launch: &Launch, settings: &Settings) -> Self {
        let name = settings.name.clone().or(launch.suggested_name.as_deref().map(words::capital));
        let address = launch.server.as_ref().map(|it| crate::short(&it.to_string()).to_owned());
        let texts = [name, address, None, launch.password.clone(), launch.key.clone(), None];
        Self {
            texts: texts.map(Option::unwrap_or_default),
            companions: launch.companions,
            pack: None,
            class: launch.class.as_deref().map(str::to_lowercase),
            token: launch.token.clone(),
            secrets_for: launch.server.clone(),
            refusals: 0,
        }
    }

    pub fn name(&self) -> String {
        self.get(Field::Name).unwrap_or(STOCK_NAME.into())
    }

    /// None if it is blank. A secret keeps its spaces.
    pub fn get(&self, field: Field) -> Option<String> {
        let text = &self.texts[field as usize];
        let text = if matches!(field, Field::Password | Field::Key) { text } else { text.trim() };
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// One server's secrets are not shown to the next.
    pub fn turn_to(&mut self, server: &Address) {
        if self.secrets_for.replace(server.clone()).is_some_and(|last| last != *server) {
            self.text(Field::Password).clear();
            self.text(Field::Key).clear();
            self.token = None;
        }
    }

    pub fn text(&mut self, field: Field) -> &mut String {
        &mut self.texts[field as usize]
    }

    pub fn edit(&mut self, field: Field, command: &Command) {
        command.edit(self.text(field), field.most_chars());
    }

    pub fn row(&self, field: Field, about: &str) -> Row {
        let label = match field {
            Field::Name => "Your name",
            Field::Address => "Address",
            Field::Dungeon => "Dungeon name",
            Field::Password => "Password",
            Field::Key => "Link or key",
            Field::Code => "Code",
        };
        let (text, is_secret) =
            (&self.texts[field as usize], matches!(field, Field::Password | Field::Key));
        let text = if is_secret { "*".repeat(text.chars().count()) } else { text.clone() };
        let value = Value::Typed { text, is_secret, most_chars: field.most_chars() };
        Row::new(label, MenuAction::Edit(field), about).with(value)
    }
}
