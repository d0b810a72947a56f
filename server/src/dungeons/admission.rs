//! Whether a dungeon lets a player in, and with which secret.

use std::sync::Arc;

use blake3::Hash;
use deepwarren_protocol::{ErrorCode, ErrorReply};
use deepwarren_sim::Pack;

use super::live::LiveDungeon;
use crate::primitives::secret::hash_secret;
use crate::storage::{Day, RunId};

pub(crate) enum Purpose {
    Play,
    /// To play, but only a hero that it has.
    Resume,
    /// To follow the hero of that name, or any.
    Watch(Option<String>),
    Admin,
}

pub(crate) struct Admission {
    pub practice: bool,
    pub pack: Arc<Pack>,
    pub gate: Option<Gate>,
    /// The day whose daily dungeon it is.
    pub day: Option<Day>,
    /// The stored run in which the player would get a new hero.
    pub new_in: Option<RunId>,
}

/// A secret that a player must give.
pub(crate) struct Gate {
    /// The hashes of those that will do.
    pub secrets: Vec<Hash>,
    /// What one who gives none is told, and one who gives another.
    pub if_missing: &'static str,
    pub if_wrong: &'static str,
}

impl Gate {
    pub fn of_key(secrets: Vec<Hash>) -> Self {
        Self { secrets, if_missing: "that dungeon needs its key", if_wrong: "the key is wrong" }
    }
}

pub(super) fn no_hero() -> ErrorReply {
    ErrorReply::new(ErrorCode::NoHero, "you have no hero there to resume")
}

impl LiveDungeon {
    pub fn admission(&self, name: &str, purpose: &Purpose) -> Result<Admission, ErrorReply> {
        let (is_member, day) = (self.host.has_hero(name), self.access.day);
        match purpose {
            Purpose::Resume if !is_member => return Err(no_hero()),
            Purpose::Play if day.is_some_and(|day| day.dungeon_of(name) != self.name()) => {
                let why = "that is somebody else's daily dungeon: each plays it alone";
                return Err(ErrorReply::new(ErrorCode::Forbidden, why));
            }
            Purpose::Play | Purpose::Resume => drop(self.host.admits(name)?),
            Purpose::Watch(hero) => drop(self.host.hero_to_watch(hero.as_deref())?),
            Purpose::Admin => {}
        }
        Ok(Admission {
            practice: self.is_practice(),
            pack: Arc::clone(self.host.dungeon().pack()),
            gate: self.gate(name, purpose).filter(|_| !is_member && day.is_none()),
            day,
            new_in: self.run().filter(|_| !is_member),
        })
    }

    fn gate(&self, name: &str, purpose: &Purpose) -> Option<Gate> {
        let settled = self.host.settled();
        let secrets: Vec<_> = settled.invite.iter().map(|code| hash_secret(code)).collect();
        let if_missing = match purpose {
            Purpose::Play if settled.removed.iter().any(|it| it == name) => {
                "you were removed from that dungeon, so you need a new invitation"
            }
            Purpose::Play if settled.locked => {
                "that dungeon is locked: ask one of its heroes for the invitation link"
            }
            _ => return Some(Gate::of_key([secrets, vec![self.access.lock?]].concat())),
        };
        Some(Gate {
            secrets,
            if_missing,
            if_wrong: "that invitation is wrong, or has been replaced",
        })
    }
}
