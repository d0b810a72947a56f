//! The whole client but its window: the menus, the game behind them, the files and the connection.

mod actions;
#[cfg(test)]
mod class_tests;
mod classes;
mod commands;
mod connect;
mod cursor;
mod form;
mod invitations;
mod lobby;
mod menu;
mod messages;
mod nearby;
mod packs;
mod pages;
mod party;
#[cfg(test)]
mod party_tests;
mod plan;
mod preferences;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};

pub use classes::ClassOffer;
use classes::HeldEntry;
use deepwarren_sdk::printable;
use form::Form;
use lobby::Lobby;
pub use menu::{Menu, Page, Value};
use plan::Plan;

use crate::Options;
use crate::files::{Folders, History, Palettes, Settings, TomlFile};
use crate::input::{Binding, Clipboard};
use crate::net::{Browser, ConnectionHandle, Net};
use crate::play::{Play, TIPS, Tone, words};

const GOOD_NEWS_TIME: Duration = Duration::from_secs(4);
const BAD_NEWS_TIME: Duration = Duration::from_secs(15);

/// What only the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Fullscreen,
    Screenshot,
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
    pub folders: Folders,
    pub play: Option<Play>,
    pub toast: Option<Toast>,
    pub request: Option<Request>,
    /// The classes of the pack that was last asked about.
    pub class_offer: Option<ClassOffer>,
    held_entry: Option<HeldEntry>,
    history: TomlFile<History>,
    /// The open menus, each with its cursor. The last has the keys.
    pages: Vec<(Page, usize)>,
    form: Form,
    /// What the open menu is waiting for, or why it failed.
    status: Option<(Tone, String)>,
    rebinding: Option<&'static Binding>,
    lobby: Lobby,
    /// The search for hosts while it is wanted, or why it cannot be made.
    nearby: Option<anyhow::Result<Browser>>,
    clipboard: Clipboard,
    plan: Plan,
    /// When to ask again for the list of dungeons, or to look again at this computer's server.
    next_poll: Option<Instant>,
    connection: Option<ConnectionHandle>,
    pub net: Net,
}

impl App {
    /// Opens on the title screen, or else connects to the game that `options` names.
    pub fn start(options: &Options, folders: Folders) -> anyhow::Result<Self> {
        options.check()?;
        let mut complaints = Vec::new();
        let mut settings =
            TomlFile::<Settings>::open(folders.config.join("settings.toml"), &mut complaints);
        options.overrule(&mut settings.value);
        let mut palettes = Palettes::open(folders.config.join("palettes"), &mut complaints);
        match &options.palette {
            Some(choice) => palettes.choose(choice)?,
            None => complaints.extend(palettes.choose(settings.value.palette.as_ref()).err()),
        }
        let mut app = Self {
            history: TomlFile::open(folders.data.join("history.toml"), &mut complaints),
            form: Form::new(options, &settings.value),
            net: Net::new(&folders.data)?,
            settings,
            palettes,
            folders,
            play: None,
            toast: None,
            request: None,
            class_offer: None,
            held_entry: None,
            pages: vec![(Page::Title, 0)],
            status: None,
            rebinding: None,
            lobby: Lobby::default(),
            nearby: None,
            clipboard: Clipboard::default(),
            plan: Plan::default(),
            next_poll: None,
            connection: None,
        };
        complaints.into_iter().rev().for_each(|complaint| app.report(Err(complaint)));
        if let Some(choice) = options.pack()? {
            app.choose_pack(choice)?;
        }
        if let Some(entry) = options.entry() {
            app.connect_blocking(options, entry)?;
        }
        Ok(app)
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
        if let Some(play) = &mut self.play {
            has_changed |= play.next_tick().is_some_and(|due| due <= now);
            play.tick(now);
        }
        self.note_place(now);
        if self.next_poll.take_if(|due| *due <= now).is_some() {
            self.poll(now);
        }
        self.send();
        self.update_tip();
        has_changed
    }

    /// Takes in one message, if one has arrived.
    pub fn receive_next(&mut self, now: Instant) -> bool {
        let incoming = self.connection.as_mut().and_then(ConnectionHandle::receive);
        incoming.map(|incoming| self.on_message(incoming, now)).is_some()
    }

    /// When [`Self::tick`] next has something to do, if no message comes first.
    pub fn next_tick(&self) -> Option<Instant> {
        [self.next_poll, self.play.as_ref().and_then(Play::next_tick)].into_iter().flatten().min()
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
                eprintln!("deepwarren: {}", printable(&text));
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
