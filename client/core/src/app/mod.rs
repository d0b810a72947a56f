//! The menus, the game behind them, the files and the connection.

mod actions;
mod chronicle;
mod classes;
mod commands;
mod connect;
mod cursor;
mod form;
mod gamepad;
mod invitations;
mod key_pages;
mod launch;
mod lobby;
mod menu;
mod messages;
mod names;
mod nearby;
mod notes;
mod packs;
mod pages;
mod party;
mod plan;
mod preferences;

use std::path::Path;
use std::rc::Rc;

pub use classes::ClassOffer;
use classes::HeldEntry;
pub use connect::Secrets;
use deepwarren_sdk::printable;

use form::Form;
pub use launch::{Launch, PackChoice, daily};
use lobby::Lobby;
#[cfg(feature = "harness")]
pub use menu::{BrowseMode, Field};
pub use menu::{Menu, Page, Row, Value};
use notes::Notebook;
use plan::Plan;
use web_time::{Duration, Instant};

use crate::files::{Chronicle, History, Palettes, Settings, TomlFile};
use crate::input::{Binding, Pad};
use crate::play::{Noises, Play, TIPS, Tone, words};
use crate::shell::{Link, LocalServer, Shell};

/// The names of the bots that can follow a hero.
pub const COMPANIONS: [&str; 3] = ["Bram-bot", "Wren-bot", "Odo-bot"];
const GOOD_NEWS_TIME: Duration = Duration::from_secs(4);
const BAD_NEWS_TIME: Duration = Duration::from_secs(15);

/// What only the shell can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Fill the screen, or stop doing so.
    Fullscreen,
    /// Save the last frame.
    Screenshot,
    /// Let the player pick a palette's file.
    PickPalette,
    /// Put this among the program's errors. The player has been shown it.
    Complain(String),
    /// End the program.
    Quit,
}

/// A line of news over everything else.
pub struct Toast {
    pub text: String,
    pub tone: Tone,
    pub until: Instant,
}

pub struct App {
    pub settings: TomlFile<Settings>,
    pub palettes: Palettes,
    pub play: Option<Play>,
    pub toast: Option<Toast>,
    /// The shell takes them after each event.
    pub requests: Vec<Request>,
    /// The classes of the pack that was last asked about.
    pub class_offer: Option<ClassOffer>,
    held_entry: Option<HeldEntry>,
    pub history: TomlFile<History>,
    pub chronicle: TomlFile<Chronicle>,
    notebook: Notebook,
    /// The open menus, each with its cursor. The last has the keys.
    pages: Vec<(Page, usize)>,
    pub form: Form,
    /// What the open menu is waiting for, or why it failed.
    pub status: Option<(Tone, String)>,
    /// Whose key, at which place, the next one that is pressed becomes.
    rebinding: Option<(&'static Binding, usize)>,
    /// Those of the menus.
    pub noises: Noises,
    pub pad: Pad,
    /// Whether that was touched more lately than the keys or the mouse.
    pub uses_pad: bool,
    pub lobby: Lobby,
    pub plan: Plan,
    /// When to ask again for the list of dungeons, or to look again at this computer's server.
    next_poll: Option<Instant>,
    connection: Option<Link>,
    shell: Shell,
}

impl App {
    /// Opens on the title screen, and starts connecting if `launch` names a game.
    pub fn start(mut launch: Launch, shell: Shell) -> anyhow::Result<Self> {
        let (mut complaints, disk) = (Vec::new(), || Rc::clone(&shell.disk));
        let file = shell.disk.config().join("settings.toml");
        let mut settings = TomlFile::<Settings>::open(disk(), file, &mut complaints);
        let has_name = settings.value.name.is_some();
        launch.overrule(&mut settings.value);
        let mut palettes = Palettes::open(disk(), &mut complaints);
        match &launch.palette {
            Some(choice) => palettes.choose(choice)?,
            None => complaints.extend(palettes.choose(settings.value.palette.as_ref()).err()),
        }
        let file = shell.disk.data().join("history.toml");
        let mut app = Self {
            history: TomlFile::open(disk(), file, &mut complaints),
            chronicle: TomlFile::open(
                disk(),
                shell.disk.data().join("chronicle.toml"),
                &mut complaints,
            ),
            notebook: Notebook::default(),
            form: Form::new(&launch, &settings.value),
            settings,
            palettes,
            play: None,
            toast: None,
            requests: Vec::new(),
            class_offer: None,
            held_entry: None,
            pages: vec![(Page::Title, 0)],
            status: None,
            rebinding: None,
            noises: Noises::default(),
            pad: Pad::default(),
            uses_pad: false,
            lobby: Lobby::default(),
            plan: Plan::default(),
            next_poll: None,
            connection: None,
            shell,
        };
        app.settings.value.keys.layout = app.history.value.key_layout.clone();
        complaints.into_iter().rev().for_each(|complaint| app.report(Err(complaint)));
        // A link that brings a name is a browser's only chance to learn one.
        if !has_name && app.is_in_browser() && launch.name.is_some() {
            app.keep_name();
        }
        if let Some(choice) = launch.pack.take() {
            app.choose_pack(choice)?;
        }
        app.launch(&launch)?;
        Ok(app)
    }

