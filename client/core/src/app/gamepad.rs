//! What a gamepad's presses and steps do.

use deepwarren_sdk::protocol::Dir;
use web_time::Instant;

use super::App;
use crate::input::{self, Command, Focus, Gesture, PadButton, PadNames, PadState, SKIP};
use crate::play::{Play, Screen, Tone, threats};

impl App {
    /// None if there is no pad. Returns whether the player has done something with it.
    pub fn on_pad(&mut self, state: Option<PadState>, now: Instant) -> bool {
        let is_plugging = state.is_some() != self.pad.state.is_some();
        if is_plugging {
            self.uses_pad = state.is_some();
            let news = if self.uses_pad { "Gamepad connected." } else { "Gamepad unplugged." };
            self.tell(Tone::Plain, news);
        }
        let has_diagonals =
            matches!(self.focus(), Focus::Game(Screen::Floor | Screen::Aim(_) | Screen::Map(_)));
        let gestures = self.pad.update(state, has_diagonals, now);
        gestures.iter().for_each(|&gesture| self.on_gesture(gesture, now));
        is_plugging || !gestures.is_empty()
    }

    pub(super) fn on_gesture(&mut self, gesture: Gesture, now: Instant) {
        let is_threatened = self.play.as_ref().is_some_and(|play| threats::any(&play.game));
        let is_walking = matches!(self.focus(), Focus::Game(Screen::Floor));
        let command = match gesture {
            Gesture::Release => return self.play.iter_mut().for_each(Play::release),
            // Walking repeats by its own rules, and in a fight each step is meant.
            Gesture::Repeat(_) if is_walking => return,
            Gesture::Turn(_) if is_walking && is_threatened => return,
            Gesture::Step(way) | Gesture::Turn(way) | Gesture::Repeat(way) => Some(self.steer(way)),
            Gesture::Press { button, is_shifted } => {
                let is_over = |play: &Play| play.failure.is_some() || is_walking && !play.is_live();
                let has_failed = self.pages.is_empty() && self.play.as_ref().is_some_and(is_over);
                let retry = (has_failed && button == PadButton::South).then_some(Command::Restart);
                retry.or(input::command_for_button(self.focus(), is_threatened, button, is_shifted))
            }
        };
        self.uses_pad = true;
        let is_back = command == Some(Command::Back);
        let only_closes = matches!(gesture, Gesture::Press { .. });
        if let Some(command) = command.filter(|_| !self.absorbs_press(only_closes, is_back, now)) {
            self.on_command(command, now);
        }
    }

    fn steer(&self, way: Dir) -> Command {
        match (self.focus(), way.delta()) {
            (Focus::Watching, (0, down)) => Command::Speed(-down),
            (Focus::Watching, (right, _)) => Command::Skip(right * SKIP),
            _ => Command::Move(way),
        }
    }

    /// Has commands go by their buttons, or by their keys again.
    pub fn name_buttons(&mut self) {
        let state = self.pad.state.filter(|_| self.uses_pad);
        self.settings.value.keys.pad = state.map(|it| PadNames::new(self.focus(), it.vendor));
    }
}
