//! What a run has been so far, for its recap, and the notes with which it is taken up again.

use std::collections::{BTreeMap, BTreeSet};

use deepwarren_sdk::protocol::{ActorId, Event, Ground, Loot, Pos, Rect, Tiles, View};
use serde::{Deserialize, Serialize};
use web_time::{Duration, Instant};

use super::narrate::Narrator;
use crate::play::{Log, Play, Tone};

const BLOWS: usize = 4;
/// Far more than a dungeon has.
const FLOORS: usize = 12;
/// Of the log.
const NOTED_LINES: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memoir {
    /// The last that the hero took, the oldest first.
    pub blows: Vec<Blow>,
    /// Those that the hero has left, by depth.
    floors: BTreeMap<u32, Chart>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blow {
    pub round: u64,
    pub text: String,
    /// Just before it.
    pub health: i32,
}

/// A floor as the hero had mapped it, and where it was left.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chart {
    pub tiles: Tiles,
    pub end: Pos,
}

/// All that a server does not send again.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    hero: ActorId,
    round: u64,
    depth: u32,
    loot: Vec<Loot>,
    grounds: Vec<Ground>,
    traps: Vec<Ground>,
    passed_over: BTreeSet<Pos>,
    /// Each line's tone, its words, and whether it starts a paragraph.
    log: Vec<(Tone, String, bool)>,
    memoir: Memoir,
}

impl Memoir {
    pub(in crate::play) fn on_view(&mut self, narrator: &Narrator) {
        let View { round, you, events, .. } = narrator.view;
        let mut health = narrator.game.view().map_or(you.health, |before| before.you.health);
        for event in events {
            let change = match *event {
                Event::Attack(ref attack) if attack.target == you.id => attack.damage,
                Event::Hurt { actor, damage, .. } | Event::Burned { actor, damage }
                    if actor == you.id =>
                {
                    damage
                }
                Event::Healed { actor, amount } if actor == you.id => amount.saturating_neg(),
                _ => 0,
            };
            if let Some((_, text)) = narrator.tell(event).filter(|_| change > 0) {
                self.blows.push(Blow {
                    round: *round,
                    text: deepwarren_sdk::printable(&text),
                    health,
                });
            }
            health = health.saturating_sub(change).max(0);
        }
        self.blows.drain(..self.blows.len().saturating_sub(BLOWS));
    }
}

impl Play {
    /// By depth, with the one that the hero is on.
    pub fn charts(&self) -> BTreeMap<u32, Chart> {
        let (mut charts, map) = (self.memoir.floors.clone(), self.game.map());
        if let Some((floor, view)) = self.game.floor().zip(self.game.view()) {
            let known = Rect::bounding(map.bounds().cells().filter(|&at| map.glyph(at).is_some()));
            let tiles = Tiles::draw(known, |at| map.glyph(at));
            charts.insert(floor.depth, Chart { tiles, end: view.you.pos() });
        }
        charts
    }

    /// Before another floor takes its place.
    pub(in crate::play) fn keep_chart(&mut self) {
        if self.game.ended().is_none() {
            self.memoir.floors = self.charts().into_iter().take(FLOORS).collect();
        } else {
            self.memoir = Memoir::default();
        }
    }

    pub fn notes(&self) -> Option<Notes> {
        let (view, map) = (self.game.view()?, self.game.map());
        let lines: Vec<_> = self.log.lines().collect();
        let paragraphs = lines[lines.len().saturating_sub(NOTED_LINES)..]
            .chunk_by(|one, next| one.at == next.at);
        let log = paragraphs.flat_map(|it| {
            it.iter().zip(0..).map(|(line, nth)| (line.tone, line.text.clone(), nth == 0))
        });
        Some(Notes {
            hero: view.you.id,
            round: view.round,
            depth: self.game.floor()?.depth,
            loot: map.loot().to_vec(),
            grounds: map.grounds().to_vec(),
            traps: map.traps().to_vec(),
            passed_over: self.passed_over.clone(),
            log: log.collect(),
            memoir: Memoir { floors: self.charts(), ..self.memoir.clone() },
        })
    }

    /// Notes are ignored if they are of another hero, or from after the present.
    pub fn recall(&mut self, notes: Notes, now: Instant) {
        let Some((view, floor)) = self.game.view().zip(self.game.floor()) else { return };
        if view.you.id != notes.hero || view.round < notes.round || floor.depth < notes.depth {
            return;
        }
        if floor.depth == notes.depth {
            self.game.recall(&notes.loot, &notes.grounds, &notes.traps);
            self.passed_over.extend(notes.passed_over);
        }
        // The log tells paragraphs apart by their times, and all must come before its own.
        let mut at = self.log.lines().next().map_or(now, |line| line.at);
        let mut earlier: Vec<_> = Vec::new();
        let mut has_ended = true;
        for (tone, text, starts) in notes.log.into_iter().rev().take(NOTED_LINES) {
            if std::mem::replace(&mut has_ended, starts) {
                at = at.checked_sub(Duration::from_millis(1)).unwrap_or(at);
            }
            earlier.push((tone, text, at));
        }
        let fresh: Vec<_> = self.log.lines().map(|it| (it.tone, it.text.clone(), it.at)).collect();
        self.log = Log::default();
        earlier
            .into_iter()
            .rev()
            .chain(fresh)
            .for_each(|(tone, text, at)| self.log.say(tone, &text, at));
        self.memoir = notes.memoir;
    }
}
