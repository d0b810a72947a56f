//! What a menu is made of: its page, its rows, and the action behind each.

use deepwarren_sdk::protocol::{ActorId, ClientMessage};

use crate::files::SavedRun;
use crate::input::{Binding, Command};
use crate::play::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Runs,
    Host,
    /// Which pack a new run on this computer plays.
    Packs,
    /// Which class a new hero is.
    Classes,
    Servers(BrowseMode),
    Lobby(BrowseMode),
    /// The server has asked for this.
    Ask(Field),
    Settings,
    Sound,
    Keys,
    /// The keys of one command.
    Binding(&'static Binding),
    Chronicle,
    Pause,
    Actions,
    GiveUp,
    Party,
    Hero(ActorId),
    Remove(ActorId),
    /// The code that carries a name to another device.
    Code,
}

/// What a server is being looked at for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowseMode {
    Join,
    Watch,
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Title => "Main menu",
            Self::Runs => "Unfinished runs",
            Self::Packs => "Choose what to play",
            Self::Classes => "Choose a class",
            Self::Host => "Host a game",
            Self::Servers(BrowseMode::Join) => "Join a game",
            Self::Servers(BrowseMode::Watch) => "Watch a game",
            Self::Lobby(BrowseMode::Join) => "Choose a dungeon",
            Self::Lobby(BrowseMode::Watch) => "Choose a hero",
            Self::Ask(Field::Password) => "Password needed",
            Self::Ask(Field::Key) => "Invitation or key needed",
            Self::Ask(_) => "Choose your name",
            Self::Code => "Take your name elsewhere",
            Self::Settings => "Settings",
            Self::Sound => "Sound",
            Self::Keys => "Keys",
            Self::Binding(_) => "Change a key",
            Self::Chronicle => "Chronicle",
            Self::Pause => "Menu",
            Self::Actions => "Actions",
            Self::GiveUp => "Give up this run?",
            Self::Party => "Party",
            Self::Hero(_) => "Party member",
            Self::Remove(_) => "Remove this hero?",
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
    pub about: String,
    pub(super) action: MenuAction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Note(String),
    /// Left and right change it.
    Choice(String),
    /// A secret is all stars.
    Typed {
        text: String,
        is_secret: bool,
        most_chars: usize,
    },
}

/// A line of text that a row can edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Address,
    Dungeon,
    Password,
    Key,
    /// A name's token.
    Code,
}

/// A setting that a row can step through.
#[derive(Clone, Copy)]
pub enum Preference {
    Palette,
    Zoom,
    OutlineColour,
    OutlineThickness,
    OwnOutline,
    ReducedMotion,
    Minimap,
    Tips,
    LocalNetwork,
    CloseUp,
    Sound,
    Effects,
    Ambience,
    Music,
}

/// What taking up a row does.
#[derive(Clone)]
pub(super) enum MenuAction {
    /// The row only tells something.
    None,
    Open(Page),
    Back,
    Quit,
    Leave,
    Continue(SavedRun),
    Solo,
    Host,
    StopHosting,
    Companions,
    /// Start the planned run with this pack.
    StartWith(String),
    /// Start it as a hero of this class.
    StartAs(String),
    /// Change the pack that the lobby would make a dungeon of.
    ShiftPack,
    AddCompanion,
    Edit(Field),
    PasteAddress,
    /// Answer a locked dungeon with what has been copied.
    PasteKey,
    CopyLink,
    OpenToFriend,
    Lock,
    Deadline,
    Remove(String),
    Mute(String, bool),
    /// Look at that server, or else at this computer's. A link goes straight into its dungeon.
    Browse(Option<String>),
    Enter(Box<ClientMessage>),
    /// Look at the page's own server.
    Lobby(BrowseMode),
    CopyCode,
    UseCode,
    PickPalette,
    Retry,
    Prefer(Preference),
    /// The key at that place among its own.
    Rebind(&'static Binding, usize),
    ResetKeys,
    /// Close the menus, and give the game this.
    Command(Command),
    Abandon,
}

impl Row {
    pub(super) fn new(
        label: impl Into<String>,
        action: MenuAction,
        about: impl Into<String>,
    ) -> Self {
        Self { label: label.into(), value: Value::Note(String::new()), about: about.into(), action }
    }

    pub fn only_tells(&self) -> bool {
        matches!(self.action, MenuAction::None)
    }

    pub fn answers(&self) -> bool {
        matches!(self.action, MenuAction::Retry)
    }

    pub fn goes_back(&self) -> bool {
        matches!(self.action, MenuAction::Back)
    }

    pub(super) fn with(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(super) fn noting(self, note: impl Into<String>) -> Self {
        self.with(Value::Note(note.into()))
    }
}
