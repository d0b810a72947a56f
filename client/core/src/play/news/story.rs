//! What the pack tells as a run goes: its prologue, the title of each floor and special room, and
//! what a boss does. None of it holds up the game.

use std::collections::BTreeSet;
use web_time::Instant;

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Actor, Entry, Event, FloorInfo, Kind, MonsterState, View};

use crate::play::{Play, Tone, words};

/// A fight with a leader is not over for its stepping into the dark.
const BOSS_ROUNDS: u64 = 6;

pub struct Heading {
    pub at: Instant,
    /// For a floor. A room has none.
    pub depth: Option<u32>,
    pub name: String,
    pub about: String,
}

#[derive(Default)]
pub struct Story {
    pub shows_prologue: bool,
    pub heading: Option<Heading>,
    /// The latest that was told of a boss.
    pub deed: Option<(Instant, String)>,
    /// The kind of the leader that is being fought, and the last round in which one was in sight.
    pub boss: Option<(Kind, u64)>,
    /// A floor is sent again after a reconnection.
    depth: u32,
    rooms_entered: BTreeSet<Kind>,
}

impl Heading {
    fn new(entry: &Entry, depth: Option<u32>, at: Instant) -> Self {
        let name = printable(&words::capital(&entry.name));
        Self { at, depth, name, about: printable(&entry.about) }
    }
}

impl Play {
    /// Says whether it was showing. The floor's title has waited behind it.
    pub fn close_prologue(&mut self, now: Instant) -> bool {
        let was_shown = std::mem::take(&mut self.story.shows_prologue);
        if let Some(heading) = self.story.heading.as_mut().filter(|_| was_shown) {
            heading.at = now;
        }
        was_shown
    }

    pub(in crate::play) fn title_floor(&mut self, floor: &FloorInfo, now: Instant) {
        if self.story.depth == floor.depth {
            return;
        }
        let catalog = self.game.catalog();
        // A pack with no story has only level types, which are no places to arrive in.
        let has_story = !catalog.phrases.prologue.is_empty();
        let level = catalog.levels.get(&*floor.level).filter(|_| has_story);
        self.story = Story {
            shows_prologue: has_story && self.news.is_newcomer,
            heading: level.map(|level| Heading::new(level, Some(floor.depth), now)),
            depth: floor.depth,
            ..Story::default()
        };
    }

    pub(in crate::play) fn follow_story(&mut self, view: &View, now: Instant) {
        if view.shows_danger() {
            self.close_prologue(now);
        }
        let catalog = self.game.catalog();
        if let Some(id) = &view.room
            && let Some(room) = catalog.rooms.get(&**id)
            && self.story.rooms_entered.insert(id.clone())
        {
            let heading = Heading::new(room, None, now);
            self.log.say(Tone::Notable, &format!("{}. {}", heading.name, heading.about), now);
            self.story.heading = Some(heading);
        }
        let is_awake = |it: &&Actor| it.leader && it.state != Some(MonsterState::Asleep);
        let has_fallen = |event: &Event| matches!(event, Event::Died { actor } if self.roster.get(*actor).is_some_and(|it| it.leader));
        let leader = view.enemies().filter(is_awake).max_by_key(|it| words::is_boss(catalog, it));
        self.story.boss = match (leader, self.story.boss.take()) {
            // A boss keeps its music while only its doubles are in sight.
            (Some(it), Some((kind, _))) if !words::is_boss(catalog, it) => Some((kind, view.round)),
            (Some(it), _) => Some((it.kind.clone(), view.round)),
            (None, _) if view.events.iter().any(has_fallen) => None,
            (None, last) => last.filter(|it| view.round < it.1.saturating_add(BOSS_ROUNDS)),
        };
        // A boss that shuffles with its doubles may leave its id to one of them.
        let sees_boss = view.enemies().any(|it| words::is_boss(catalog, it));
        let is_boss = |actor: &Actor| words::is_boss(catalog, actor) || (sees_boss && actor.leader);
        for event in &view.events {
            if let Event::Narrated { actor, text } = event
                && self.roster.get(*actor).is_some_and(is_boss)
            {
                self.story.deed = Some((now, printable(text)));
            }
        }
    }
}
