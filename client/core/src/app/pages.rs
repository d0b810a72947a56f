//! The rows of each menu.

use std::sync::Arc;

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Catalog, Legend, Welcome};

use super::App;
use super::COMPANIONS;
use super::menu::{BrowseMode, Field, MenuAction, Page, Preference, Row, Value};

use crate::files::SavedRun;
use crate::input::{self, Command, PASTE_KEYS};
use crate::play::words;

pub const NAME_ABOUT: &str = "Type the name that others see. This device keeps it for you.";

impl App {
    /// Never empty, and a field is never the last.
    pub(super) fn rows(&self, page: Page) -> Vec<Row> {
        let keys = &self.settings.value.keys;
        let catalog = self.catalog();
        let mut rows = match page {
            Page::Title => return self.title_rows(),
            Page::Pause => return self.pause_rows(),
            Page::GiveUp => {
                return vec![
                    Row::new("Keep playing", MenuAction::Back, "Nothing changes."),
                    Row::new(
                        "Give up",
                        MenuAction::Abandon,
                        "Your hero is gone for good. The others play on.",
                    ),
                ];
            }
            Page::Runs => {
                let row = |run: &SavedRun| {
                    Row::new(run.title(), MenuAction::Continue(run.clone()), about(run))
                        .noting(format!("floor {}", run.depth))
                };
                self.history.value.runs.iter().map(row).collect()
            }
            Page::Remove(hero) => return self.remove_rows(hero),
            Page::Party => self.party_rows(),
            Page::Code => self.code_rows(),
            Page::Hero(hero) => self.hero_rows(hero),
            Page::Packs => self.lobby.pack_rows(),
            Page::Classes if self.class_offer.is_some() => return self.class_rows(),
            Page::Classes => Vec::new(),
            Page::Host => self.host_rows(),
            Page::Servers(mode) => self.server_rows(mode),
            Page::Lobby(BrowseMode::Join) => {
                let rows = self.lobby.dungeon_rows(&self.form).into_iter();
                rows.chain(self.code_row("Name code")).collect()
            }
            Page::Lobby(BrowseMode::Watch) => self.lobby.hero_rows(),
            Page::Ask(field) => self.question_rows(field),
            Page::Settings => {
                let offered = Preference::OTHERS
                    .into_iter()
                    .filter(|it| !(self.is_in_browser() && matches!(it, Preference::LocalNetwork)));
                let picker = self.is_in_browser().then(|| {
                    let about = "A .hex, .gpl, .pal, .txt or .png file. This browser keeps it.";
                    Row::new("Add a palette", MenuAction::PickPalette, about)
                });
                let choices = offered.map(|it| self.preference_row(it)).chain(picker);
                let others = [
                    Row::new(
                        "Sound",
                        MenuAction::Open(Page::Sound),
                        "Effects, ambience and music.",
                    ),
                    Row::new(
                        "Fullscreen",
                        MenuAction::Command(Command::Fullscreen),
                        "Fill this monitor, or stop.",
                    )
                    .noting(keys.shortcut(&Command::Fullscreen)),
                    self.form.row(Field::Name, NAME_ABOUT),
                    Row::new(
                        "Keys",
                        MenuAction::Open(Page::Keys),
                        "Choose the keys for each command.",
                    ),
                ];
                choices.chain(others).collect()
            }
            Page::Sound => Preference::SOUND.map(|it| self.preference_row(it)).into(),
            Page::Keys => self.key_rows(),
            Page::Binding(binding) => self.binding_rows(binding),
            Page::Chronicle => self.chronicle_rows(),
            Page::Actions => {
                let actions = input::labelled(&catalog)
                    .filter(|(it, _)| !matches!(it.command, Command::Move(_)));
                let row = |label: &str, command: &Command| {
                    Row::new(words::capital(label), MenuAction::Command(command.clone()), "")
                        .noting(keys.shortcut(command))
                };
                actions.map(|(it, label)| row(&label, &it.command)).collect()
            }
        };
        rows.push(Row::new("Back", MenuAction::Back, "").noting(keys.fixed("Esc", &Command::Back)));
        rows
    }

