//! Watching: a tape of one hero's messages, live or from a replay, with pause, speed and seek.

use web_time::{Duration, Instant};

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Replay, ServerMessage};

use super::moment::Moment;
use crate::input::Command;
use crate::play::{Log, Play, Screen};

/// A longer tape loses its older half.
const MESSAGES: usize = 100_000;
/// One view, at the speed of 1.
const VIEW_TIME: Duration = Duration::from_millis(200);
const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// So many messages before the place sought are told in the log.
const RETOLD: usize = 40;

pub struct Playback {
    pub is_replay: bool,
    pub is_paused: bool,
    /// The game before the tape's first message.
    start: Game,
    tape: Vec<ServerMessage>,
    /// How many messages have been shown.
    shown: usize,
    speed: usize,
    due: Option<Instant>,
    /// The start of the replay that is on the tape.
    pub replay: Option<Replay>,
    /// Where to open the replay that has been asked for, and then the one that is arriving.
    pub(super) wanted: Option<Moment>,
    sought: Option<Moment>,
    pub(super) wait: Option<Wait>,
}

/// While there is nobody to watch.
pub(super) struct Wait {
    /// None while a request is on its way.
    pub retry_at: Option<Instant>,
}

impl Playback {
    pub(in crate::play) fn new(start: Game, is_replay: bool) -> Self {
        Self {
            is_replay,
            is_paused: false,
            start,
            tape: Vec::new(),
            shown: 0,
            speed: 2,
            due: None,
            replay: None,
            wanted: None,
            sought: None,
            wait: None,
        }
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    fn view_time(&self) -> Duration {
        VIEW_TIME.div_f64(self.speed().into())
    }

    pub(super) fn shown(&self) -> &[ServerMessage] {
        &self.tape[..self.shown]
    }

    /// How many messages have been shown, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.shown, self.tape.len())
    }

    /// Whether it shows what is happening now.
    pub fn is_current(&self) -> bool {
        !self.is_replay && !self.is_paused && self.shown == self.tape.len()
    }

    /// Returns whether the message is to be shown at once.
    pub(in crate::play) fn record(&mut self, message: &ServerMessage) -> bool {
        if let ServerMessage::Replay(replay) = message {
            (self.tape, self.shown, self.is_replay) = (Vec::new(), 0, true);
            (self.replay, self.sought) = (Some(replay.clone()), self.wanted.take());
            return false;
        }
        let is_current = self.is_current();
        if self.tape.len() == MESSAGES {
            // What is not yet shown is dropped only if there is nothing else to drop.
            let old = if self.shown > RETOLD { self.shown.min(MESSAGES / 2) } else { MESSAGES / 2 };
            self.tape.drain(..old).for_each(|it| self.start.learn(&it));
            self.shown = self.shown.saturating_sub(old);
        }
        self.tape.push(message.clone());
        self.shown += usize::from(is_current);
        is_current
    }

    pub(in crate::play) fn next_tick(&self) -> Option<Instant> {
        let view = self.due.filter(|_| self.is_running() && self.shown < self.tape.len());
        view.into_iter().chain(self.wait.as_ref().and_then(|wait| wait.retry_at)).min()
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.sought.is_none()
    }

    fn next(&mut self, now: Instant) -> Option<ServerMessage> {
        let due = self.due.unwrap_or(now);
        let message =
            self.tape.get(self.shown).filter(|_| self.is_running() && due <= now)?.clone();
        self.shown += 1;
        if matches!(message, ServerMessage::View(_)) {
            // A slow frame is made up for, and a pause is not.
            let from = if now - due < VIEW_TIME { due } else { now };
            self.due = Some(from + self.view_time());
        }
        Some(message)
    }

    /// For each view, how many messages are shown with it.
    fn stops(&self) -> Vec<usize> {
        let views =
            self.tape.iter().zip(1..).filter(|(it, _)| matches!(it, ServerMessage::View(_)));
        views.map(|(_, shown)| shown).collect()
    }
}

impl Play {
    pub(in crate::play) fn advance_playback(&mut self, now: Instant) {
        if let Some(playback) = &mut self.playback
            && let Some(view) = playback.sought.as_ref().and_then(|it| it.find(&playback.tape))
        {
            playback.sought = None;
            let stops = playback.stops();
            self.seek(&stops, view, now);
        }
        while let Some(message) = self.playback.as_mut().and_then(|playback| playback.next(now)) {
            self.apply_message(&message, now);
        }
    }

