//! Plays the core's sounds on a thread of its own. With no sound card, nothing happens.

mod mixer;
#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "system.rs")]
mod output;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use deepwarren_core::Sound;
pub use mixer::Mixer;
use output::Output;

/// With this many batches unplayed, more are dropped.
const QUEUED: usize = 256;
/// How often the output is closed if it is silent, and opened again if it has stopped or failed.
const CHECK_EVERY: Duration = Duration::from_secs(3);

pub struct Speaker(SyncSender<Vec<Sound>>);

impl Speaker {
    pub fn start() -> Self {
        let (sender, batches) = mpsc::sync_channel(QUEUED);
        std::thread::spawn(move || run(&batches));
        Self(sender)
    }

    pub fn play(&self, sounds: Vec<Sound>) {
        if !sounds.is_empty() {
            // The game never waits for its sound.
            let _ = self.0.try_send(sounds);
        }
    }
}

#[derive(Clone, Default)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn run(batches: &Receiver<Vec<Sound>>) {
    let (mixer, mut output) = (SharedMixer::default(), None);
    let (mut checked, mut tried): (_, Option<Instant>) = (Instant::now(), None);
    loop {
        let is_idle = output.is_none() && mixer.lock().is_silent();
        let sounds = match batches.recv_timeout(if is_idle { Duration::MAX } else { CHECK_EVERY }) {
            Ok(sounds) => sounds,
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if checked.elapsed() >= CHECK_EVERY {
            checked = Instant::now();
            let has_sounded = mixer.lock().take_has_sounded();
            output = output.filter(|_| has_sounded);
        }
        let is_wanted = !sounds.is_empty() || !mixer.lock().is_silent();
        if output.is_none() && is_wanted && tried.is_none_or(|at| at.elapsed() >= CHECK_EVERY) {
            let beds = mixer.lock().keep_beds();
            output = Output::open(mixer.clone()).ok();
            (checked, tried) = (Instant::now(), output.is_none().then(Instant::now));
            beds.iter().filter(|_| output.is_some()).for_each(|clip| _ = clip.samples());
        }
        for sound in sounds.into_iter().filter(|it| output.is_some() || it.bed.is_some()) {
            // Made here, so that the sound card is not kept waiting.
            sound.clip.iter().filter(|_| output.is_some()).for_each(|clip| _ = clip.samples());
            mixer.lock().start(sound);
        }
    }
}