    pub fn is_in_browser(&self) -> bool {
        self.shell.home.page().is_some()
    }

    pub fn local(&self) -> Option<&dyn LocalServer> {
        self.shell.home.local()
    }

    fn stop_companions(&mut self, abandon: bool) {
        self.shell.home.local_mut().into_iter().for_each(|it| it.stop_companions(abandon));
    }

    #[cfg(feature = "harness")]
    pub fn clipboard(&mut self) -> &mut dyn crate::Clipboard {
        &mut *self.shell.clipboard
    }

    /// Takes up a palette file that was dropped on the window.
    pub fn take_file(&mut self, path: &Path) {
        match self.palettes.choose(path) {
            Ok(()) => self.shift_palette(0),
            failure => self.report(failure),
        }
    }

    /// Takes in what has arrived and does what is due. Returns whether the picture has changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let mut has_changed = false;
        while self.receive_next(now) {
            has_changed = true;
        }
        self.catch_up(now) || has_changed
    }

    /// Does what is due, and returns whether that has changed the picture.
    pub fn catch_up(&mut self, now: Instant) -> bool {
        let mut has_changed = self.look_nearby();
        if let Some(gesture) = self.pad.tick(now) {
            self.on_gesture(gesture, now);
            has_changed = true;
        }
        if let Some(play) = &mut self.play {
            has_changed |= play.next_tick().is_some_and(|due| due <= now);
            play.tick(now);
        }
        self.note_place(now);
        self.keep_notes(now);
        if self.next_poll.take_if(|due| *due <= now).is_some() {
            self.poll(now);
        }
        self.send();
        self.update_tip();
        has_changed
    }

    /// Takes in one message, if one has arrived.
    pub fn receive_next(&mut self, now: Instant) -> bool {
        let incoming = self.connection.as_mut().and_then(Link::receive);
        incoming.map(|incoming| self.on_message(incoming, now)).is_some()
    }

    /// When [`Self::tick`] next has something to do, if no message comes first.
    pub fn next_tick(&self) -> Option<Instant> {
        [
            self.next_poll,
            self.notebook.due,
            self.pad.next_tick(),
            self.play.as_ref().and_then(Play::next_tick),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// What a taskbar should tell: where the hero is, and whether the game has stopped.
    pub fn caption(&self) -> String {
        let mut parts = vec![Some("Deepwarren".to_owned())];
        if let Some(play) = &self.play {
            let place = play.game.floor().filter(|_| play.is_live());
            parts.extend([
                place.map(|floor| format!("{}, floor {}", floor.dungeon, floor.depth)),
                play.game.ended().map(|_| "run over".to_owned()),
                play.stall.as_ref().map(|stall| stall.title().to_lowercase()),
                play.failure.as_ref().map(|failure| failure.title().to_lowercase()),
            ]);
        }
        parts.push(self.pages.last().map(|(page, _)| page.title().to_owned()));
        parts.push(self.palettes.current().map(|palette| palette.name().to_owned()));
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" - "))
    }

    pub fn tell(&mut self, tone: Tone, text: &str) {
        let time = if tone == Tone::Bad { BAD_NEWS_TIME } else { GOOD_NEWS_TIME };
        self.toast = Some(Toast { text: printable(text), tone, until: Instant::now() + time });
    }

    /// For news that takes longer to read, or to copy out.
    fn tell_at_length(&mut self, tone: Tone, text: &str) {
        let until = Instant::now() + BAD_NEWS_TIME;
        self.toast = Some(Toast { text: printable(text), tone, until });
    }

    pub fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            let text = format!("{error:#}");
            // A damaged file would otherwise be complained of at every step.
            if self.toast.as_ref().is_none_or(|toast| toast.text != text) {
                self.requests.push(Request::Complain(printable(&text)));
            }
            self.tell(Tone::Bad, &text);
        }
    }

    fn fail(&mut self, reason: &str) {
        self.status = Some((Tone::Bad, words::sentence(&printable(reason))));
    }

    fn change_settings(&mut self, edit: impl Fn(&mut Settings)) {
        let outcome = self.settings.change(edit);
        self.report(outcome);
    }

    fn change_history(&mut self, edit: impl Fn(&mut History)) {
        let outcome = self.history.change(edit);
        self.report(outcome);
    }

    /// Shows the most pressing tip. One whose moment has passed counts as read.
    fn update_tip(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| play.playback.is_none()) else { return };
        let read = play.tip.filter(|tip| !tip.holds(&play.game));
        let mut unread = TIPS.iter().filter(|tip| !self.history.value.tips.contains(tip.id));
        play.tip = unread.find(|tip| tip.holds(&play.game)).filter(|_| self.settings.value.tips);
        if let Some(tip) = read {
            self.change_history(|history| _ = history.tips.insert(tip.id.to_owned()));
        }
    }
}
