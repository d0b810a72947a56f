//! Replays and leaderboards.
//!
//! A dungeon records its own replay as it plays. A segment that a crash cut into, or that an earlier
//! release left, is rendered here instead, on a thread that no game uses.

mod leaderboards;
pub(crate) mod render;
mod renderer;

pub(crate) use leaderboards::Leaderboards;
pub(crate) use renderer::Renderer;