    /// Outside a game, the one that the SDK starts with.
    pub(super) fn catalog(&self) -> Arc<Catalog> {
        let lobby =
            || Game::new(&Welcome::new(String::new(), String::new(), Vec::new(), Legend::new()));
        match &self.play {
            Some(play) => Arc::clone(play.game.catalog()),
            None => Arc::clone(lobby().catalog()),
        }
    }

    fn question_rows(&self, field: Field) -> Vec<Row> {
        let retry = |label| Row::new(label, MenuAction::Retry, "");
        let (about, label, more) = match field {
            Field::Name => (NAME_ABOUT, "Play", self.code_row("I have a code")),
            Field::Key => {
                let about = "Use the link that you have copied.";
                let paste = Row::new("Paste and try again", MenuAction::PasteKey, about);
                let about = "Paste an invitation link, or type the key.";
                (about, "Try again", self.local().map(|_| paste))
            }
            _ => ("Type it, or paste it.", "Try again", None),
        };
        [self.form.row(field, about), retry(label)].into_iter().chain(more).collect()
    }

    fn title_rows(&self) -> Vec<Row> {
        let runs = &self.history.value.runs;
        let saved = [
            runs.first()
                .map(|run| Row::new("Continue", MenuAction::Continue(run.clone()), about(run))),
            runs.get(1).map(|_| {
                Row::new("Other runs", MenuAction::Open(Page::Runs), "Go back to an earlier run.")
            }),
        ];
        let watch =
            |action| Row::new("Watch", action, "Follow a live game, or replay a finished one.");
        let settings = Row::new(
            "Settings",
            MenuAction::Open(Page::Settings),
            "Colours, zoom, motion, sound and keys.",
        );
        let chronicle = self.chronicle.value.runs.first().map(|_| {
            Row::new(
                "Chronicle",
                MenuAction::Open(Page::Chronicle),
                "Your past runs, and your wins by class.",
            )
        });
        let rest = match self.local() {
            None => vec![
                Some(Row::new(
                    "New run",
                    MenuAction::Solo,
                    "Alone, until you send friends its link. It is saved at every step.",
                )),
                Some(Row::new(
                    "Join",
                    MenuAction::Lobby(BrowseMode::Join),
                    "Play with the others on this server, or today's daily dungeon.",
                )),
                Some(watch(MenuAction::Lobby(BrowseMode::Watch))),
                chronicle,
                Some(settings),
                self.code_row("Name code"),
            ],
            Some(_) => vec![
                Some(Row::new(
                    "Play solo",
                    MenuAction::Solo,
                    "Start a new run. It is saved at every step.",
                )),
                Some(Row::new(
                    "Host",
                    MenuAction::Open(Page::Host),
                    "Start a run that friends on your network, or bots, can join.",
                )),
                self.hosting()
                    .map(|about| Row::new("Stop hosting", MenuAction::StopHosting, about)),
                Some(Row::new(
                    "Join",
                    MenuAction::Open(Page::Servers(BrowseMode::Join)),
                    format!(
                        "Play in a friend's game, or on a server. {PASTE_KEYS} takes up an invitation link."
                    ),
                )),
                Some(watch(MenuAction::Open(Page::Servers(BrowseMode::Watch)))),
                chronicle,
                Some(settings),
                Some(Row::new("Quit", MenuAction::Quit, "")),
            ],
        };
        saved.into_iter().chain(rest).flatten().collect()
    }

