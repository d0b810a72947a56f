//! Reads gamepads on threads of their own. With none, or no right to read them, nothing happens.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "system.rs")]
mod reader;

use std::sync::mpsc::{self, Receiver};

use deepwarren_core::PadState;

use crate::net::Waker;

/// With this many changes unread, the pads are left unread too.
const QUEUED: usize = 256;

/// The number of a pad, and its state, or none if it has gone.
type Change = (usize, Option<PadState>);

pub struct Gamepads {
    changes: Receiver<Change>,
    /// The one that is being played is last.
    pads: Vec<(usize, PadState)>,
}

impl Gamepads {
    pub fn start(waker: Waker) -> Self {
        let (sender, changes) = mpsc::sync_channel(QUEUED);
        let report = move |change| {
            // It fails only as the program ends.
            let _ = sender.send(change);
            waker.wake();
        };
        std::thread::spawn(move || reader::watch(report));
        Self { changes, pads: Vec::new() }
    }

    /// After each change, the state of the pad whose button was last pressed.
    pub fn changes(&mut self) -> impl Iterator<Item = Option<PadState>> {
        self.changes.try_iter().map(|(number, state)| {
            let place = self.pads.iter().position(|it| it.0 == number);
            place.into_iter().for_each(|place| _ = self.pads.remove(place));
            if let Some(state) = state {
                let place = if state.buttons == 0 { place.unwrap_or(0) } else { self.pads.len() };
                self.pads.insert(place, (number, state));
            }
            self.pads.last().map(|it| it.1)
        })
    }
}
