//! Who gets a command: the window, the open menu or the game.

use web_time::Instant;

use crate::KeyCode;
use deepwarren_sdk::protocol::{ClientMessage, ReplayRequest};

use super::{App, Page, Request};
use crate::input::{self, Command, Focus, KeyLayout, Press};
use crate::play::{Screen, Tone};

impl App {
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

    /// Handles a key, and returns the command that it gave.
    pub fn press(&mut self, press: &Press, now: Instant) -> Option<Command> {
        self.uses_pad = false;
        if !press.repeated {
            self.learn_key(press);
            if let Some((binding, place)) = self.rebinding.take() {
                let key = Some(press.key).filter(|&key| key != KeyCode::Backspace);
                if press.key != KeyCode::Escape {
                    self.change_settings(|settings| settings.keys.rebind(binding, place, key));
                }
                return None;
            }
            let only_closes = matches!(
                press.key,
                KeyCode::Escape | KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space
            );
            if self.absorbs_press(only_closes, press.key == KeyCode::Escape, now) {
                return None;
            }
        }
        let command = input::command_for(self.focus(), &self.settings.value.keys, press)?;
        self.on_command(command.clone(), now);
        Some(command)
    }

    /// Whether a press has done enough by closing the prologue or stopping a journey.
    pub(super) fn absorbs_press(&mut self, only_closes: bool, is_back: bool, now: Instant) -> bool {
        let Some(play) = &mut self.play else { return false };
        // Any other press also does its own job, so that a player who is under way loses none.
        if play.close_prologue(now) && only_closes {
            return true;
        }
        // The press that stops a journey was not aimed at the cell where that happens to end.
        // While the round waits the hero stands still, so then it was.
        (is_back || play.game.waiting().is_none()) && play.interrupt()
    }

    fn learn_key(&mut self, press: &Press) {
        let typed = press.text.filter(|_| press.modifiers.is_empty());
        if let Some(typed) = typed.and_then(|text| text.parse().ok()) {
            let mut layout = self.settings.value.keys.layout.clone();
            layout.learn(press.key, typed);
            self.set_layout(layout);
        }
    }

    /// It is kept, for the next start on a system that cannot be asked.
    pub fn set_layout(&mut self, layout: KeyLayout) {
        if layout != self.settings.value.keys.layout {
            self.change_history(|history| history.key_layout.clone_from(&layout));
            self.settings.value.keys.layout = layout;
        }
    }

    pub fn on_command(&mut self, command: Command, now: Instant) {
        match command {
            Command::Fullscreen => self.requests.push(Request::Fullscreen),
            Command::Screenshot => self.requests.push(Request::Screenshot),
            Command::Mute => self.toggle_sound(),
            Command::NextPalette => self.shift_palette(1),
            Command::Zoom(step) => self.zoom(step),
            Command::Paste => self.paste(now),
            Command::CopyLink => self.copy_link(),
            Command::Leave => self.leave(),
            _ if !self.pages.is_empty() => self.menu_command(command, now),
            _ => self.game_command(command, now),
        }
        // Before the next frame, which may be slow.
        self.send();
    }

    fn game_command(&mut self, command: Command, now: Instant) {
        let Some(play) = &mut self.play else { return };
        let is_idle = matches!(command, Command::Point(_) | Command::Scroll(_));
        if !is_idle && play.close_prologue(now) && command == Command::Back {
            return;
        }
        let is_lost = play.failure.is_some();
        let has_nothing_to_close = play.screen == Screen::Floor
            && play.pending().is_none()
            && play.warnings.open(&play.game).is_none()
            && play.following().is_none()
            && (play.game.ended().is_none() || play.playback.is_some());
        match command {
            Command::Back if is_lost && play.screen != Screen::Help => self.leave(),
            Command::Restart if is_lost => self.connect(),
            Command::Restart => self.restart(false, now),
            Command::Reconsider => self.restart(true, now),
            Command::Retry => self.retry_seed(),
            Command::Back if play.interrupt() => {}
            Command::Back if has_nothing_to_close => self.open(Page::Pause),
            // A player's own companions give up with it, and so end the run a moment later.
            Command::Replay
                if play.run() != play.finished_run()
                    && play.game.party().len() > self.plan.companions =>
            {
                self.tell(Tone::Plain, "Once the others have finished, the replay is under Watch.");
            }
            Command::Replay => {
                if let Some(run) = play.run() {
                    let mut request = ReplayRequest::new(run);
                    request.hero = play.game.hero().map(|hero| hero.id);
                    self.plan.entry = ClientMessage::Replay(request);
                    self.connect();
                }
            }
            Command::Menu => self.open(Page::Pause),
            Command::Party => self.open(Page::Party),
            command => play.on_command(command, now),
        }
    }
}