    pub(in crate::play) fn playback_command(&mut self, command: &Command, now: Instant) {
        let Some(playback) = &mut self.playback else { return };
        match *command {
            Command::Pause => playback.is_paused ^= true,
            Command::Speed(step) => {
                playback.speed =
                    playback.speed.saturating_add_signed(step as isize).min(SPEEDS.len() - 1);
            }
            Command::Skip(views) => {
                let stops = playback.stops();
                let current =
                    stops.partition_point(|&stop| stop <= playback.shown).saturating_sub(1);
                let step = if playback.is_paused { views.signum() } else { views };
                self.seek(&stops, current.saturating_add_signed(step as isize), now);
            }
            Command::Seek(percent) => {
                let stops = playback.stops();
                self.seek(&stops, stops.len() * usize::from(percent) / 100, now);
            }
            Command::Follow(hero) | Command::ToAlly(hero @ Some(_)) => {
                self.watch_another(hero, now)
            }
            _ => {}
        }
    }

    fn seek(&mut self, stops: &[usize], view: usize, now: Instant) {
        let (Some(playback), false) = (&mut self.playback, stops.is_empty()) else { return };
        // The last view of a replay is a stop of its own, so that it can be seen without the recap.
        let is_inside = view.saturating_add(usize::from(!playback.is_replay)) < stops.len();
        playback.shown = if is_inside { stops[view] } else { playback.tape.len() };
        playback.due = Some(now + playback.view_time());
        let (skipped, retold) =
            playback.tape[..playback.shown].split_at(playback.shown.saturating_sub(RETOLD));
        let (skipped, retold) = (skipped.len(), retold.to_vec());
        (self.game, self.memoir) = (playback.start.clone(), Default::default());
        let tape = std::mem::take(&mut playback.tape);
        for message in &tape[..skipped] {
            if matches!(message, ServerMessage::Floor(_)) {
                self.keep_chart();
            }
            self.game.learn(message);
        }
        if let Some(playback) = &mut self.playback {
            playback.tape = tape;
        }
        self.adopt_catalog();
        (self.log, self.screen) = (Log::default(), Screen::Floor);
        for (message, order) in retold.iter().zip(0..) {
            // Each at a time of its own, by which the log tells rounds apart.
            self.apply_message(message, now + Duration::from_nanos(order));
        }
        (self.motion, self.noises) = Default::default();
        self.pings.clear();
        self.story = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use deepwarren_sdk::protocol::Dir;

    use super::*;
    use crate::play::fixture::Fixture;

    fn watching(is_replay: bool) -> Fixture {
        let mut fixture = Fixture::new();
        fixture.play.playback = Some(Playback::new(fixture.play.game.clone(), is_replay));
        record(&mut fixture, 0..100);
        fixture
    }

    fn record(fixture: &mut Fixture, rounds: std::ops::Range<u64>) {
        for round in rounds {
            fixture.view["round"] = round.into();
            fixture
                .play
                .on_message(&serde_json::from_value(fixture.view.clone()).unwrap(), fixture.now);
        }
    }

    /// The round shown a second after the commands.
    fn after(fixture: &mut Fixture, commands: &[Command]) -> u64 {
        fixture.press(commands.to_vec());
        (0..20).for_each(|_| fixture.pass(50));
        fixture.play.game.view().unwrap().round
    }

    #[test]
    fn a_replay_runs_at_its_speed_and_pauses_steps_and_seeks_both_ways() {
        let fixture = &mut watching(true);
        assert_eq!(after(fixture, &[]), 5);
        assert_eq!(after(fixture, &[Command::Speed(1)]), 14);
        assert_eq!(after(fixture, &[Command::Pause, Command::Seek(80)]), 80);
        assert_eq!(after(fixture, &[Command::Skip(-25)]), 79);
        assert_eq!(after(fixture, &[Command::Seek(0), Command::Skip(-25)]), 0);
    }

    #[test]
    fn a_paused_live_game_falls_behind_and_catches_up() {
        let fixture = &mut watching(false);
        assert_eq!(after(fixture, &[Command::Pause]), 99);
        record(fixture, 100..103);
        assert_eq!(after(fixture, &[]), 99);
        assert_eq!(after(fixture, &[Command::Pause]), 102);
        assert!(fixture.play.playback.as_ref().unwrap().is_current());
    }

    #[test]
    fn a_spectator_sends_nothing() {
        let fixture = &mut watching(false);
        after(
            fixture,
            &[
                Command::Move(Dir::E),
                Command::Explore,
                Command::Say("Hi".into()),
                Command::Cards,
                Command::Draw,
            ],
        );
        assert_eq!(fixture.play.outgoing(), []);
    }
}
