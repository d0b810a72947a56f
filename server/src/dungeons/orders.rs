//! What the server's host can do to any dungeon.

use deepwarren_protocol::{Companion, ErrorReply};

use super::live::LiveDungeon;

#[derive(Clone)]
pub(crate) enum AdminRequest {
    Describe,
    /// The hero of this name.
    Remove(String),
    Close,
}

impl AdminRequest {
    /// The answer is for the host to read.
    pub(super) fn carry_out(self, live: &mut LiveDungeon) -> Result<String, ErrorReply> {
        match self {
            Self::Describe => Ok(describe(live)),
            Self::Remove(name) => {
                live.host.remove(live.host.find_hero(&name)?, "The host");
                Ok("That hero's run is over, and its name needs a new invitation.".to_owned())
            }
            Self::Close => {
                live.host.close("The host has closed this dungeon.");
                Ok("It is over, and its name is free.".to_owned())
            }
        }
    }
}

fn describe(LiveDungeon { host, access, .. }: &LiveDungeon) -> String {
    let (dungeon, leader) = (host.dungeon(), host.leader());
    let lock = if host.settled().locked { "locked" } else { "open" };
    let lock = if access.lock.is_some() { "with a key" } else { lock };
    let mut text = format!("{} ({}, {lock}):", dungeon.name(), dungeon.pack().name());
    for Companion { id, name, status, health, max_health, depth, .. } in dungeon.companions() {
        let status = format!("{status:?}").to_lowercase();
        text += &format!("\n  {name}: floor {depth}, {health}/{max_health} health, {status}");
        text += if host.links().any(|(_, it)| it == name) { ", connected" } else { "" };
        text += if leader == Some(id) { ", leader" } else { "" };
    }
    text
}
