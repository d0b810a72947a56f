//! Starts the game as its command line would, and plays it by script.

pub use std::time::{Duration, Instant};

use clap::Parser;
pub use deepwarren_core::KeyCode;
pub use deepwarren_core::harness::*;
use deepwarren_core::{Client, Modifiers, Press};
use deepwarren_sdk::Game;
pub use deepwarren_sdk::protocol::ClientMessage;
pub use serde_json::json;
pub use tempfile::{TempDir, tempdir};

use crate::Options;
use crate::files::Folders;

pub const PATIENCE: Duration = Duration::from_secs(90);

pub fn start(home: &TempDir, flags: &str) -> App {
    try_start(home, flags).unwrap()
}

/// It plays `classic` unless told otherwise, or a knight where the pack is not the player's to choose.
pub fn try_start(home: &TempDir, flags: &str) -> anyhow::Result<App> {
    let has_pack = ["--pack", "--daily", "--watch"].iter().any(|it| flags.contains(it));
    let pack = if has_pack { "" } else { "--pack classic" };
    let class = if flags.contains("--watch") { "" } else { "--class knight" };
    start_plain(home, &format!("{pack} {class} {flags}"))
}

pub fn start_plain(home: &TempDir, flags: &str) -> anyhow::Result<App> {
    start_client(home, flags).map(Client::into_app)
}

pub fn start_client(home: &TempDir, flags: &str) -> anyhow::Result<Client> {
    let name = if flags.contains("--name") { "" } else { "--name Ada" };
    let listen = if flags.contains("--listen") { "" } else { "--listen 127.0.0.1:0" };
    let flags = format!("deepwarren {name} {listen} {flags}");
    let options = Options::parse_from(flags.split_whitespace());
    crate::start(&options, &Folders::inside(home.path()), &Default::default())
}

/// Starts on a pack of these rows.
pub fn start_with_pack(home: &TempDir, rows: &str, flags: &str) -> App {
    let file = home.path().join("pack.toml");
    std::fs::write(&file, format!("name = 'trial'\n{rows}")).unwrap();
    start_plain(home, &format!("--pack {} {flags}", file.display())).unwrap()
}

/// Starts the practice with these fields.
pub fn practise(home: &TempDir, fields: serde_json::Value) -> App {
    let (mut app, mut launch) =
        (start_plain(home, "").unwrap(), deepwarren_core::Launch::default());
    launch.entry = Some(ClientMessage::Practice(serde_json::from_value(fields).unwrap()));
    app.launch(&launch).unwrap();
    app.until(|app| app.play.as_ref().is_some_and(|it| it.is_live() || it.failure.is_some()));
    assert_eq!(app.play.as_ref().unwrap().failure, None);
    app
}

impl Script for App {
    fn app(&self) -> &App {
        self
    }

    fn app_mut(&mut self) -> &mut App {
        self
    }
}

pub trait Script {
    fn app(&self) -> &App;

    fn app_mut(&mut self) -> &mut App;

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        let began = Instant::now();
        while !is_done(self.app()) {
            assert!(began.elapsed() < PATIENCE, "{} {:?}", self.app().caption(), self.app().status);
            std::thread::sleep(Duration::from_millis(2));
            self.app_mut().tick(Instant::now());
        }
    }

    #[track_caller]
    fn until_game(&mut self, is_done: impl Fn(&Game) -> bool) {
        self.until(|app| {
            app.play.as_ref().is_some_and(|it| it.game.view().is_some() && is_done(&it.game))
        });
    }

    fn row(&self, label: &str) -> Option<usize> {
        self.app().menu()?.rows.iter().position(|row| row.label.starts_with(label))
    }

    /// Waits for each row, and clicks it.
    #[track_caller]
    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.until(|app| app.row(label).is_some());
            self.give(Command::Choose { row: self.row(label).unwrap(), step: 1 });
        }
    }

    fn give(&mut self, command: Command) {
        self.app_mut().on_command(command, Instant::now());
    }

    fn tap(&mut self, key: KeyCode) -> Option<Command> {
        let press = Press::new(key, Modifiers::empty());
        self.app_mut().press(&press, Instant::now())
    }

    fn answer(&mut self, field: Field, text: &str) {
        self.until(|app| app.menu().is_some_and(|menu| menu.page == Page::Ask(field)));
        self.fill_in(text);
    }

    fn fill_in(&mut self, text: &str) {
        for command in [Command::Clear, Command::Type(text.into()), Command::Confirm] {
            self.give(command);
        }
    }

    fn pass_a_round(&mut self) {
        self.until_game(|_| true);
        let round = self.round();
        self.give(Command::Wait);
        self.until_game(|game| game.view().unwrap().round > round);
    }

    fn pack(&mut self) -> String {
        self.until_game(|_| true);
        self.app().play.as_ref().unwrap().game.catalog().pack.clone()
    }

    fn round(&self) -> u64 {
        self.app().play.as_ref().unwrap().game.view().unwrap().round
    }

    fn class(&mut self) -> Option<String> {
        self.until_game(|game| game.ended().is_none());
        self.app().play.as_ref()?.game.hero()?.class.as_deref().map(str::to_owned)
    }

    fn game(&self) -> &Game {
        &self.app().play.as_ref().unwrap().game
    }

    fn has_logged(&self, text: &str) -> bool {
        self.app()
            .play
            .as_ref()
            .is_some_and(|it| it.log.lines().any(|line| line.text.contains(text)))
    }

    fn labels(&self) -> Vec<String> {
        self.app().menu().unwrap().rows.into_iter().map(|row| row.label).collect()
    }

    /// As if a server with those features had answered. Returns what is sent to it.
    fn greet(&mut self, features: &[&str]) -> Vec<ClientMessage> {
        let welcome = json!({"type": "welcome", "protocol": 1, "name": "Ada", "token": "",
            "features": features, "legend": {}});
        self.app_mut().on_message(Ok(serde_json::from_value(welcome).unwrap()), Instant::now());
        self.app_mut().play.as_mut().map(|play| play.outgoing()).unwrap_or_default()
    }
}
