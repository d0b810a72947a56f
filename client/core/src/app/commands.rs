//! Who gets a command: the window, the open menu or the game.

use web_time::Instant;

use crate::KeyCode;
use deepwarren_sdk::protocol::{ClientMessage, ReplayRequest};

use super::{App, Page, Request};
use crate::input::{self, Command, Focus, Press};
use crate::play::{Play, Screen};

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
        if !press.repeated {
            if let Some(binding) = self.rebinding.take() {
                if press.key != KeyCode::Escape {
                    self.change_settings(|settings| settings.keys.rebind(binding, press.key));
                }
                return None;
            }
            // Any other key also does its own job, so that a player who is under way loses none.
            let only_closes = matches!(
                press.key,
                KeyCode::Escape | KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space
            );
            if self.play.as_mut().is_some_and(|play| play.close_prologue(now)) && only_closes {
                return None;
            }
            // The key that stops a journey was not aimed at the cell where that happens to end.
            // While the round waits the hero stands still, so then it was.
            let is_held = self.play.as_ref().is_some_and(|play| play.game.waiting().is_some());
            let counts = is_held && press.key != KeyCode::Escape;
            if !counts && self.play.as_mut().is_some_and(Play::interrupt) {
                return None;
            }
        }
        let command = input::command_for(self.focus(), &self.settings.value.keys, press)?;
        self.on_command(command.clone(), now);
        Some(command)
    }

    pub fn on_command(&mut self, command: Command, now: Instant) {
        match command {
            Command::Fullscreen => self.requests.push(Request::Fullscreen),
            Command::Screenshot => self.requests.push(Request::Screenshot),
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
            && play.following().is_none()
            && (play.game.ended().is_none() || play.playback.is_some());
        match command {
            Command::Back if is_lost && play.screen != Screen::Help => self.leave(),
            Command::Restart if is_lost => self.connect(),
            Command::Restart => self.restart(now),
            Command::Back if play.interrupt() => {}
            Command::Back if has_nothing_to_close => self.open(Page::Pause),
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
