//! The real server program, met over real sockets as players, strangers and its host meet it.
//!
//! Tests wait on conditions, and none asserts on speed. The ignored ones are run by `trial`.
#![cfg(unix)]

mod actions;
mod admin;
mod boards;
mod bounds;
mod client;
mod cluster;
mod crash_fixture;
mod deadlines;
mod dungeons;
mod fixture;
mod hostile;
mod identity;
mod kills;
mod leaders;
mod limits;
mod lost_files;
mod monitoring;
mod openssl;
mod packs;
mod process;
mod proxy;
mod reconnecting;
mod saves;
mod secrets;
mod settings;
mod strangers;
mod tls;
mod trials;
mod warren;

use std::time::{Duration, Instant};

/// How long anything may take on a crowded machine before it counts as never.
const PATIENCE: Duration = Duration::from_secs(90);

/// Asks again and again until there is an answer.
#[track_caller]
fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in: {text}");
}
