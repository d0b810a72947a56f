//! Whether a dungeon lets a player in, and with which secret.

use std::sync::Arc;

use deepwarren_protocol::{ErrorCode, ErrorReply};

use super::live::LiveDungeon;
use super::request::{self, Admission, Gate, Purpose};
use crate::primitives::secret::hash_secret;

impl LiveDungeon {
    pub fn admission(&self, name: &str, purpose: &Purpose) -> Result<Admission, ErrorReply> {
        let (is_member, day) = (self.host.has_hero(name), self.access.day);
        match purpose {
            Purpose::Resume if !is_member => return Err(request::no_hero()),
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
