//! The fields of the menus, which outlast the pages that show them.

use std::net::SocketAddr;

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::limits;

use super::menu::{MenuAction, Row, Value};
use crate::Options;
use crate::files::Settings;
use crate::input::Command;
use crate::play::words;

/// For an address, a link, a password or a key.
const FIELD_CHARS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Address,
    Dungeon,
    Password,
    Key,
}

/// For a player who has given none.
const STOCK_NAME: &str = "Hero";

/// What has been typed or chosen in the menus, or given by flags in their place.
pub(super) struct Form {
    /// By [`Field`].
    texts: [String; 5],
    pub companions: usize,
    /// The name of the pack for new dungeons.
    pub pack: Option<String>,
    /// The id of the class for new heroes.
    pub class: Option<String>,
    pub listen: SocketAddr,
    /// Good for the first server that takes it.
    pub token: Option<String>,
    /// The server that the password and token are for.
    secrets_for: Option<Address>,
}

impl Form {
    pub fn new(options: &Options, settings: &Settings) -> Self {
        let user = ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
        let user = user.filter(|name| name.chars().any(char::is_alphanumeric));
        let name = settings.name.clone().or(user.as_deref().map(words::capital));
        let address = options.server().map(|it| crate::net::short(&it.to_string()).to_owned());
        let texts = [
            name.or(Some(STOCK_NAME.into())),
            address,
            None,
            options.password.clone(),
            options.key.clone(),
        ];
        Self {
            texts: texts.map(Option::unwrap_or_default),
            companions: options.companions.into(),
            pack: None,
            class: options.class.as_deref().map(str::to_lowercase),
            listen: options.listen,
            token: options.token.clone(),
            secrets_for: options.server(),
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
        let is_name = matches!(field, Field::Name | Field::Dungeon);
        command.edit(self.text(field), if is_name { limits::NAME_CHARS } else { FIELD_CHARS });
    }

    pub fn row(&self, field: Field, about: &str) -> Row {
        let text = &self.texts[field as usize];
        let (label, shown) = match field {
            Field::Name => ("Your name", text.clone()),
            Field::Address => ("Address", text.clone()),
            Field::Dungeon => ("Dungeon name", text.clone()),
            Field::Password => ("Password", "*".repeat(text.chars().count())),
            Field::Key => ("Link or key", "*".repeat(text.chars().count())),
        };
        Row::new(label, MenuAction::Edit(field), about).with(Value::Typed(shown))
    }
}
