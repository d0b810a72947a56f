//! The whole client but its window: the menus, the game behind them, the files and the connection.

mod deeds;
mod journey;
mod lobby;
mod menu;
mod pages;
mod preferences;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{ClientMessage, ReplayRequest};
use ggez::winit::keyboard::KeyCode;
use journey::Plan;
use lobby::Lobby;
use menu::Form;
pub use menu::{Menu, Page, Value};

use crate::Options;
use crate::files::{Folders, History, Kept, Palettes, Settings};
use crate::input::{self, Binding, Command, Focus, Press};
use crate::net::{Line, Net};
use crate::play::{Play, Screen, TIPS, Tone, words};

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
    pub settings: Kept<Settings>,
    pub palettes: Palettes,
    pub folders: Folders,
    pub play: Option<Play>,
    pub toast: Option<Toast>,
    pub request: Option<Request>,
    history: Kept<History>,
    /// The open menus, each with its cursor. The last has the keys.
    pages: Vec<(Page, usize)>,
    form: Form,
    /// What the open menu is waiting for, or why it failed.
    status: Option<(Tone, String)>,
    rebinding: Option<&'static Binding>,
    lobby: Lobby,
    plan: Plan,
    /// When to ask again for the list of dungeons, or to look again at this computer's server.
    chore: Option<Instant>,
    line: Option<Line>,
    pub net: Net,
}

impl App {
    /// Opens on the title screen, or else connects to the game that `options` names.
    pub fn start(options: &Options, folders: Folders) -> anyhow::Result<Self> {
        let mut complaints = Vec::new();
        let mut settings =
            Kept::<Settings>::open(folders.config.join("settings.toml"), &mut complaints);
        options.overrule(&mut settings.value);
        let mut palettes = Palettes::open(folders.config.join("palettes"), &mut complaints);
        match &options.palette {
            Some(choice) => palettes.choose(choice)?,
            None => complaints.extend(palettes.choose(settings.value.palette.as_ref()).err()),
        }
        let mut app = Self {
            history: Kept::open(folders.data.join("history.toml"), &mut complaints),
            form: Form::new(options, &settings.value),
            net: Net::new(&folders.data)?,
            settings,
            palettes,
            folders,
            play: None,
            toast: None,
            request: None,
            pages: vec![(Page::Title, 0)],
            status: None,
            rebinding: None,
            lobby: Lobby::default(),
            plan: Plan::default(),
            chore: None,
            line: None,
        };
        complaints.into_iter().rev().for_each(|complaint| app.report(Err(complaint)));
        if let Some(entry) = options.entry() {
            app.go_straight_in(options, entry)?;
        }
        Ok(app)
    }

    pub fn focus(&self) -> Focus<'_> {
        match &self.play {
            Some(play) if self.pages.is_empty() => match play.screen {
                Screen::Floor if play.playback.is_some() => Focus::Watching,
                _ => Focus::Game(&play.screen),
            },
            _ if self.field().is_some() => Focus::Field,
            _ => Focus::Menu,
        }
    }

    /// Obeys a key, and returns the command that it gave.
    pub fn press(&mut self, press: &Press, now: Instant) -> Option<Command> {
        if !press.repeated {
            if let Some(binding) = self.rebinding.take() {
                if press.key != KeyCode::Escape {
                    self.change_settings(|settings| settings.keys.rebind(binding, press.key));
                }
                return None;
            }
            // The key that stops a journey was not aimed at the cell where that happens to end.
            if self.play.as_mut().is_some_and(Play::interrupt) {
                return None;
            }
        }
        let command = input::command_for(self.focus(), &self.settings.value.keys, press)?;
        self.obey(command.clone(), now);
        Some(command)
    }

    pub fn obey(&mut self, command: Command, now: Instant) {
        match command {
            Command::Fullscreen => self.request = Some(Request::Fullscreen),
            Command::Screenshot => self.request = Some(Request::Screenshot),
            Command::NextPalette => self.shift_palette(1),
            Command::Zoom(step) => self.zoom(step),
            Command::Paste => match input::paste() {
                Some(text) => self.obey(Command::Type(text), now),
                None => self.tell(Tone::Plain, "The clipboard holds no text."),
            },
            Command::Leave => self.leave(),
            _ if !self.pages.is_empty() => self.in_menu(command, now),
            _ => self.in_game(command, now),
        }
        // Before the next frame, which may be slow.
        self.send();
    }

    fn in_game(&mut self, command: Command, now: Instant) {
        let Some(play) = &mut self.play else { return };
        let is_lost = play.trouble.is_some();
        let has_nothing_to_close = play.screen == Screen::Floor
            && play.pending().is_none()
            && (play.game.ended().is_none() || play.playback.is_some());
        match command {
            Command::Back if is_lost && play.screen != Screen::Help => self.leave(),
            Command::Restart if is_lost => self.set_out(),
            Command::Back if play.interrupt() => {}
            Command::Back if has_nothing_to_close => self.open(Page::Pause),
            Command::Replay => {
                if let Some(run) = play.game.ended().and_then(|ended| ended.run.as_ref()) {
                    let mut request = ReplayRequest::new(run);
                    request.hero = play.game.hero().map(|hero| hero.id);
                    self.plan.entry = ClientMessage::Replay(request);
                    self.set_out();
                }
            }
            Command::Menu => self.open(Page::Pause),
            command => play.obey(command, now),
        }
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
        while self.hear_next(now) {
            has_changed = true;
        }
        self.catch_up(now) || has_changed
    }

    /// Does what is due, and returns whether that has changed the picture.
    pub fn catch_up(&mut self, now: Instant) -> bool {
        let mut has_changed = false;
        if let Some(play) = &mut self.play {
            has_changed |= play.next_tick().is_some_and(|due| due <= now);
            play.tick(now);
        }
        if self.chore.take_if(|due| *due <= now).is_some() {
            self.do_chore(now);
        }
        self.send();
        self.coach();
        has_changed
    }

    /// Takes in one message, if one has arrived.
    pub fn hear_next(&mut self, now: Instant) -> bool {
        let news = self.line.as_mut().and_then(Line::receive);
        news.map(|news| self.hear(news, now)).is_some()
    }

    /// When [`Self::tick`] next has something to do, if no message comes first.
    pub fn next_tick(&self) -> Option<Instant> {
        [self.chore, self.play.as_ref().and_then(Play::next_tick)].into_iter().flatten().min()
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
                play.trouble.as_ref().map(|trouble| trouble.title().to_lowercase()),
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
    fn coach(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| play.playback.is_none()) else { return };
        let read = play.tip.filter(|tip| !tip.holds(&play.game));
        let mut unread = TIPS.iter().filter(|tip| !self.history.value.tips.contains(tip.id));
        play.tip = unread.find(|tip| tip.holds(&play.game)).filter(|_| self.settings.value.tips);
        if let Some(tip) = read {
            self.change_history(|history| _ = history.tips.insert(tip.id.to_owned()));
        }
    }
}
