//! Rings once when all the others have chosen, and the hero has kept them waiting.

use web_time::{Duration, Instant};

use crate::play::Play;

/// A player who is paying attention has mostly chosen by then.
const WITH_DEADLINE: Duration = Duration::from_millis(1500);
/// Followers and bots are ready in every round, and start no clock.
const WITHOUT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(in crate::play) struct Chime {
    /// The round that waits, and whether a deadline runs.
    wait: Option<(u64, bool)>,
    pub due: Option<Instant>,
}

impl Play {
    pub(in crate::play) fn ring_if_waited_for(&mut self, now: Instant) {
        let (waiting, is_playing) = (self.game.waiting(), self.is_playing());
        let is_last = waiting.is_none_or(|it| it.names.len() == 1) && self.game.is_awaited();
        let view = self.game.view().filter(|_| is_playing && is_last && self.pending().is_none());
        let wait = view.map(|view| (view.round, waiting.is_some_and(|it| !it.untimed)));
        if std::mem::replace(&mut self.chime.wait, wait) != wait {
            self.chime.due =
                wait.map(|(_, is_timed)| now + if is_timed { WITH_DEADLINE } else { WITHOUT });
        }
        if self.chime.due.take_if(|due| *due <= now).is_some() {
            self.noises.cue("chime");
        }
    }
}
