//! Replays and leaderboards.
//!
//! Each segment of journal is rendered into plain messages soon after it closes, on a thread that no
//! game uses. So a replay owes nothing to later releases, and an upgrade in mid-run finds the earlier
//! segments done.

mod leaderboards;
pub(crate) mod render;
mod renderer;

pub(crate) use leaderboards::Leaderboards;
pub(crate) use renderer::Renderer;
