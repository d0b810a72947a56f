//! The time as a scene sees it, and whether things may move.

use web_time::{Duration, Instant};

use deepwarren_sdk::protocol::ActorId;

use crate::play::{Animation, Motion};

pub const FRAME: Duration = Duration::from_millis(15);
/// One frame of water, torches and fire.
const BEAT: Duration = Duration::from_millis(250);
/// Those rest this long after the last input, so that an idle game costs nothing.
const REST_AFTER: Duration = Duration::from_secs(10);

pub struct Clock {
    pub now: Instant,
    born: Instant,
    /// When the player last did anything, while the window has the focus.
    last_input: Option<Instant>,
    pub still: bool,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { now, born: now, last_input: Some(now), still: false }
    }

    pub fn on_input(&mut self, now: Instant) {
        self.last_input = Some(now);
    }

    pub fn rest(&mut self) {
        self.last_input = None;
    }

    /// The frame of the ambient motion.
    pub fn beat(&self) -> u32 {
        if self.is_resting() { 0 } else { self.beats() }
    }

    pub fn animations<'a>(&self, motion: &'a Motion) -> impl Iterator<Item = (&'a Animation, f32)> {
        motion.running(self.now).take(if self.still { 0 } else { usize::MAX })
    }

    pub fn lag(&self, motion: &Motion, actor: ActorId) -> [f32; 2] {
        if self.still { [0.0; 2] } else { motion.lag(actor, self.now) }
    }

    /// When the floor next looks different, if nothing happens.
    pub fn next_frame(&self, motion: Option<&Motion>) -> Option<Instant> {
        if !self.still && motion.is_some_and(|motion| !motion.is_over(self.now)) {
            return Some(self.now + FRAME);
        }
        (!self.is_resting()).then(|| self.born + BEAT * (self.beats() + 1))
    }

    /// In milliseconds, how old it was at that time.
    pub fn age(&self, at: Instant) -> u64 {
        at.saturating_duration_since(self.born).as_millis() as u64
    }

    fn beats(&self) -> u32 {
        (self.now.duration_since(self.born).as_millis() / BEAT.as_millis()) as u32
    }

    fn is_resting(&self) -> bool {
        self.still || self.last_input.is_none_or(|at| self.now >= at + REST_AFTER)
    }
}
