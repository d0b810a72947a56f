//! What each hero is sent in one segment, kept for its replay.

use std::collections::BTreeMap;

use deepwarren_protocol::{ActorId, Ended, ServerMessage};
use deepwarren_sim::Dungeon;

use super::outgoing::to_json;
use super::reel::ReelWriter;
use crate::storage::{Rendering, ReplayChunk};

#[derive(Default)]
pub(crate) struct Recording {
    reels: BTreeMap<ActorId, Box<ReelWriter>>,
    finished: Rendering,
}

impl Recording {
    /// A view must have no `ack`.
    pub fn add(&mut self, hero: ActorId, json: &str) {
        self.reels.entry(hero).or_insert_with(|| ReelWriter::new().into()).push(json.as_bytes());
    }

    /// What a hero who has just joined starts from.
    pub fn add_briefing(&mut self, dungeon: &Dungeon, name: &str) {
        if let Some(hero) = dungeon.hero_named(name) {
            dungeon.briefing(hero).iter().for_each(|message| self.add(hero, &to_json(message)));
        }
    }

    pub fn add_ending(&mut self, hero: ActorId, name: &str, ending: &Ended) {
        self.add(hero, &to_json(&ServerMessage::Ended(ending.clone())));
        self.finished.chunks.extend(self.reels.remove_entry(&hero).map(finish_reel));
        self.finished.endings.push((hero, name.to_owned(), ending.clone()));
    }

    pub fn finish(mut self) -> Rendering {
        self.finished.chunks.extend(self.reels.into_iter().map(finish_reel));
        self.finished
    }
}

fn finish_reel((hero, reel): (ActorId, Box<ReelWriter>)) -> (ActorId, ReplayChunk) {
    let (messages, reel) = reel.finish();
    (hero, ReplayChunk { messages, reel })
}