    fn pause_rows(&self) -> Vec<Row> {
        let play = self.play.as_ref();
        let is_playing = play.is_some_and(|play| play.is_playing());
        let is_daily = play.and_then(|it| it.game.terms()).is_some_and(|it| it.daily.is_some());
        let has_room = is_playing
            && !is_daily
            && self.plan.server.is_none()
            && self.plan.companion_names().len() < COMPANIONS.len();
        let leave = if self.plan.is_saved() { "Save and leave" } else { "Leave" };
        let resume = self
            .hosting()
            .unwrap_or("Alone, the dungeon waits for you. A party in a fight does not.".into());
        let rows = [
            Some(
                Row::new("Resume", MenuAction::Back, resume)
                    .noting(self.settings.value.keys.fixed("Esc", &Command::Back)),
            ),
            Some(Row::new(
                "Actions",
                MenuAction::Open(Page::Actions),
                "Every command, with no need of its key.",
            )),
            Some(Row::new("Help", MenuAction::Command(Command::Help), "The keys and the badges.")),
            Some(
                Row::new(
                    "Rule book",
                    MenuAction::Command(Command::Book),
                    "Everything in this dungeon, and what it does.",
                )
                .noting(self.settings.value.keys.shortcut(&Command::Book)),
            ),
            Some(
                Row::new(
                    "Party",
                    MenuAction::Open(Page::Party),
                    "Invite friends, lock the dungeon, or mute a player.",
                )
                .noting(self.settings.value.keys.shortcut(&Command::Party)),
            ),
            self.link().filter(|_| is_playing && self.is_in_browser()).map(|_| {
                Row::new(
                    "Invite a friend",
                    MenuAction::CopyLink,
                    "Copies a link that opens straight into this dungeon.",
                )
            }),
            self.link()
                .filter(|_| !is_playing)
                .map(|link| Row::new("Copy a link to this", MenuAction::CopyLink, link)),
            self.code_row("Name code").filter(|_| is_playing),
            self.open_row(),
            has_room.then(|| {
                Row::new(
                    "Add a companion",
                    MenuAction::AddCompanion,
                    "A bot that follows you, fights and revives you.",
                )
            }),
            Some(Row::new(
                "Settings",
                MenuAction::Open(Page::Settings),
                "Colours, zoom, motion, sound and keys.",
            )),
            is_playing.then(|| {
                Row::new("Give up", MenuAction::Open(Page::GiveUp), "End this hero's run.")
            }),
            Some(Row::new(leave, MenuAction::Leave, "Go to the title screen.")),
            self.local().map(|_| {
                Row::new(
                    "Quit",
                    MenuAction::Quit,
                    "Close the game. Any run but a practice is saved.",
                )
            }),
        ];
        rows.into_iter().flatten().collect()
    }

    fn host_rows(&self) -> Vec<Row> {
        let count = self.form.companions;
        let companions = if count == 0 { "none".to_owned() } else { count.to_string() };
        vec![
            Row::new(
                "Start",
                MenuAction::Host,
                "Lets anyone on your network join, and shows the address to give them.",
            ),
            Row::new(
                "Bot companions",
                MenuAction::Companions,
                "They follow you, fight and revive you.",
            )
            .with(Value::Choice(companions)),
            self.form.row(Field::Name, NAME_ABOUT),
        ]
    }

    fn server_rows(&self, mode: BrowseMode) -> Vec<Row> {
        let is_local =
            mode == BrowseMode::Watch || self.local().is_some_and(|it| it.address().is_some());
        let local = is_local.then(|| {
            Row::new(
                "This computer",
                MenuAction::Browse(None),
                "The games in its other windows, and its replays.",
            )
        });
        let typed = [
            self.form.row(
                Field::Address,
                &format!("Type the address that the host sees, or paste it or an invitation link with {PASTE_KEYS}."),
            ),
            Row::new(
                "Connect",
                MenuAction::Browse(Some(self.form.get(Field::Address).unwrap_or_default())),
                "See who is playing there.",
            ),
            Row::new(
                "Paste and connect",
                MenuAction::PasteAddress,
                "Use the address or invitation link that you have copied.",
            ),
        ];
        let recent = self.history.value.servers.iter();
        let recent = recent.map(|it| {
            Row::new(it, MenuAction::Browse(Some(it.clone())), "You have been here before.")
                .noting("recent")
        });
        typed.into_iter().chain(local).chain(self.nearby_rows()).chain(recent).collect()
    }

    fn hosting(&self) -> Option<String> {
        Some(format!("Friends can join at {}", self.local()?.addresses_for_friends()?.join(" or ")))
    }
}

fn about(run: &SavedRun) -> String {
    let server = run.server.as_ref().map(|it| format!(", at {it}")).unwrap_or_default();
    format!("{} on floor {} of {}{server}.", run.name, run.depth, run.title())
}
